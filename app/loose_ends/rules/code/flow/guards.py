"""Whether a check stands on the way to a deed, and can keep it from being done.

A check is sought in the deed's function, its callers, its routers and its application's set-up, and in the helpers of
each. From there it is followed outwards. In every function on the way it must come first, lie on every path, and have
its refusal heeded.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from loose_ends.core.frozen import frozen
from loose_ends.inputs.code.outline import Span
from loose_ends.inputs.code.source import Source
from loose_ends.rules.code.flow.conditions import Shown
from loose_ends.rules.code.flow.functions import Functions, Use
from loose_ends.rules.code.flow.paths import Way
from loose_ends.rules.code.flow.refusals import Refusal, Refusals
from loose_ends.rules.code.flow.requests import Requests
from loose_ends.rules.code.flow.values import Origin, Trail
from loose_ends.rules.code.matching.match import Match, Place, Region

_HELPERS_DEEP = 4
_NAME = re.compile(r"\w+")

_CALLS_DEEP = 2  # of those helpers, how many may be called one from the other, without the value
_CALLERS = (8, 3, 2)  # of one function, at each step outwards
_WAYS = 80


@frozen
class Question:
    fact: str
    opening: Match
    is_tied: Callable[[Match], bool] = lambda _: True
    deed: str | None = None  # the fact that the check must precede, where that is not the opening
    concerns: Callable[[Source, Span, Trail], Shown | None] | None = None  # None: it is about no value that is known
    origin: Origin | None = None  # the value that must be checked
    skipped: tuple[Match, ...] = ()  # what takes middleware off the way that is being followed


class _Route(NamedTuple):
    """A way into a helper, and the ways that lead to it."""

    way: Way
    use: Use | None = None
    outer: "_Route | None" = None

    def outwards(self) -> Iterator["_Route"]:
        route: _Route | None = self
        while route:
            yield route
            route = route.outer

    @property
    def trail(self) -> Trail:
        steps = ((it.outer.way.region.source, it.use.call) for it in self.outwards() if it.use and it.outer)
        return tuple((source, call) for source, call in steps if call)[::-1]


def best(matches: Iterable[Match | None]) -> Match | None:
    """The first that is sure, or else the first guess."""
    guess = None
    for match in filter(None, matches):
        if not match.guess:
            return match
        guess = guess or match
    return guess


class Guards:
    def __init__(self, functions: Functions, requests: Requests, refusals: Refusals) -> None:
        self._functions = functions
        self._matcher = functions.matcher
        self._requests = requests
        self._refusals = refusals
        self._deeds: dict[tuple[Region, str, int], tuple[Span | None, bool]] = {}

    def find(self, question: Question, everywhere: Iterable[Region], set_up: Iterable[Match]) -> Match | None:
        """`everywhere` runs before every request, and `set_up` shows the fact for every request."""

        def places() -> Iterator[Match | None]:
            opening = question.opening
            yield self._from(Place(opening.source, opening.span), question, question.deed, ())
            served = replace(
                question, skipped=self._skips(question.fact, opening.source, self._requests.above(opening))
            )
            yield from (self._along(Way(region, is_filter=True), served) for region in everywhere)
            yield from (it for it in set_up if question.is_tied(it) and not _is_skipped(served, it.source, it.span))

        return best(places())

    def _skips(self, fact: str, source: Source, regions: Iterable[Region]) -> tuple[Match, ...]:
        """`auth.skipped` is for `auth.checked`, and so on."""
        kinds = ("middleware.skipped", f"{fact.partition('.')[0]}.skipped")
        known = [kind for kind in kinds if self._matcher.knows(source, kind)]
        return tuple(
            it for region in (regions if known else ()) for kind in known for it in self._matcher.within(region, kind)
        )

    def _from(self, place: Place, question: Question, deed: str | None, below: tuple[Place, ...]) -> Match | None:
        """Where a function has several callers, a check in some of them only is a guess."""
        source, span = place
        home, *inherited = self._functions.own(source, span)
        way = self._way(home, span, question, deed)
        skips = self._skips(question.fact, source, chain([home], inherited, self._requests.routed(place)))
        question = replace(question, skipped=(*question.skipped, *skips)) if skips else question

        def places() -> Iterator[Match | None]:
            own = self._along(way, question)
            if own and (question.concerns or not self._may_come_second(own, way)):
                yield own
            yield from self._routed(place, question)
            yield from (self._along(Way(it, is_filter=True), question) for it in inherited)
            callers = [it for it in self._requests.callers(place) if it not in below]
            if origin := question.origin:
                callers = [it for it in callers if origin.passes(it.source, _call_span(it))] or callers
            if len(below) < len(_CALLERS):
                still_to_do = None if way.deed else deed
                some_callers = callers[: _CALLERS[len(below)]]
                found = [self._from(caller, question, still_to_do, (*below, place)) for caller in some_callers]
                if (some := best(found)) and (callers != some_callers or not all(it and not it.guess for it in found)):
                    some = _doubted(some)
                yield some
            yield own

        return best(places())

    def _may_come_second(self, found: Match, way: Way) -> bool:
        """Whether it is the route's own code, before which middleware would run, and be the check to cite."""
        source, span = found.applied or (found.source, found.span)
        call = source.calls.innermost(span)
        is_last = call is not None and call.span != span and bool(call.arguments) and call.arguments[-1][1].holds(span)
        is_handler = is_last and call is not None and call.span == way.region.span
        return bool(self._functions.routes_at(source, span)) and (is_handler or not way.installs(span))

    def _routed(self, place: Place, question: Question) -> Iterator[Match | None]:
        """A router that is mounted at several paths needs the check at the first and at the last of them."""

        def is_guarded(fork: int) -> bool:
            found = (self._along(Way(it, is_filter=True), question) for it in self._requests.routed(place, fork))
            return any(it and not it.guess for it in found)

        for region in self._requests.routed(place):
            found = self._along(Way(region, is_filter=True), question)
            if found and not found.guess:
                is_all = all(region in self._requests.routed(place, fork) or is_guarded(fork) for fork in (0, -1))
                found = found if is_all else _doubted(found)
            yield found

    def _way(self, home: Region, span: Span, question: Question, deed: str | None) -> Way:
        source, opening = home.source, question.opening
        is_opening = opening.source is source and opening.span == span
        if is_opening and (opening.is_decorator or opening.kind in ("function", "extends") or span == home.span):
            if opening.is_decorator and opening.ordered:  # what stands above it wraps nothing that is served
                home = home._replace(span=Span(span.start, home.span.end))
            return Way(home, *self._first_deed(home, deed, home.span.start), origin=question.origin)
        anchor = span if is_opening else _call_span(Place(source, span))
        found, is_sure = self._first_deed(home, deed, anchor.end) if deed else (anchor, True)
        return Way(home, found, is_sure, anchor, question.origin)

    def _first_deed(self, region: Region, fact: str | None, start: int) -> tuple[Span | None, bool]:
        """The first that ends at or after a position. One in a helper may be mere housekeeping, so it is not sure."""
        if fact is None:
            return None, True
        if (region, fact, start) not in self._deeds:
            own = [(it.span, True) for it in self._matcher.within(region, fact)]
            uses = (use for use in self._functions.uses(region) if not use.is_class and use.span.end >= start)
            helped = [(use.span, False) for use in uses if any(self._matcher.within(use.helper, fact))]
            due = [it for it in own if it[0].end >= start and it[0] != region.span] or helped
            self._deeds[region, fact, start] = min(due, key=lambda it: it[0].end, default=(None, True))
        return self._deeds[region, fact, start]

    def _along(self, way: Way, question: Question) -> Match | None:
        matches = (
            (it, route)
            for route in self._routes(way, question)
            for it in self._matcher.within(route.way.region, question.fact)
        )
        installed = () if question.concerns else self._matcher.within(way.region, question.fact)
        first = ((it, _Route(way)) for it in installed if way.installs(it.span))
        return best(self._followed(it, route, question) for it, route in chain(first, matches) if question.is_tied(it))

    def _routes(self, way: Way, question: Question) -> Iterator[_Route]:
        """What is installed before the function, then the function, then its helpers."""
        root, uses = _Route(way), self._functions.uses(way.region)
        first = [] if question.concerns else [it for it in uses if way.installs(it.span) and not it.is_class]
        for use in first:
            yield from self._below(root, [use], question)
        yield root
        yield from self._below(root, [it for it in uses if it not in first], question)

    def _below(self, root: _Route, uses: list[Use], question: Question) -> Iterator[_Route]:
        """Nearest first. A helper is entered once for each of the uses that leads to it."""
        reached: Iterable[tuple[_Route, Span, Use]] = [(root, use.span, use) for use in uses]
        seen: set[tuple[Region, Span]] = set()
        for _ in range(_HELPERS_DEEP):
            level = []
            for outer, first, use in reached:
                if len(seen) > _WAYS:
                    return
                if (use.helper, first) not in seen and _may_run(use, outer.way) and _may_matter(use, outer, question):
                    seen.add((use.helper, first))
                    level.append(
                        (
                            _Route(
                                Way(use.helper, origin=root.way.origin, is_helper=True, is_filter=root.way.is_filter),
                                use,
                                outer,
                            ),
                            first,
                        )
                    )
                    yield level[-1][0]
            reached = ((route, first, use) for route, first in level for use in self._functions.uses(route.way.region))

    def _followed(self, match: Match, route: _Route, question: Question) -> Match | None:
        """The match, if it protects the deed; as a guess, if it may."""
        if match.guess and match.kind == "uses" and "ARGS" not in match.spans and not route.way.installs(match.span):
            return None  # a name that is only read
        if not (shown := self._refuses(match, route, question)):
            return None
        *_, root = route.outwards()
        uses = [Place(it.outer.way.region.source, it.use.span) for it in route.outwards() if it.use and it.outer]
        at, span = uses[-1] if uses else (match.source, match.span)
        if _is_skipped(question, at, span) and (
            root.way.installs(span) or any(self._matcher.around(at, span, "middleware"))
        ):
            return None
        if not (shown := min(shown, self._refusals.worth(match, uses), _concerns(match, route, question))):
            return None
        in_doubt = shown < Shown.YES or not all(it.use.is_sure for it in route.outwards() if it.use)
        return replace(match, guess=match.guess or in_doubt, in_doubt=in_doubt, applied=uses[-1] if uses else None)

    def _refuses(self, match: Match, route: _Route, question: Question) -> Shown:
        """Whether its refusal comes first and is heeded in every function on the way out."""
        refusal, span = self._refusals.of(match), match.span
        for step in route.outwards():
            way = self._asked(step, question)
            refusal = refusal and self._refusals.acted_on(way, span, refusal, by_helper=step is not route)
            if refusal and question.deed and self._refusals.paths.follows_an_effect(way, span):
                refusal = refusal._replace(shown=Shown.MAYBE)
            if refusal and step.use and step.outer:
                refusal = self._refusals.handed_back(way, span, refusal, step.use, step.outer.way)
                span = step.use.span
        if refusal is None or (
            refusal.effect == "answers" and not self._is_asked_by_framework(way, span, match, refusal)
        ):
            return Shown.NO
        return min(refusal.shown, refusal.untested, Shown.MAYBE if refusal.effect == "may-stop" else Shown.YES)

    def _is_asked_by_framework(self, way: Way, span: Span, match: Match, refusal: Refusal) -> bool:
        if self._functions.is_hook(way.region.source, span):
            return not self._refusals.lets_in(refusal)
        return match.guess and way.installs(span)

    def _asked(self, route: _Route, question: Question) -> Way:
        """Its way, with what is sought along it."""
        way, concerns, trail = route.way, question.concerns, route.trail
        if way.is_helper and not way.is_filter and not self._refusals.endings.passes(way.region):
            deed, is_deed_sure = self._first_deed(way.region, question.deed, way.region.span.start)
            way = way._replace(deed=deed, is_deed_sure=is_deed_sure)
        is_about = (lambda span: bool(concerns(way.region.source, span, trail))) if concerns else None
        return way._replace(fact=question.fact, is_about=is_about)


