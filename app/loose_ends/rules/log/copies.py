"""`spreads`: a copy of a file that is owed is owed too."""

from collections.abc import Sequence
from dataclasses import replace

from loose_ends.inputs.shell.paths import is_glob, rest_below, segments
from loose_ends.rules.log.events import Event
from loose_ends.rules.log.pairing import OpenResources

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
    return replace(copy, fact=original.fact, captures=captures, related=(original.evidence,))
