"""What the functions around a match do in the same situation, and what it alone leaves out."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from loose_ends.inputs.code.source import Source
from loose_ends.rules.code.flow.application import Applications
from loose_ends.rules.code.flow.functions import Functions
from loose_ends.rules.code.flow.requests import Requests
from loose_ends.rules.code.matching.match import Match, Place, Region

_PEERS = 8
_FEW = 3  # with fewer in its own file, the files beside it are asked too
_NEARLY_ALL = 0.8


class Peers:
    def __init__(self, functions: Functions, requests: Requests, applications: Applications) -> None:
        self._functions = functions
        self._matcher = functions.matcher
        self._requests = requests
        self._applications = applications
        self._neighbours: dict[tuple[Source, str], list[Match]] = {}
        self._guards: dict[tuple[Match, str], dict[str, list[Match]]] = {}

    def usual(self, origin: Match, evidence: Callable[[Match], Match | None]) -> list[Match]:
        """What half of its peers show. Where its own file shows none, nearly all in the files beside it must."""
        peers = self._in_file(origin)
        peers += self._beside(origin)[: _PEERS - len(peers)] if len(peers) < _FEW else []
        held = list(filter(None, map(evidence, peers)))
        if held:
            return held if len(held) >= max(2, len(peers) / 2) else []
        peers = self._beside(origin)
        held = list(filter(None, map(evidence, peers)))
        return held if len(held) >= max(_FEW, _NEARLY_ALL * len(peers)) else []

    def omitted(self, origin: Match, fact: str) -> Iterator[Match]:
        """What nearly all its peers have by one name, where it has neither that nor one in its place."""
        peers = self._in_file(origin)
        yield from self._omitted(origin, fact, peers, 2)
        if not any(
            self._shown(self._named(it, fact), name) for it in (origin, *peers) for name in self._named(it, fact)
        ):
            yield from self._omitted(origin, fact, self._beside(origin), _FEW + 1)

    def _omitted(self, origin: Match, fact: str, peers: list[Match], fewest: int) -> Iterator[Match]:
        theirs, mine = [self._named(it, fact) for it in peers if it.kind == origin.kind], self._named(origin, fact)
        counts, enough = Counter(name for guards in theirs for name in guards), max(fewest, _NEARLY_ALL * len(theirs))
        for name in (name for name, count in counts.items() if count >= enough and not self._shown(mine, name)):
            held = [found for guards in theirs if (found := self._shown(guards, name))]
            if len(held) < enough or any(2 * counts[own] < len(theirs) and self._shown(mine, own) for own in mine):
                continue
            if not self._shown(self._by_name(self._requests.serving(origin), fact), name):
                yield held[0]

    def _shown(self, guards: dict[str, list[Match]], name: str) -> Match | None:
        return next(filter(None, map(self._matcher.confirm, guards.get(name, ()))), None)

    def _beside(self, origin: Match) -> list[Match]:
        key = source, kind = origin.source, _kind(origin)
        if key not in self._neighbours:
            sources = self._functions.project.sources(self._applications.neighbours(source.path))
            each = (self._one_each(origin, self._matcher.nearest(it, kind, len(it.text) // 2)) for it in sources)
            self._neighbours[key] = list(islice((it for alike in each for it in islice(alike, 2)), _PEERS))
        return self._neighbours[key]

    def _in_file(self, origin: Match) -> list[Match]:
        """One match of its fact from each of the nearest other functions."""
        alike = self._matcher.nearest(origin.source, _kind(origin), origin.span.start)
        return list(islice(self._one_each(origin, alike), _PEERS))

    def _one_each(self, origin: Match, matches: Iterable[Match]) -> Iterator[Match]:
        seen = {self._home(origin)}
        for match in matches:
            if (home := self._home(match)) not in seen:
                seen.add(home)
                yield match

    def _home(self, match: Match) -> Place:
        return Place(match.source, self._functions.home(match.source, match.span))

    def _named(self, match: Match, fact: str) -> dict[str, list[Match]]:
        """The candidates in its function, its class and its routers. To confirm one may mean reading other files."""
        if (match, fact) not in self._guards:
            place = Place(match.source, match.span)
            regions = [*self._functions.own(*place), *self._requests.routed(place)]
            self._guards[match, fact] = self._by_name(regions, fact)
        return self._guards[match, fact]

    def _by_name(self, regions: Iterable[Region], fact: str) -> dict[str, list[Match]]:
        named = defaultdict(list)
        for region in regions:
            for it in self._matcher.candidates(region.source, fact).within(region.span):
                if region.holds(it.span):
                    named[_name(it)].append(it)
        return named


def _kind(match: Match) -> str:
    return match.pattern.fact or match.fact


def _name(match: Match) -> str:
    """All that are written out in place, such as tests, count as one."""
    return (match.capture("NAME") or "").lstrip("@").rpartition(".")[2]
