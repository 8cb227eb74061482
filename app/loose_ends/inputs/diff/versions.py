"""From the two versions of each changed file to what the finders review."""

from collections.abc import Sequence
from dataclasses import replace

from loose_ends.core.change import FileChange
from loose_ends.core.coverage import Gap
from loose_ends.core.frozen import frozen
from loose_ends.core.limits import DIFF_LINES
from loose_ends.inputs.diff.hunks import hunks_between
from loose_ends.inputs.diff.limits import TOO_MANY_LINES, past_limit
from loose_ends.inputs.files.roles import UNREVIEWED, role_of


@frozen
class Diff:
    files: tuple[FileChange, ...] = ()
    gaps: tuple[Gap, ...] = ()


@frozen
class Versions:
    """A changed file that has no hunks yet. A side that is absent or was not read is empty."""

    file: FileChange
    old: str = ""
    new: str = ""


def compare(versions: Sequence[Versions]) -> Diff:
    files = [with_role(each.file, each.old if each.file.status == "deleted" else each.new) for each in versions]
    texts = {
        file.path: (each.old, each.new)
        for file, each in zip(files, versions, strict=True)
        if file.role not in UNREVIEWED
    }
    # The least that each diff can be is known before the work of making it.
    least = {path: abs(new.count("\n") - old.count("\n")) for path, (old, new) in texts.items()}
    gaps = past_limit(least, DIFF_LINES, TOO_MANY_LINES)
    hunks = hunks_between({path: pair for path, pair in texts.items() if path not in gaps})
    lines = {path: sum(len(hunk.lines) for hunk in found) for path, found in hunks.items()}
    gaps |= past_limit(lines, DIFF_LINES, TOO_MANY_LINES)
    reviewed = (file if file.path in gaps else replace(file, hunks=hunks.get(file.path, ())) for file in files)
    return Diff(tuple(reviewed), tuple(gaps.values()))


def with_role(file: FileChange, text: str) -> FileChange:
    return file if file.role in UNREVIEWED else replace(file, role=role_of(file.path, text))
