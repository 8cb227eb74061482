"""Whether two events speak of the same resource."""

import re
from collections.abc import Sequence
from typing import Literal

from loose_ends.inputs.shell.paths import is_glob, is_rooted, rest_below, segments
from loose_ends.inputs.shell.values import is_known, is_new
from loose_ends.rules.log.events import Event

Agreement = Literal["yes", "maybe", "no"]
_DIGEST = re.compile(r"(?=\d*[a-f])[0-9a-f]{12,}")


def plain(value: str) -> str:
    """One spelling for `"Backups"` and `/dev/mapper/backups`, or for an ARN and its name."""
    value = value.strip("\"'`/ ").lower().replace("\\", "").removesuffix(".service").removeprefix("public.")
    return value if re.search(r"[.:]\d*/\d+$", value) else value.rpartition("/")[2]  # an address range stays whole


def agreements(opened: Event, other: Event, same: Sequence[str]) -> list[Agreement]:
    """One for each capture that `other` has. What it does not name, it covers: deleting a user ends all their keys."""
    found = [agreement(name, opened, other.captures[name]) for name in same if name in other.captures]
    by_path = "FILE" in same and "FILE" in other.captures  # a path says for itself where it is
    if not by_path and None not in (opened.host, other.host) and opened.host != other.host:
        found.append("no")
    return found


def keys_of(event: Event, name: str) -> list[str]:
    """Where an open resource is filed, so that it is found without a search. The empty key holds the doubtful."""
    value = event.captures.get(name, "")
    if name == "FILE":
        return [*segments(value), *([""] if is_new(value) else [])] if value else []
    if not value or not is_known(value):
        return [""]
    return [_key(value), *([_key(event.captures["NAME"])] if name == "ID" and "NAME" in event.captures else [])]


def key_sought(event: Event, name: str) -> str | None:
    value = event.captures.get(name, "")
    if name == "FILE":
        exact = [part for part in segments(value)[-1:] if part not in ("", "~", ".") and not is_glob(part)]
        return exact[0] if exact and "‹" not in exact[0] else None
    return _key(value) if value and is_known(value) and name not in ("COMMAND", "MENTION", "HOST") else None


def _key(value: str) -> str:
    """A hexadecimal id is filed under its start, by which it may be named."""
    value = plain(value)
    return value[:4] if re.fullmatch(r"[0-9a-f]+", value) else value


def is_same(ours: str, theirs: str) -> bool:
    short, long = sorted((plain(ours), plain(theirs)), key=len)
    return short == long or (len(short) >= 4 and long.startswith(short) and bool(_DIGEST.fullmatch(long)))


def agreement(name: str, opened: Event, theirs: str) -> Agreement:
    ours = opened.captures.get(name)
    if name == "FILE":
        if not ours or rest_below(theirs, ours) is None:
            return "no"
        return "yes" if is_rooted(ours) == is_rooted(theirs) else "maybe"
    if name == "COMMAND":
        return "yes" if opened.command and _describes(theirs, opened.command.text) else "no"
    if name == "OWNER" and not ours:
        return "no"
    if name == "HOST":
        return "yes" if opened.command and opened.command.place.host == theirs else "no"
    if name == "MENTION":
        return "yes" if _is_mentioned(opened, theirs[:2000]) else "no"
    # Many tools take a name where they take an id.
    known_as = [ours, opened.captures.get("NAME") if name == "ID" else None]
    if any(value and is_same(value, theirs) for value in known_as):
        return "yes"
    if is_new(theirs):
        return "no"
    if not ours and known_as[1] and all(re.fullmatch(r"[A-Za-z_-]+", value or "") for value in (theirs, known_as[1])):
        return "no"  # another name, and no id
    return "no" if ours and is_known(ours) and is_known(theirs) else "maybe"


def _is_mentioned(opened: Event, text: str) -> bool:
    """By its own handles. Only where it has none does its place or its owner stand for it."""
    for names in (("ID", "NAME", "PID", "PORT", "FILE"), ("ON",), ("USER",)):
        if handles := [plain(opened.captures[name]) for name in names if is_known(opened.captures.get(name, "‹"))]:
            return any(re.search(rf"(?<![\w-]){re.escape(h)}(?![\w-]*\w|\.\w)", text.lower()) for h in handles if h[1:])
    return False


def _describes(sought: str, line: str) -> bool:
    """As `pkill -f` would find it, give or take the finer points of a regular expression."""
    choices = re.sub(r"[\\^$\[\]()]", "", sought).split("|")
    return any(all(piece.strip() in line for piece in re.split(r"\.[*+]|\*", choice)) for choice in choices if choice)
