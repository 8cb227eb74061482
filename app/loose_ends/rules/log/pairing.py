"""Pairing each opened resource with the first event that speaks of it, in time linear in the log."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from loose_ends.inputs.shell.values import is_known, may_be_several, names_in
from loose_ends.rules.log.events import Event
from loose_ends.rules.log.identity import agreements, key_sought, keys_of

_CANDIDATE_LIMIT = 200  # keeps a log of many wildcards and many open resources from taking quadratic time


class OpenResources:
    def __init__(self, same: Sequence[str]) -> None:
        self._same = same
        self._filed: defaultdict[tuple[str, str], dict[Event, None]] = defaultdict(dict)

    def add(self, opened: Event) -> None:
        for key in self._keys(opened):
            self._filed[key][opened] = None

    def remove(self, opened: Event) -> None:
        for key in self._keys(opened):
            self._filed[key].pop(opened, None)

    def meant_by(self, event: Event, *, guess_one: bool) -> list[Event]:
        """Those that it names for sure. Failing that, those that it may name, or with `guess_one` the likeliest."""
        judged = {opened: agreements(opened, event, self._same) for opened in self._candidates(event)}
        possible = [opened for opened, found in judged.items() if "no" not in found]
        sure = [opened for opened in possible if "maybe" not in judged[opened]]
        if not guess_one or not possible:
            return possible
        if sure:
            return sure
        likelihood = {opened: (judged[opened].count("yes"), _shared_names(opened, event)) for opened in possible}
        best = max(likelihood.values())
        likeliest = sorted((opened for opened in possible if likelihood[opened] == best), key=lambda e: -e.order)
        several = "FILE" in event.captures or any(map(may_be_several, event.captures.values()))
        return likeliest if several else likeliest[:1]

    def _keys(self, opened: Event) -> list[tuple[str, str]]:
        return [("", ""), *((name, key) for name in self._same for key in keys_of(opened, name))]

    def _candidates(self, event: Event) -> Iterator[Event]:
        choices = [
            (self._filed[name, key], self._filed[name, ""])
            for name in self._same
            if (key := key_sought(event, name)) is not None
        ]
        named, doubtful = min(choices, key=lambda c: len(c[0]) + len(c[1]), default=(self._filed["", ""], {}))
        return chain(_recent(named), _recent(doubtful))


def pair(
    opened: Iterable[Event], events: Iterable[Event], same: Sequence[str], *, later: bool, guess_one: bool = False
) -> dict[Event, Event]:
    """For each of `opened`, the nearest of `events` after it (or before it) that speaks of the same resource."""
    direction = 1 if later else -1
    # One command can both close a resource and open the next, but it does not close what it opens.
    timeline = [(event, False) for event in events] + [(event, True) for event in opened]
    resources, pairs = OpenResources(same), {}
    for event, opens in sorted(timeline, key=lambda item: item[0].order * direction):
        if opens:
            resources.add(event)
            continue
        for resource in resources.meant_by(event, guess_one=guess_one):
            resources.remove(resource)
            pairs[resource] = event
    return pairs


def _recent(resources: dict[Event, None]) -> Iterator[Event]:
    return islice(reversed(resources), _CANDIDATE_LIMIT)


def _shared_names(opened: Event, event: Event) -> int:
    """`revoke $(jq .id a.json)` means the credential that was written to a.json."""
    if opened.command is None or event.command is None:
        return 0
    handles = names_in(" ".join(value for value in opened.captures.values() if is_known(value)))
    lineage = event.command.lineage
    return 100 * len(opened.command.holders & lineage) + len((handles | opened.command.lineage) & lineage)
