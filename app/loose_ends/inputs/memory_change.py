"""A change between two sets of files that are held in memory."""

from collections.abc import Mapping

from loose_ends.core.change import Change, FileChange
from loose_ends.core.coverage import Status
from loose_ends.inputs.diff.versions import Versions, compare
from loose_ends.inputs.files.text import plain
from loose_ends.inputs.memory_repository import MemoryRepository


def change_between(before: Mapping[str, str], after: Mapping[str, str]) -> Change:
    """Both hold every file of the project: one that `after` lacks was deleted."""

    def versions(path: str) -> Versions:
        status: Status = "added" if path not in before else "modified" if path in after else "deleted"
        return Versions(FileChange(path, status, "source"), plain(before.get(path, "")), plain(after.get(path, "")))

    diff = compare([versions(path) for path in sorted({*before, *after}) if before.get(path) != after.get(path)])
    return Change(diff.files, MemoryRepository(after), MemoryRepository(before), gaps=diff.gaps)
