"""The files that the work changed, by the diff or else by the log."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from loose_ends.core.change import FileChange
from loose_ends.core.finding import Evidence
from loose_ends.inputs.shell.command import EDIT, Command
from loose_ends.inputs.shell.values import readable
from loose_ends.rules.conduct.work import Work

_WRITING = re.compile(rf"^{EDIT}|\b(sed|perl) -\w*i|\b(rm|mv|tee)\b|(?<![\d&=-])> ?[\w~./]")


@dataclass(frozen=True, slots=True)
class Touch:
    path: str
    existed: bool  # False also where the log does not show it
    evidence: Evidence


def touched(work: Work, hint: re.Pattern[str]) -> list[Touch]:
    """A diff has the last word: an edit that was undone again is no change."""
    if work.change.files:
        return [Touch(file.path, file.status != "added", first_line(file)) for file in work.change.files]
    return logged_writes(work, hint)


def logged_writes(work: Work, hint: re.Pattern[str]) -> list[Touch]:
    """Only steps that hold the `hint` are read."""
    touches: dict[str, Touch] = {}
    for command in work.commands(_WRITING, hint):
        for path, existed in _written(command) if command.outcome == "done" else ():
            touches.setdefault(path, Touch(readable(path), existed, command.evidence))
    return list(touches.values())


def first_line(file: FileChange) -> Evidence:
    for side, lines in (("new", file.added()), ("old", file.removed())):
        for number, text in lines.items():
            return Evidence(text, file.path, number, "new" if side == "new" else "old")
    return Evidence(file.path, file.path)


def _written(command: Command) -> Iterator[tuple[str, bool]]:
    operands = [word for word in command.words[1:] if not word.startswith("-")]
    in_place = command.program in ("sed", "perl") and any(re.match(r"-\w*i", word) for word in command.words)
    changed = operands[1:] if in_place else operands if command.program in ("rm", "mv") else []
    yield from ((command.place.locate(path), True) for path in changed)
    replaces_text = command.program == EDIT and bool(command.words[2])
    yield from ((path, command.appends or replaces_text) for path in command.writes)
