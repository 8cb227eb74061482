"""Within one function: whether a check runs before the deed, and on every path to it."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from loose_ends.inputs.code.outline import Definition, Span
from loose_ends.inputs.code.source import Arm, Source
from loose_ends.rules.code.flow.conditions import Condition, Shown, Term, terms_of, weigh
from loose_ends.rules.code.flow.endings import Endings
from loose_ends.rules.code.flow.functions import Functions
from loose_ends.rules.code.flow.values import Origin, Step, Values
from loose_ends.rules.code.matching.match import Region


class Way(NamedTuple):
    """Code that runs before a deed."""

    region: Region
    deed: Span | None = None  # where it is in the region
    is_deed_sure: bool = True
    anchor: Span | None = None  # a place that is known to be reached
    origin: Origin | None = None  # the value that is at stake
    is_helper: bool = False
    is_filter: bool = False  # it runs before the deed's function, so nothing that it does is the deed
    fact: str = ""  # the check that is sought
    is_about: Callable[[Span], bool] | None = None  # whether a part of the region concerns that value

    def installs(self, span: Span) -> bool:
        """Whether the place says what is to run, as a decorator or a list of middleware does, and is no statement."""
        function = self.region.source.function_around(span)
        return function is None or span.start < function.body or not self.region.span.holds(function.span)


class Paths:
    def __init__(self, functions: Functions, values: Values, endings: Endings) -> None:
        self._endings = endings
        self._matcher = functions.matcher
        self._values = values

    def order(self, way: Way, check: Span) -> Shown:
        if is_unreachable(way.region.source, check):
            return Shown.NO
        if way.deed and _is_after(way, check, way.deed):
            return Shown.NO if way.is_deed_sure else Shown.MAYBE
        return Shown.YES

    def branches(self, way: Way, check: Span) -> Shown:
        """Whether every path to the deed takes the branches that hold the check."""
        source, reached = way.region.source, way.deed or way.anchor

        def is_beside(arm: Arm) -> bool:
            if way.region.span.holds(arm.choice.span):
                return not (reached and arm.span.holds(reached))
            # Middleware may be installed under a condition that its routes are not under.
            return not way.is_helper and not arm.span.holds(reached or source.whole) and not self._serves(source, arm)

        arms = filter(is_beside, source.arms.around(check))
        return min((self._is_taken(way, arm, check) for arm in arms), default=Shown.YES)

    def _serves(self, source: Source, arm: Arm) -> bool:
        installed = {it.span for it in self._matcher.within(Region(source, arm.span), "middleware")}
        mounts = (
            it for it in self._matcher.within(Region(source, arm.span), "mount") if "/" in (it.capture("PATH") or "")
        )
        return self._matcher.holds(source, arm.span, "route") or any(mounts) or not installed

    def _is_taken(self, way: Way, arm: Arm, check: Span) -> Shown:
        source, choice = way.region.source, arm.choice
        others = [other for other in choice.arms if other != arm.span]
        if choice.kind == "loop" or (choice.kind == "try" and arm.span == choice.arms[0]):
            return Shown.YES
        if way.deed and (
            choice.kind == "try" or self._endings.always_stops(source, arm.span) or choice.span.holds(way.deed)
        ):
            return Shown.NO
        if others and all(
            self._endings.always_stops(source, it) and not self._endings.passes(Region(source, it)) for it in others
        ):
            return Shown.YES
        if choice.test is None:
            return Shown.MAYBE
        verdict = self.provided(way, [Condition(choice.test, arm.span == choice.arms[0])], check)
        return max(verdict, Shown.MAYBE) if others else verdict  # the other branch may have a check of its own

    def despite(self, way: Way, escapes: Iterable[Span], check: Span) -> Shown:
        """Whether the check still decides, though these places let a request through without it."""
        source, verdict = way.region.source, Shown.YES
        for escape in escapes:
            arms = [it for it in source.arms.around(escape) if not it.span.holds(check)]
            if any(it.choice.test and it.choice.test.holds(check) for it in arms):
                continue  # a branch that is written before its test
            avoided = (
                self.provided(way, [Condition(test, it.span != it.choice.arms[0])], check)
                if (test := it.choice.test)
                else Shown.MAYBE
                for it in arms
            )
            verdict = min(verdict, max(avoided, default=Shown.NO))
        return verdict

    def provided(self, way: Way, conditions: Iterable[Condition], check: Span) -> Shown:
        """Whether a check that works only under these conditions works whenever it is needed."""
        judge = partial(self._judge, way, check)
        return min((weigh(way.region.source, it, judge) for it in conditions), default=Shown.YES)

    def _judge(self, way: Way, check: Span, term: Term, needed: bool) -> Shown:
        source = way.region.source
        if self._matcher.holds(source, term.span, "condition.harmless"):
            return Shown.YES
        is_about = way.is_about and way.is_about(term.span)
        is_another = any(not it.match.guess for it in self._origins(source, term.span, way.fact))
        if is_another and (is_about or not way.is_about):
            return Shown.YES  # another way to pass it
        if self._reads(source, term.span, "caller.known"):  # `if not user.is_admin`, but not `if user`
            return Shown.YES if not needed or way.is_about else Shown.MAYBE
        if is_about:  # `if target`, but not `if target.startswith("http")`
            return Shown.MAYBE if self._matcher.holds(source, term.span, "text.searched") else Shown.YES
        is_limit = any(it.is_order for it in terms_of(source, check))
        if is_limit and names_in(source, term.span) & names_in(source, check):
            return Shown.YES  # `if (file && file.size > limit)`
        function = source.function_around(term.span)
        sent = (it.match for it in self._origins(source, term.span, "request.input"))
        is_sent = any(it.source is source and function and function.span.holds(it.span) for it in sent)
        return Shown.NO if is_sent and not term.is_order else Shown.MAYBE

    def follows_an_effect(self, way: Way, check: Span) -> bool:
        """Whether what the caller sent was first given to a call that is made only for what it does."""
        source = way.region.source
        function = source.function_around(check)
        if function is None or way.installs(check):
            return False
        earlier = self._matcher.within(Region(source, Span(function.body, check.start)), "deed.possible")
        return any(
            is_statement(source, it.span)
            and source.runs_before(it.span, check)
            and self._reads(source, it.spans["ARGS"], "request.input")
            for it in earlier
            if "ARGS" in it.spans
        )

    def _reads(self, source: Source, span: Span, fact: str) -> bool:
        return any(self._origins(source, span, fact))

    def _origins(self, source: Source, span: Span, fact: str) -> Iterator[Origin]:
        return self._values.origins(Step(source, span), fact, "value")


def is_unreachable(source: Source, place: Span) -> bool:
    function = source.function_around(place)
    if function and _is_never_named(source, function):
        return True
    earlier = source.exits.within(Span(function.body, place.start)) if function else ()
    return any(source.runs_before(it.span, place) and source.function_around(it.span) == function for it in earlier)


def _is_never_named(source: Source, function: Definition) -> bool:
    """Of a function that only the one around it could call."""
    outer = next((it for it in source.definitions.around(function.span) if it.span != function.span), None)
    if not function.name or outer is None or outer.kind != "function" or source.references_to([function.name])[1:]:
        return False
    holders = [it.span for nest in (source.calls, source.bindings, source.exits) for it in nest.around(function.span)]
    is_handed_on = any(it.start >= outer.body and it != function.span for it in holders)
    return not is_handed_on and not source.calls.within(Span(function.span.start, function.body))


def names_in(source: Source, span: Span) -> set[str]:
    return {reference.name.partition(".")[0] for reference in source.references_in(span)}


def is_statement(source: Source, call: Span) -> bool:
    """Whether nothing takes the call's result."""
    function = source.function_around(call)
    holders = [it.span for nest in (source.calls, source.bindings, source.exits) for it in nest.around(call)]
    holders += [it.test for it in source.choices.around(call) if it.test and it.test.holds(call)]
    return function is not None and not any(it != call and it.start >= function.body for it in holders)


def _is_after(way: Way, check: Span, deed: Span) -> bool:
    source = way.region.source
    if deed.holds(check):  # an argument is worked out first, and a callback afterwards
        function = source.function_around(check)
        return function is not None and deed.holds(function.span) and function.span != deed
    if check.start < deed.end or any(it.test and it.test.holds(check) for it in source.choices.around(deed)):
        return False
    if way.installs(check):  # only a list of middleware has an order
        is_named = any(not it.variables and not it.span.holds(deed) for it in source.bindings.around(check))
        lists = (it.inside for it in source.calls.around(check))
        return not is_named and any(it.holds(deed) and it.holds(check) and way.region.span.holds(it) for it in lists)
    return True
