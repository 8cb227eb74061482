"""Following each resource, and each copy of a file, to the first event that speaks of it, in linear time."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from loose_ends.inputs.shell.paths import is_glob, rest_below, segments
from loose_ends.inputs.shell.values import is_known, may_be_several, names_in
from loose_ends.rules.log.events import Event
from loose_ends.rules.log.identity import agreements, key_sought, keys_of

Refuses = Callable[[Event, Event], bool]  # whether the second, though it speaks of the first, does not close it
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

    def meant_by(self, event: Event, *, guess_one: bool, refuses: Refuses | None = None) -> list[Event]:
        """Those that it names for sure. Failing that, those that it may name, or with `guess_one` the likeliest."""
        judged = {opened: agreements(opened, event, self._same) for opened in self._candidates(event)}
        possible = [opened for opened, found in judged.items() if "no" not in found]
        sure = [opened for opened in possible if "maybe" not in judged[opened]]
        if refuses:
            # A command that names one resource and falls short says nothing of the others.
            possible = [opened for opened in sure or possible if not refuses(opened, event)]
            sure = possible if sure else []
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
    opened: Iterable[Event],
    events: Iterable[Event],
    same: Sequence[str],
    *,
    later: bool,
    guess_one: bool = False,
    refuses: Refuses | None = None,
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
        for resource in resources.meant_by(event, guess_one=guess_one, refuses=refuses):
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


_COPY_LIMIT = 1000  # copying a folder into itself doubles its files each time


def with_copies(opened: Sequence[Event], copies: Sequence[Event], ends: Sequence[Event]) -> list[Event]:
    files, found = OpenResources(["FILE"]), list(opened)
    timeline = [(e, "copy") for e in copies if {"FROM", "FILE"} <= e.captures.keys()]
    timeline += [(e, "end") for e in ends if "FILE" in e.captures] + [(e, "open") for e in opened]
    for event, role in sorted(timeline, key=lambda item: item[0].order):
        if role == "open":
            files.add(event)
        elif role == "end":
            for ended in files.meant_by(event, guess_one=False):
                files.remove(ended)
        elif len(found) < len(opened) + _COPY_LIMIT:
            source = replace(event, captures={"FILE": event.captures["FROM"]})
            for original in files.meant_by(source, guess_one=False):
                found.append(copy := _copied(original, event))
                files.add(copy)
    return sorted(found, key=lambda event: event.order)


def _copied(original: Event, copy: Event) -> Event:
    source, path, landed = copy.captures["FROM"], original.captures["FILE"], copy.captures["FILE"]
    rest = rest_below(source, path) or ""
    if is_glob(landed):
        landed = landed.removesuffix(segments(landed)[-1]) + segments(path.removesuffix(rest))[-1]
    captures = original.captures | {"FILE": landed + rest}
    return replace(copy, fact=original.fact, captures=captures, related=(original.evidence,), undo=original.undo)
