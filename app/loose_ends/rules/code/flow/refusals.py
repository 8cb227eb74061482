"""Within one function: what a check does when it fails, and whether it runs on every path to the deed."""

import re
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from loose_ends.inputs.code.outline import Choice, Span
from loose_ends.inputs.code.source import Arm, Source
from loose_ends.rules.code.flow.functions import Functions, Use
from loose_ends.rules.code.flow.values import Origin, Step, Values
from loose_ends.rules.code.matching.match import Region

Effect = Literal[
    "answers",  # gives a value, which something must yet act on
    "returns",  # leaves its function early
    "responds",  # leaves its function, having answered the request
    "admits",  # hands the request on only where it passes
    "raises",  # stops all that does not catch it
    "settles",  # the deed, or the value that it gets, is in one of its branches
    "may-stop",  # is handed to something unknown, which may act on its answer
]

_IS_ABSENT = re.compile(r"""\(?\s*(?:(?:!|not\s)[^=&|]*|[^=&|]*(?:===?\s*(?:""|''|nil|null|undefined)|is None))\)?""")
_ASYNC = re.compile(r"\basync\b")
_WAITS = re.compile(r"\b(?:await|yield)\b|=>[\s(]*$")


class Way(NamedTuple):
    """Code that runs before a deed."""

    region: Region
    deed: Span | None = None  # where it is in the region
    is_deed_sure: bool = True
    anchor: Span | None = None  # a place that is known to be reached
    origin: Origin | None = None  # the value that is at stake
    is_helper: bool = False

    def installs(self, span: Span) -> bool:
        """Whether the place says what is to run, as a decorator or a list of middleware does, and is no statement."""
        function = self.region.source.function_around(span)
        return function is None or span.start < function.body or not self.region.span.holds(function.span)