def _concerns(match: Match, route: _Route, question: Question) -> Shown:
    shown = question.concerns(match.source, match.span, route.trail) if question.concerns else Shown.YES
    if shown is not None:
        return shown
    is_in_class = any(step.use and step.use.is_class for step in route.outwards())
    is_in_schema = is_in_class or (route.way.is_helper and route.way.installs(match.span))
    return Shown.MAYBE if is_in_schema else Shown.NO  # a validator in a schema may be for any of its fields


def _doubted(match: Match) -> Match:
    return replace(match, guess=True, in_doubt=True)


def _may_run(use: Use, way: Way) -> bool:
    """A constant or a class that a statement only reads does not."""
    helper = use.helper
    return (
        bool(use.call) or way.installs(use.span) or (not use.is_class and bool(helper.source.functions_in(helper.span)))
    )


def _is_skipped(question: Question, source: Source, installed: Span) -> bool:
    """A skip names middleware in `SKIPS`, or else is for all of it."""
    names = ((skip.shown or skip).capture("SKIPS") for skip in question.skipped)
    return any(not it or set(_NAME.findall(source.code_at(installed))[:1]) & set(_NAME.findall(it)) for it in names)


def _may_matter(use: Use, outer: _Route, question: Question) -> bool:
    """Most of a program is reached through calls that come too late, lie too deep or are not given the value."""
    way, call = outer.way, use.call
    if call is None or way.installs(use.span):
        return True
    if way.deed and way.is_deed_sure and call.span.start >= way.deed.end:
        return any(it.test and it.test.holds(call.span) for it in way.region.source.choices.around(way.deed))
    trail = outer.trail
    is_in_middleware = any(it.use and it.outer and it.outer.way.installs(it.use.span) for it in outer.outwards())
    if question.concerns and trail and not is_in_middleware:
        return bool(question.concerns(way.region.source, call.span, trail))
    return len(trail) < _CALLS_DEEP + is_in_middleware


def _call_span(name: Place) -> Span:
    call = name.source.call_of(name.span)
    return call.span if call else name.span
