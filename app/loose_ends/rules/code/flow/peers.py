"""What the functions around a match do in the same situation, and what it alone leaves out."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

from loose_ends.rules.code.flow.application import Applications
from loose_ends.rules.code.flow.functions import Functions
from loose_ends.rules.code.flow.requests import Requests
from loose_ends.rules.code.matching.match import Match, Place, Region

_PEERS = 8
_FEW = 3  # with fewer in its own file, the files beside it are asked too
_FROM_A_NEIGHBOUR = 2
_NEARLY_ALL = 0.8


class Peers:
    def __init__(self, functions: Functions, requests: Requests, applications: Applications) -> None:
        self._functions = functions
        self._matcher = functions.matcher
        self._requests = requests
        self._applications = applications
        self._guards: dict[tuple[Match, str], dict[str, list[Match]]] = {}

    def of(self, origin: Match) -> list[Match]:
        """One match of its fact from each of the nearest other functions."""
        peers = self._in_file(origin)
        near = self._applications.neighbours(origin.source.path) if len(peers) < _FEW else ()
        for source in self._functions.project.sources(near):
            peers += islice(self._one_each(origin, self._matcher.nearest(source, _kind(origin), 0)), _FROM_A_NEIGHBOUR)
        return peers[:_PEERS]

    def omitted(self, origin: Match, fact: str) -> Iterator[Match]:
        """What nearly all its peers in the file have by one name, where it has neither that nor one in its place."""
        peers = [peer for peer in self._in_file(origin) if peer.kind == origin.kind]
        if len(peers) < 2:
            return
        theirs, mine = [self._named(peer, fact) for peer in peers], self._named(origin, fact)
        counts, enough = Counter(name for guards in theirs for name in guards), _NEARLY_ALL * len(peers)

        def shown(guards: dict[str, list[Match]], name: str) -> Match | None:
            return next(filter(None, map(self._matcher.confirm, guards.get(name, ()))), None)

        for name in (name for name, count in counts.items() if count >= enough and not shown(mine, name)):
            held = [found for guards in theirs if (found := shown(guards, name))]
            if len(held) < enough or any(2 * counts[own] < len(peers) and shown(mine, own) for own in mine):
                continue
            if not shown(self._by_name(self._requests.serving(origin), fact), name):
                yield held[0]

    def _in_file(self, origin: Match) -> list[Match]:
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