class Refusals:
    def __init__(self, functions: Functions, values: Values) -> None:
        self._functions = functions
        self._matcher = functions.matcher
        self._values = values

    # Can it refuse?

    def acted_on(self, way: Way, check: Span, effect: Effect, *, by_helper: bool) -> Effect | None:
        """What comes of a check in its function; None where nothing does."""
        if effect == "raises":
            effect = self._caught(way, check)
        if effect != "answers":
            return effect
        source = way.region.source
        if by_helper and way.origin and way.origin.passes(source, check):
            return "settles"  # the helper hands back the value that is used
        for choice in _deciding(source, check):
            is_too_late = choice.test and not choice.test.holds(check) and self.reach(way, choice.test, effect) is None
            if not is_too_late and (decided := self._decided(way, choice)):
                return self._caught(way, choice.span) if decided == "raises" else decided
        return "answers" if _is_returned(source, check) or way.installs(check) else None

    def is_acted_on(self, source: Source, check: Span) -> bool:
        """The weaker test, for where there is no one deed: anything but a line in the log depends on it."""
        if not (choices := list(_deciding(source, check))):
            calls = (it for it in source.calls.around(check) if it.inside.holds(check))
            call = next((it for it in calls if not source.functions_in(it.span)), None)
            return not self._logs(source, call.span) if call else _is_returned(source, check)
        return any(it.kind != "if" or any(self._does_something(source, arm) for arm in it.arms) for it in choices)

    def handed_back(self, way: Way, check: Span, effect: Effect, use: Use, outer: Way) -> Effect | None:
        """What a helper's refusal means where the helper is used."""
        source = way.region.source
        is_installed = outer.installs(use.span)
        if use.call and not is_installed and way.deed is None and _is_never_awaited(use, outer.region.source):
            return None
        if effect == "may-stop" or (effect == "raises" and (use.call or is_installed or outer.is_helper)):
            return effect
        if effect == "admits" or self._functions.is_hook(source, check):
            return "raises"
        is_all = is_installed or not use.call or outer.deed is None or use.span.holds(outer.deed)
        if way.deed and effect != "answers" and is_all:
            return "settles"  # the deed is the helper's own
        if effect == "responds" and (is_installed or not use.call or self._hands_on(source, check)):
            return "raises"
        if use.call and not is_installed:
            return "answers"
        return None if effect == "returns" else "may-stop"

    def _decided(self, way: Way, choice: Choice) -> Effect | None:
        source = way.region.source
        if choice.kind == "assert":
            return "raises"
        at_stake = (way.origin and way.origin.passes(source, arm) for arm in choice.arms)
        if (way.deed and any(arm.holds(way.deed) for arm in choice.arms)) or any(at_stake):
            return "settles"
        effects = [self._leaves(source, arm) for arm in choice.arms]
        if way.is_helper and "raises" not in effects and self._halts(source, choice, effects):
            return "responds"
        if "admits" in effects and not self._surely_follows(source, choice.span, "request.passed"):
            return "admits"
        if "raises" in effects or ("returns" in effects and self._ends_by_raising(source, choice.span)):
            return "raises"
        if leaving := next((it for it in effects if it in ("responds", "returns")), None):
            return leaving
        if _replaces_what_it_tests(source, choice):
            return "settles"
        sends = (self._matcher.holds(source, arm, "response.sent") for arm in choice.arms)
        return "responds" if way.deed is None and len(choice.arms) > 1 and all(sends) else None

    def _halts(self, source: Source, choice: Choice, effects: list[Effect | None]) -> bool:
        """Whether a filter answers the request, in a branch or after one that lets it through."""
        rest = [_rest_of_function(source, choice.span)] if "admits" in effects else []
        return any(self._matcher.holds(source, span, "request.halted") for span in (*choice.arms, *rest))

    def _leaves(self, source: Source, arm: Span) -> Effect | None:
        function = source.function_around(arm)
        kinds = {it.kind for it in source.exits.within(arm) if source.function_around(it.span) == function}
        if self._matcher.holds(source, arm, "request.passed"):
            return "admits"
        if "raise" in kinds or self._matcher.holds(source, arm, "flow.ended"):
            return "raises"
        if not kinds:
            return None
        return (
            "responds"
            if self._matcher.holds(source, arm, "response.sent") or self._hands_on(source, arm)
            else "returns"
        )

    def _caught(self, way: Way, span: Span) -> Effect:
        """What is left of an exception once the handlers around it have had their turn."""
        source = way.region.source
        for body, choice in source.arms.around(span):
            if choice.kind != "try" or body != choice.arms[0] or not choice.arms[1:]:
                continue
            if not way.region.span.holds(body):
                break
            effects = [self._leaves(source, handler) for handler in choice.arms[1:]]
            if way.deed and body.holds(way.deed):
                return "settles"
            if self._matcher.holds(source, body, "request.passed") and "admits" not in effects:
                return "answers" if self._surely_follows(source, choice.span, "request.passed") else "admits"
            if "raises" not in effects:
                left = next((it for it in effects if it in ("responds", "returns")), None)
                ends = way.deed is None and self._matcher.holds(source, choice.arms[1], "response.sent")
                return left or ("responds" if ends else "answers")
        return "raises"

    def _hands_on(self, source: Source, span: Span) -> bool:
        """Whether the function around it is middleware, and not a filter, which its caller must heed."""
        function = source.function_around(span)
        if function is None or self._matcher.holds(source, function.span, "request.halted"):
            return False
        return self._matcher.holds(source, function.span, "request.passed")

    def _surely_follows(self, source: Source, span: Span, fact: str) -> bool:
        later = self._matcher.within(Region(source, _rest_of_function(source, span)), fact)
        choices = source.choices.within(_rest_of_function(source, span))
        first = next((it for it in later if source.runs_before(it.span, span)), None)
        refused = any(self._leaves(source, arm) not in (None, "admits") for it in choices for arm in it.arms)
        return first is not None and not refused

    def _ends_by_raising(self, source: Source, span: Span) -> bool:
        rest = _rest_of_function(source, span)
        ends = [it.span for it in source.exits.within(rest) if it.kind == "raise"]
        ends += [it.span for it in self._matcher.within(Region(source, rest), "flow.ended")]
        return any(source.runs_before(end, span) for end in ends)

    def _does_something(self, source: Source, arm: Span) -> bool:
        if source.exits.within(arm) or any(binding.variables for binding in source.bindings.within(arm)):
            return True
        return any(not self._logs(source, call.span) for call in source.calls.within(arm))

    def _logs(self, source: Source, span: Span) -> bool:
        return any(self._matcher.around(source, span, "log.written"))

    # Does it run first, and always?

    def reach(
        self, way: Way, check: Span, effect: Effect, is_about: Callable[[Span], bool] | None = None
    ) -> bool | None:
        """True where every path to the deed passes the check, None where one surely does not, and False in doubt."""
        source = way.region.source
        is_late = way.deed is not None and _is_after(way, check, way.deed)
        if (is_late and way.is_deed_sure) or _is_unreachable(source, check):
            return None
        verdicts = [not is_late]
        if effect != "admits":  # whatever else must hold for a request to be let in only narrows it
            arms = (arm for arm in source.arms.around(check) if way.region.span.holds(arm.choice.span))
            reached = way.deed or way.anchor
            beside = (arm for arm in arms if not (reached and arm.span.holds(reached)))
            skips = self._earlier_passes(source, check)
            doubts = [*(self._is_taken(way, arm, is_about) for arm in beside), *skips]
            if None in doubts:
                return None
            verdicts += map(bool, doubts)
        return all(verdicts)

    def follows_an_effect(self, way: Way, check: Span) -> bool:
        """Whether what the caller sent was first given to a call that is made only for what it does."""
        source = way.region.source
        function = source.function_around(check)
        if function is None or way.installs(check):
            return False
        earlier = self._matcher.within(Region(source, Span(function.body, check.start)), "deed.possible")
        return any(
            _is_statement(source, it.span)
            and source.runs_before(it.span, check)
            and self._reads(source, it.spans["ARGS"], "request.input")
            for it in earlier
            if "ARGS" in it.spans
        )

    def _is_taken(self, way: Way, arm: Arm, is_about: Callable[[Span], bool] | None) -> bool | None:
        source, choice = way.region.source, arm.choice
        others = [other for other in choice.arms if other != arm.span]
        if choice.kind == "loop" or (choice.kind == "try" and arm.span == choice.arms[0]):
            return True
        if way.deed and (choice.kind == "try" or _always_leaves(source, arm.span) or choice.span.holds(way.deed)):
            return None
        if others and all(_always_leaves(source, it) and self._leaves(source, it) != "admits" for it in others):
            return True
        if choice.test is None:
            return False
        if is_about and (is_about(choice.test) or self._reads(source, choice.test, "caller.known")):
            return True  # `if target: check(target)`, `if not user.is_admin: check_owner()`
        is_callers_choice = not others and self._reads(source, choice.test, "request.input")
        return None if is_callers_choice else False

    def _earlier_passes(self, source: Source, check: Span) -> Iterator[bool | None]:
        """Middleware may let a request through before it gets to its check."""
        function = source.function_around(check)
        before = Span(function.body if function else check.start, check.start)
        for found in self._matcher.within(Region(source, before), "request.passed"):
            if source.runs_before(found.span, check):
                yield None
                continue
            test = source.arms.around(found.span)[0].choice.test
            if test and test.holds(check):  # a branch that is written before its test
                continue
            lacks = test and _IS_ABSENT.fullmatch(source.code_at(test)) and self._reads(source, test, "credential.read")
            yield None if lacks else False

    def _reads(self, source: Source, span: Span, fact: str) -> bool:
        return any(self._values.origins(Step(source, span), fact, "value"))


