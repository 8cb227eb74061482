"""Within one function: the course of a request that fails a check, and whether that keeps it from the deed."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Literal, NamedTuple, get_args

from loose_ends.inputs.code.outline import Choice, Span
from loose_ends.inputs.code.source import Source
from loose_ends.rules.code.flow.answers import Answer, Answers
from loose_ends.rules.code.flow.conditions import Outcome, Shown
from loose_ends.rules.code.flow.endings import Endings
from loose_ends.rules.code.flow.functions import Functions, Use
from loose_ends.rules.code.flow.paths import Paths, Way, is_statement, names_in
from loose_ends.rules.code.flow.values import Values, chain_of
from loose_ends.rules.code.matching.match import Match, Place, Region

# The plainest refusal comes first.
Effect = Literal[
    "settles",  # the deed, or the value that it gets, is in the branch that passes
    "raises",  # stops all that does not catch it
    "admits",  # hands the request on only where it passes
    "responds",  # leaves its function, having answered the request
    "returns",  # leaves its function early
    "answers",  # gives a value, which something must yet act on
    "may-stop",  # is handed to something unknown, which may act on its answer
]


class Refusal(NamedTuple):
    effect: Effect
    failing: bool | None = None  # the truth of what it returns or answers, where that is known
    shown: Shown = Shown.YES
    untested: Shown = Shown.YES  # what is left if nothing tests the result of a helper that may also return nothing


class Refusals:
    def __init__(self, functions: Functions, values: Values) -> None:
        self._functions = functions
        self._matcher = functions.matcher
        self._answers = Answers(functions, values)
        self.endings = Endings(functions)
        self.paths = Paths(functions, values, self.endings)

    def worth(self, match: Match, uses: Iterable[Place] = ()) -> Shown:
        """A vocabulary says where a protection falls short, and what makes up for that where it is used."""
        area = match.fact.partition(".")[0]
        if self._matcher.exactly(match.source, match.span, f"{area}.hollow"):
            return Shown.NO
        is_partial = self._matcher.exactly(match.source, match.span, f"{area}.partial")
        is_completed = is_partial and any(self._matcher.holds(*use, f"{area}.completed") for use in uses)
        return Shown.MAYBE if is_partial and not is_completed else Shown.YES

    def of(self, match: Match) -> Refusal | None:
        """What a check does by itself."""
        source, span = match.source, match.span
        if match.kind == "test":  # where a term of it is the check, that one speaks
            terms = self._matcher.within(Region(source, span), match.fact)
            if any(it.tested and it.span != span and not it.guess for it in terms):
                return None
        elif self._answers.is_never_awaited(source, span, None):
            return None
        is_answer = match.tested or self._matcher.exactly(source, span, "error.returned")
        return Refusal("answers", self._answers.failing(source, span)) if is_answer else Refusal("raises")

    def acted_on(self, way: Way, check: Span, given: Refusal, *, by_helper: bool) -> Refusal | None:
        """What comes of a check in its function, with how surely that holds on every path; None where nothing does."""
        if not (order := self.paths.order(way, check)):
            return None
        refusal: Refusal | None = Refusal(given.effect)
        if given.effect == "raises":
            refusal = self._looked_up(way, check) or self._caught(way, check, check)
            if refusal and given.untested < Shown.YES:
                tested = self._heeded(way, Answer(check, False))
                refusal = tested if tested and tested.effect != "answers" else refusal._replace(untested=given.untested)
        elif given.effect == "answers":
            is_used = by_helper and way.origin and way.origin.passes(way.region.source, check)  # it cleans the value
            refusal = Refusal("settles") if is_used else self._heeded(way, Answer(check, given.failing))
        if refusal is None:
            return None
        shown = min(given.shown, refusal.shown, order)
        if refusal.effect != "admits":  # whatever else must hold for a request to be let in only narrows it
            shown = min(shown, self.paths.branches(way, check))
        function = way.region.source.function_around(check)
        before = Region(
            way.region.source, Span(min(function.body, check.start) if function else check.start, check.start)
        )
        return self._despite(way, before, check, refusal._replace(shown=shown))

    def is_acted_on(self, source: Source, check: Span) -> bool:
        """The weaker test, for where there is no one deed: anything but a line in the log depends on it."""
        answer = Answer(check, self._answers.failing(source, check))
        if not (choices := list(self._answers.choices(source, answer))):
            calls = (it for it in source.calls.around(check) if it.inside.holds(check))
            call = next((it for it in calls if not source.functions_in(it.span)), None)
            return not self._logs(source, call.span) if call else bool(self._answers.handed_out(source, answer))
        return any(self._matters(source, choice, *_fork(choice, it)) for choice, found in choices for it in found)

    def _matters(self, source: Source, choice: Choice, failing: Span | None, passing: Sequence[Span]) -> bool:
        if choice.kind != "if":
            return True
        if self._is_turned_round(source, choice, failing, passing):
            return False
        if failing and not passing:  # whatever else it does, it must not go on as before
            arm = Region(source, failing)
            return (
                bool(self.endings.stops(arm))
                or self.endings.halts(arm)
                or any(it.variables for it in source.bindings.within(failing))
            )
        if not failing and all(self._gives_nothing(source, it) for it in passing):
            return False
        return any(self._does_something(source, arm) for arm in choice.arms)

    def _gives_nothing(self, source: Source, arm: Span) -> bool:
        values = [it.value for it in source.exits.within(arm) if it.value]
        return bool(values) and all(source.code_at(it).lower() in ("none", "null", "nil") for it in values)

    def handed_back(self, way: Way, check: Span, refusal: Refusal, use: Use, outer: Way) -> Refusal | None:
        """What a helper's refusal means where the helper is used."""
        source, effect = way.region.source, refusal.effect
        is_installed = outer.installs(use.span)
        is_called = use.call is not None and not is_installed
        if is_called and way.deed is None and self._answers.is_never_awaited(outer.region.source, use.span, use):
            return None
        if effect == "may-stop" or (effect == "raises" and (use.call or is_installed or outer.is_helper)):
            return refusal
        if any(self._matcher.around(outer.region.source, use.span, "dependency.named")) and way.deed is None:
            return None  # what it returns is only handed to the route
        if self._functions.is_hook(source, check) and effect != "admits":
            return None if self.lets_in(refusal) else refusal._replace(effect="raises")
        is_all = not is_called or outer.deed is None or use.span.holds(outer.deed)
        if way.deed and effect not in ("answers", "admits") and is_all:
            return refusal._replace(effect="settles")  # the deed is the helper's own
        if effect == "admits" or (effect == "responds" and (not is_called or self.endings.hands_on(source, check))):
            # Middleware keeps back only what it is given to call next.
            is_idle = (
                is_called and outer.deed and not use.span.holds(outer.deed) and self.endings.hands_on(source, check)
            )
            return (
                None if is_idle and is_statement(outer.region.source, use.span) else refusal._replace(effect="raises")
            )
        if is_called:
            return refusal._replace(effect="answers")
        return None if effect == "returns" else refusal._replace(effect="may-stop")

    @staticmethod
    def lets_in(refusal: Refusal) -> bool:
        """A framework takes a hook's true answer for a yes."""
        return refusal.effect in ("returns", "answers") and refusal.failing is True

    # From the check to where the paths part.

    def _heeded(self, way: Way, answer: Answer) -> Refusal | None:
        source, check = way.region.source, answer.span
        is_decided = False
        for choice, outcomes in self._answers.choices(source, answer):
            if choice.test and not choice.test.holds(check) and not self._is_reached(way, choice.test):
                continue
            refusals = [found for it in outcomes if (found := self._decided(way, choice, it, check))]
            if refusals:
                refusal = min(refusals, key=lambda it: (get_args(Effect).index(it.effect), it.failing is not False))
                if choice.test and not choice.test.holds(check) and refusal.effect != "admits":
                    refusal = refusal._replace(shown=min(refusal.shown, self._is_reached(way, choice.test)))
                if refusal.shown:
                    return refusal._replace(failing=None) if outcomes[1:] else refusal
            is_decided |= choice.kind != "ternary" or any(self._stakes(way, Region(source, it)) for it in choice.arms)
        if (returned := self._answers.handed_out(source, answer)) and not (is_decided and returned.span.holds(check)):
            return Refusal("answers", returned.failing, self.paths.provided(way, returned.conditions, check))
        return Refusal("answers", answer.failing) if way.installs(check) else None

    def _looked_up(self, way: Way, check: Span) -> Refusal | None:
        """A lookup beside the deed's own that finds nothing refuses nobody, unless its result is tested."""
        source = way.region.source
        lookup = None if way.is_helper else next(self._matcher.around(source, check, "result.optional"), None)
        if lookup is None or way.anchor is None or way.is_about is None:
            return None
        span = chain_of(source, lookup.span)
        if span.meets(way.anchor) or (way.deed and span.meets(way.deed)):
            return None
        is_last = self._matcher.exactly(source, span, "result.optional")
        tested = self._heeded(way, Answer(span)) if is_last else None
        return (
            tested
            if tested and tested.effect != "answers"
            else Refusal("raises", shown=Shown.MAYBE)
            if is_last
            else None
        )

    def _is_reached(self, way: Way, test: Span) -> Shown:
        return min(self.paths.order(way, test), self.paths.branches(way, test))

    def _decided(self, way: Way, choice: Choice, outcome: Outcome, check: Span) -> Refusal | None:
        if choice.kind == "assert":
            refusal = None if outcome.value else self._caught(way, choice.span, check)
        else:
            refusal = self._course(way, choice, *_fork(choice, outcome), check)
        provided = self.paths.provided(way, outcome.conditions, check) if refusal else Shown.NO
        return refusal and refusal._replace(shown=min(refusal.shown, provided))

    def _caught(self, way: Way, raised: Span, check: Span) -> Refusal | None:
        """What is left of an exception once the handlers around it have had their turn."""
        source = way.region.source
        if any(it.span.start == raised.start for it in self._matcher.around(source, raised, "error.swallowed")):
            return self._heeded(way, Answer(raised))
        if errors := self._answers.handed_to_callback(source, raised):
            return next(filter(None, (self._heeded(way, error) for error in errors)), None)
        for body, choice in source.arms.around(raised):
            if choice.kind == "try" and body == choice.arms[0] and choice.arms[1:] and way.region.span.holds(body):
                found = [self._course(way, choice, handler, [body], check) for handler in choice.arms[1:]]
                if refusal := next(filter(None, found), None):
                    return refusal if all(found) else refusal._replace(shown=min(refusal.shown, Shown.MAYBE))
                return self._heeded(way, Answer(raised)) if raised == check else None
        return Refusal("raises")

    # From there on.

    def _course(
        self, way: Way, choice: Choice, failing: Span | None, passing: Sequence[Span], check: Span
    ) -> Refusal | None:
        source = way.region.source
        arm = Region(source, failing or Span(choice.span.end, choice.span.end))
        if self._is_turned_round(source, choice, failing, passing):
            return None
        if replaced := _replaces_what_it_tests(way, choice, arm.span):
            return Refusal("settles", shown=replaced)
        if self._stakes(way, arm) and not self.endings.fails(arm):
            return None
        if any(self._stakes(way, Region(source, it)) for it in passing):
            return Refusal("settles")
        ends = failing is not None and self.endings.always_stops(source, failing)
        if not ends and (call := self.endings.call_that_raises(arm)):
            return self._caught(way, call, check)
        last = arm if ends else self.endings.after(source, choice)
        admits = any(self.endings.passes(Region(source, it)) for it in passing)
        parts = ends or admits or (bool(passing) and all(self.endings.always_stops(source, it) for it in passing))
        halts = self.endings.halts(arm) or (parts and self.endings.halts(last))
        if not halts and any(self._matcher.around(source, choice.span, "filter.unheeded")):
            return None
        if halts and way.is_helper and not self.endings.raises(last):
            return Refusal("responds")
        parts = parts and (ends or not self._stakes(way, last))
        refusal: Refusal | None
        if admits and way.deed is None:
            refusal = Refusal("admits")
        else:
            refusal = self._ending(way, last, check) if parts else self._falling_through(way, choice, arm, check)
        for region in dict.fromkeys((arm, last)):
            refusal = refusal and self._despite(way, region, region.span, refusal)
        return refusal

    def _falling_through(self, way: Way, choice: Choice, arm: Region, check: Span) -> Refusal | None:
        """Where those who fail and those who pass go on to the same code."""
        if self.endings.stops(arm):  # it refuses only some of them
            refusal = self._ending(way, arm, check)
            return refusal and refusal._replace(shown=Shown.MAYBE)
        is_answered = self._matcher.holds(arm.source, arm.span, "response.sent")
        return Refusal("responds") if way.deed is None and choice.arms[1:] and is_answered else None

    def _ending(self, way: Way, region: Region, check: Span) -> Refusal | None:
        source, stops = region.source, self.endings.stops(region)
        if self.endings.raises(region):
            return self._caught(way, stops[-1], check)
        inner, outer = (source.function_around(it or region.span) for it in (region.span, way.deed))
        if inner and outer and inner != outer and outer.span.holds(inner.span):  # a callback leaves only itself
            call = source.calls.innermost(inner.span)
            is_dropped = call and call.span.start >= outer.body and is_statement(source, call.span)
            return None if is_dropped else Refusal("returns", shown=Shown.MAYBE)
        if self._matcher.holds(source, region.span, "response.sent") or self.endings.hands_on(source, region.span):
            return Refusal("responds")
        failing = self._returned(source, stops[-1]) if stops else False
        others = self.endings.stops(Region(source, self.endings.body(source, region.span)))
        is_all = failing is True and all(self._returned(source, it) is True for it in others) and way.deed is None
        is_data = (
            failing is None and way.is_helper and not (way.deed or way.origin) and self._is_data(source, stops[-1])
        )
        return None if is_all and others[1:] else Refusal("returns", failing, Shown.MAYBE if is_data else Shown.YES)

    def _is_data(self, source: Source, place: Span) -> bool:
        """Whether what is returned there is only some variable's value, which does not say that anything failed."""
        value = next((it.value for it in source.exits.around(place) if it.span == place), None)
        return value is not None and source.code_at(value).lstrip("$").isidentifier()

    def _despite(self, way: Way, region: Region, check: Span, refusal: Refusal) -> Refusal | None:
        """Middleware may hand a request on without its check, and a helper may return as if it had passed."""
        _source, paths = region.source, self.paths
        escapes, nothings = self.endings.passes(region) if way.deed is None else [], []
        for place, truth in self._returns(region) if (way.is_helper or way.is_filter) and way.deed is None else ():
            if refusal.effect == "raises" and truth is False:
                nothings.append(place)
            elif truth is not None and truth is _passing(way, refusal):
                escapes.append(place)
        shown = min(refusal.shown, paths.despite(way, escapes, check))
        untested = min(refusal.untested, paths.despite(way, nothings, check))
        return refusal._replace(shown=shown, untested=untested) if shown else None

    def _returns(self, region: Region) -> Iterator[tuple[Span, bool | None]]:
        """Those in a branch that does not answer the request, each with the truth of its value."""
        source = region.source
        for place in () if self.endings.hands_on(source, region.span) else self.endings.stops(region):
            arms = source.arms.around(place)
            if (
                arms
                and region.span.holds(arms[0].span)
                and not self._matcher.holds(source, arms[0].span, "response.sent")
            ):
                yield place, self._returned(source, place)

    def _returned(self, source: Source, place: Span) -> bool | None:
        found = next((it for it in source.exits.around(place) if it.span == place and it.kind == "return"), None)
        return self._answers.returned(source, found.value) if found else None

    def _is_turned_round(self, source: Source, choice: Choice, failing: Span | None, passing: Sequence[Span]) -> bool:
        """Whether it is those who pass that are refused."""
        if choice.kind == "try" or not passing or (failing and self.endings.fails(Region(source, failing))):
            return False
        return all(self.endings.fails(Region(source, it), surely=True) for it in passing)

    def _stakes(self, way: Way, region: Region) -> bool:
        """Whether it holds the deed, or a use of the value on its way there."""
        places = [place.span for place in way.origin.via if place.source is region.source] if way.origin else []
        return any(map(region.holds, [*places, *filter(None, [way.deed])]))

    def _does_something(self, source: Source, arm: Span) -> bool:
        if source.exits.within(arm) or any(binding.variables for binding in source.bindings.within(arm)):
            return True
        return any(not self._logs(source, call.span) for call in source.calls.within(arm))

    def _logs(self, source: Source, span: Span) -> bool:
        return any(self._matcher.around(source, span, "log.written"))


