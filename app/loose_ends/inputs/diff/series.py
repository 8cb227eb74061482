"""The net effect of several patches to one file, as in `git format-patch` or `git log -p` of several commits."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from loose_ends.core.change import DiffLine, FileChange, Hunk
from loose_ends.core.coverage import Status
from loose_ends.core.errors import InputError
from loose_ends.inputs.diff.sections import Section


def net_effect(sections: Sequence[Section]) -> list[FileChange]:
    files: dict[str, FileChange] = {}
    for section in _oldest_first(sections):
        file = section.file
        earlier = files.pop(file.old_path or file.path, None)
        if earlier is None or earlier == file:
            files[file.path] = file
        elif (earlier.status, file.status) != ("added", "deleted"):
            files[file.path] = _combined(earlier, file)
    return sorted(files.values(), key=lambda file: file.path)


def _oldest_first(sections: Sequence[Section]) -> Sequence[Section]:
    """`git log` begins with the newest commit, which shows in how each file's blob ids follow one another."""
    histories = defaultdict(list)
    for section in sections:
        if all(section.blobs):
            histories[section.file.path].append(section.blobs)
    steps = [step for history in histories.values() for step in pairwise(history)]
    forwards = sum(first[1] == second[0] != "0000000" for first, second in steps)
    backwards = sum(second[1] == first[0] != "0000000" for first, second in steps)
    return sections[::-1] if backwards > forwards else sections


def _combined(first: FileChange, second: FileChange) -> FileChange:
    origin = first.old_path or first.path
    status: Status
    if first.status == "added" or second.status == "deleted":
        status = "added" if first.status == "added" else "deleted"
    else:
        status = "modified" if origin == second.path else "renamed"
    role = second.role if second.hunks or second.role != "source" else first.role
    hunks = tuple(Hunk("", tuple(run)) for run in _runs(first, second) if any(line.sign != " " for line in run))
    return replace(
        second,
        status=status,
        role=role,
        hunks=hunks,
        old_path=origin if status == "renamed" else None,
        mode=second.mode if second.hunks or second.old_mode else first.mode,  # a pure rename states no mode
        old_mode=first.old_mode or second.old_mode,
        copied=first.copied or second.copied,
    )


def _runs(first: FileChange, second: FileChange) -> Iterator[list[DiffLine]]:
    """Walks the version between the two patches, as far as either shows it."""
    written = {line.new: line for line in first.lines() if line.new is not None}
    read = {line.old: line for line in second.lines() if line.old is not None}
    removed, added = _outside(first, "-"), _outside(second, "+")
    run: list[DiffLine] = []
    old = new = reached = 1
    for middle in sorted({*written, *read, *removed, *added}):
        if middle > reached:
            yield run
            run, old, new = [], old + middle - reached, new + middle - reached
        steps = [(True, False, text) for text in removed[middle]] + [(False, True, text) for text in added[middle]]
        shown = [line for line in (written.get(middle), read.get(middle)) if line]
        if shown:
            if shown[0].text.strip() != shown[-1].text.strip():
                raise InputError(f"The diff changes {second.path} twice, and the two patches do not fit together.")
            signs = {line.sign for line in shown}
            steps.append(("+" not in signs, "-" not in signs, shown[0].text))
        for was, stays, text in steps:
            if was or stays:
                run.append(_line(old if was else None, new if stays else None, text))
            old, new = old + was, new + stays
        reached = middle + bool(shown)
    yield run


def _line(old: int | None, new: int | None, text: str) -> DiffLine:
    return DiffLine("+" if old is None else "-" if new is None else " ", old, new, text)


def _outside(file: FileChange, sign: str) -> defaultdict[int, list[str]]:
    """The lines with `sign`, which the middle version lacks, by the number of the line there that follows them."""
    lines = defaultdict(list)
    shift = 0
    for line in file.lines():
        if line.sign == sign:
            lines[(line.old or line.new or 0) + shift].append(line.text)
            shift -= 1
        elif line.sign != " ":
            shift += 1
    return lines