def _rest_of_function(source: Source, span: Span) -> Span:
    around = source.definitions.around(span)
    function = next((it for it in around if it.kind == "function"), None)
    return Span(span.end, function.span.end if function else len(source.text))


def _carriers(source: Source, check: Span) -> set[str]:
    """The variables that get the check's answer, or something made from it."""
    function = source.function_around(check)
    holders = (it for it in source.bindings.around(check) if it.variables and it.value.holds(check))
    holder = next((it for it in holders if not function or it.span.start >= function.body or not function.name), None)
    names = set(holder.variables if holder else ()) - {"_"}
    for binding in source.bindings.within(_rest_of_function(source, check)) if names else ():
        if "." not in binding.name and _names_any(source, binding.value, names):
            names.update(binding.variables)
    return names


def _names_any(source: Source, span: Span, names: set[str]) -> bool:
    return any(reference.name.partition(".")[0] in names for reference in source.references_in(span))


def _deciding(source: Source, check: Span) -> Iterator[Choice]:
    """The choices that depend on a check, directly or through variables."""
    yield from (choice for choice in source.choices.around(check) if choice.test and choice.test.holds(check))
    if names := _carriers(source, check):
        later = (*source.choices.around(check), *source.choices.within(_rest_of_function(source, check)))
        yield from (it for it in later if it.test and it.test.start >= check.end and _names_any(source, it.test, names))


