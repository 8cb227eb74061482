"""A file's calls that register routes, routers or middleware, found by position. One file may hold thousands."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable

from loose_ends.inputs.code.outline import Span
from loose_ends.rules.code.match import Match


class Registrations:
    def __init__(self, matches: Iterable[Match]) -> None:
        calls = (match for match in matches if "ARGS" in match.spans and not match.is_decorator)
        self._calls = sorted(calls, key=lambda call: (call.span.start, -call.span.end))
        self._starts = [call.span.start for call in self._calls]
        self._nests: list[list[Match]] = []  # for each call, itself and those around it
        for call in self._calls:
            outer = [found for found in self._nests[-1] if found.span.holds(call.span)] if self._nests else []
            self._nests.append([call, *outer])

    def calls_around(self, place: Span) -> list[Match]:
        """Innermost first."""
        index = bisect_right(self._starts, place.start)
        return [call for call in self._nests[index - 1] if call.span.holds(place)] if index else []

    def calls_in(self, span: Span) -> list[Match]:
        inside = self._calls[bisect_left(self._starts, span.start) : bisect_left(self._starts, span.end)]
        return [call for call in inside if call.span.end <= span.end]
