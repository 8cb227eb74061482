"""Whether a follow-up that refuses nothing, such as a clean-up or an expiry, happens whenever the deed does."""

from functools import partial

from loose_ends.inputs.code.outline import Span
from loose_ends.inputs.code.source import Arm, Source
from loose_ends.rules.code.flow.conditions import Condition, Shown, Term, weigh
from loose_ends.rules.code.flow.endings import Endings
from loose_ends.rules.code.flow.functions import Functions
from loose_ends.rules.code.flow.paths import is_unreachable, names_in
from loose_ends.rules.code.flow.requests import Requests
from loose_ends.rules.code.flow.values import Step, Values
from loose_ends.rules.code.matching.match import Match, Place, Region


class FollowUps:
    def __init__(self, functions: Functions, requests: Requests, values: Values, endings: Endings) -> None:
        self._functions = functions
        self._matcher = functions.matcher
        self._requests = requests
        self._values = values
        self._endings = endings

    def shown(self, found: Match, opening: Match, *, through_calls: bool) -> Shown:
        """In its own function and, where it lies in a helper, at the calls that lead there."""
        places = list(self._requests.with_callers(opening)) if through_calls else [Place(opening.source, opening.span)]
        homes = {self._functions.own(*place)[0]: place for place in reversed(places)}
        regions = list(self._functions.with_helpers(reversed(homes))) if through_calls else []

        def at(source: Source, span: Span, depth: int) -> Shown:
            home = next((it for it in homes if it.source is source and it.holds(span)), None)
            here = self._locally(source, span, homes[home].span if home else None, found.fact, opening)
            if home or not here or not depth:
                return here
            uses = ((region.source, use) for region in regions for use in self._functions.uses(region))
            calls = ((user, use.span) for user, use in uses if use.helper.source is source and use.helper.holds(span))
            return min(here, max((at(user, call, depth - 1) for user, call in calls), default=Shown.YES))

        verdict = at(found.source, found.span, 3)
        return min(verdict, self._for_all_callers(found.fact, opening)) if through_calls else verdict

    def _for_all_callers(self, fact: str, opening: Match) -> Shown:
        def holds(place: Place) -> bool:
            regions = self._functions.with_helpers(self._functions.own(*place))
            return any(any(self._matcher.within(region, fact)) for region in regions)

        place = Place(opening.source, opening.span)
        held = set() if holds(place) else set(map(holds, self._requests.callers(place)))
        return Shown.MAYBE if len(held) > 1 else Shown.YES

    def _locally(self, source: Source, span: Span, deed: Span | None, fact: str, opening: Match) -> Shown:
        if is_unreachable(source, span):
            return Shown.NO
        beside = (arm for arm in source.arms.around(span) if not (deed and arm.span.holds(deed)))
        return min((self._is_taken(source, arm, deed, fact, opening) for arm in beside), default=Shown.YES)

    def _is_taken(self, source: Source, arm: Arm, deed: Span | None, fact: str, opening: Match) -> Shown:
        choice = arm.choice
        others = [other for other in choice.arms if other != arm.span]
        if choice.kind == "loop" or (choice.kind == "try" and arm.span == choice.arms[0]):
            return Shown.YES
        if others and all(self._matcher.holds(source, other, fact) for other in others):
            return Shown.YES
        if choice.kind == "try":
            return Shown.NO
        if deed and any(other.holds(deed) for other in others):
            return Shown.NO
        if deed and deed.start > arm.span.end and self._endings.always_stops(source, arm.span):
            return Shown.NO
        if not choice.test:
            return Shown.YES
        judge = partial(self._is_needed, source, arm.span, opening)
        return min(weigh(source, Condition(choice.test, True), judge), self._on_success(source, arm, choice.test))

    def _on_success(self, source: Source, arm: Arm, test: Span) -> Shown:
        """A branch for an error is a handler by another name, and one that gives up may be."""

        def judge(term: Term, needed: bool) -> Shown:
            is_error = term.other is None and self._matcher.exactly(source, term.subject, "error.held")
            return Shown.NO if needed and is_error else Shown.YES

        gives_up = self._endings.fails(Region(source, arm.span), surely=True)
        taken = Condition(test, arm.span == arm.choice.arms[0])
        return min(weigh(source, taken, judge), Shown.MAYBE if gives_up else Shown.YES)

    def _is_needed(self, source: Source, arm: Span, opening: Match, term: Term, _: bool) -> Shown:
        """`if (photo.path) remove(photo.path)` leaves nothing undone. A switch of the caller's or a setting may."""
        start = Step(source, term.span)
        if sent := list(self._values.origins(start, "request.input", "value")):
            is_apart = opening.source is not source or not opening.span.holds(term.span)
            steps = [Step(source, arm), *[Step(opening.source, opening.span)] * is_apart]
            used = [it for step in steps for it in self._values.origins(step, "request.input", "all")]
            if not all(any(map(mine.is_same, used)) for mine in sent):
                return Shown.NO if all(it.match.source is source for it in sent) else Shown.MAYBE
        names = names_in(source, term.span)
        function = source.function_around(arm)
        if function and not self._functions.routes_at(source, function.span):  # whose defaults are injected
            optional = (it for it in function.parameters if "=" in source.code_at(it.span))
            if any(names.intersection(it.variables) for it in optional):
                return Shown.MAYBE
        is_set = not names & names_in(source, arm) and any(self._values.origins(start, "setting.read", "value"))
        return Shown.MAYBE if is_set else Shown.YES