def _passing(way: Way, refusal: Refusal) -> bool | None:
    """What its function returns where the check passes."""
    if refusal.failing is not None:
        return not refusal.failing
    return True if refusal.effect == "raises" else False if refusal.effect == "responds" and way.is_filter else None


def _fork(choice: Choice, outcome: Outcome) -> tuple[Span | None, Sequence[Span]]:
    """The branch that is taken, and the others. Of a switch, the first case stands for true and the last for false."""
    taken = choice.arms[:1] if outcome.value else choice.arms[1:][-1:]
    return next(iter(taken), None), [arm for arm in choice.arms if arm not in taken]


def _replaces_what_it_tests(way: Way, choice: Choice, arm: Span) -> Shown:
    """As in `if not is_safe(target): target = "/"`. The test may be on something made from it."""
    source = way.region.source
    names = partial(names_in, source)
    if not (way.origin or (way.deed and choice.test)) or not (
        bindings := [it for it in source.bindings.within(arm) if it.variables]
    ):
        return Shown.NO
    test = choice.test or choice.arms[0]
    tested = names(test)
    for binding in [it for name in tested for it in source.reaching(name, test)[0]]:
        tested |= names(binding.value)
    used = tested if way.origin or not way.deed else tested & names(way.deed)
    replaced = (it for it in bindings if it.name in used)
    return max((Shown.MAYBE if it.name in names(it.value) else Shown.YES for it in replaced), default=Shown.NO)