def _is_returned(source: Source, check: Span) -> bool:
    function = source.function_around(check)
    if function and any(it.kind == "return" and function.span.holds(it.span) for it in source.exits.around(check)):
        return True
    names = _carriers(source, check)
    later = source.exits.within(_rest_of_function(source, check)) if names else ()
    return any(it.value and _names_any(source, it.value, names) for it in later)


def _is_statement(source: Source, call: Span) -> bool:
    """Whether nothing takes the call's result."""
    function = source.function_around(call)
    holders = [it.span for nest in (source.calls, source.bindings, source.exits) for it in nest.around(call)]
    holders += [it.test for it in source.choices.around(call) if it.test and it.test.holds(call)]
    return function is not None and not any(it != call and it.start >= function.body for it in holders)


def _is_never_awaited(use: Use, source: Source) -> bool:
    """The promise of an async helper is always true, and what it raises stops nothing."""
    helper = use.helper.source
    function = None if use.is_class else next(iter(helper.functions_in(use.helper.span)), None)
    if function is None or not _ASYNC.search(helper.code_at(Span(function.span.start, function.body))):
        return False
    home, names = source.function_around(use.span), _carriers(source, use.span)
    later = source.references_in(_rest_of_function(source, use.span))

    def may_wait(place: Span) -> bool:
        before = source.code_at(Span(source.line_span(source.line_of(place.start)).start, place.start))
        calls = (it for it in source.calls.around(place) if it.span != place)
        is_handed_on = any(source.function_around(it.span) == home and it.span != use.span for it in calls)
        return is_handed_on or bool(_WAITS.search(before)) or source.text.startswith(".", place.end)

    held = [it for it in later if it.name.partition(".")[0] in names]
    places = [use.span, *(it.span for it in held)]
    return not (_is_returned(source, use.span) or any("." in it.name for it in held) or any(map(may_wait, places)))


def _replaces_what_it_tests(source: Source, choice: Choice) -> bool:
    """As in `if not is_safe(target): target = "/"`. The test may be on something made from it."""
    if choice.test is None:
        return False
    tested = {reference.name.partition(".")[0] for reference in source.references_in(choice.test)}
    for binding in [it for name in tested for it in source.reaching(name, choice.test)[0]]:
        tested.update(reference.name.partition(".")[0] for reference in source.references_in(binding.value))
    return any(it.name in tested and it.variables for arm in choice.arms for it in source.bindings.within(arm))


def _always_leaves(source: Source, arm: Span) -> bool:
    function = source.function_around(arm)
    exits = (it for it in source.exits.within(arm) if source.function_around(it.span) == function)
    return any(source.arms.around(it.span)[0].span == arm for it in exits)


def _is_unreachable(source: Source, check: Span) -> bool:
    function = source.function_around(check)
    earlier = source.exits.within(Span(function.body, check.start)) if function else ()
    return any(source.runs_before(it.span, check) and source.function_around(it.span) == function for it in earlier)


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
