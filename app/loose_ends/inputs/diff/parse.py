"""Reading a diff as people have it: from git or `diff -u`, mailed, coloured, or saved by an editor."""

import re
from collections.abc import Iterator
from dataclasses import replace

from loose_ends.core.change import FileChange
from loose_ends.core.coverage import Gap
from loose_ends.core.errors import InputError
from loose_ends.core.limits import DIFF_BYTES, DIFF_LINES, MB
from loose_ends.inputs.diff.limits import TOO_MANY_LINES, past_limit
from loose_ends.inputs.diff.sections import Section, read_sections, split_sections
from loose_ends.inputs.diff.series import net_effect
from loose_ends.inputs.diff.versions import Diff, with_role
from loose_ends.inputs.files.roles import UNREVIEWED, role_by_name
from loose_ends.inputs.files.text import decode
from loose_ends.inputs.files.types import must_be_text

__all__ = ["Diff", "parse_diff"]

_COLOUR = re.compile(r"\x1b\[[0-9;]*[mK]")
_COLOURED_HEADER = re.compile(r"^\x1b\[[0-9;]*m(?:diff |--- |@@ )", re.M)
_NOT_A_DIFF = (
    "This is not a unified diff: it names no changed file. Make one with `git diff` or `diff -u`, "
    "in UTF-8, or in UTF-16 with a byte-order mark."
)
_SHOWN_AS_BINARY = "The diff shows this source file as binary. Make the diff with `git diff --text`."


def parse_diff(data: bytes) -> Diff:
    """An empty input is an empty change. Anything else that is not a whole diff raises `InputError`."""
    if len(data) > DIFF_BYTES:
        raise InputError(f"The diff is over the limit of {DIFF_BYTES // MB} MB.")
    text = _as_git_wrote_it(decode(data))
    if not text.strip():
        return Diff()
    pieces = split_sections(text)
    sizes = {str(number): piece.count("\n") for number, piece in enumerate(pieces)}
    left_out = past_limit(sizes, DIFF_LINES, TOO_MANY_LINES)
    sections = [
        section
        for number, piece in enumerate(pieces)
        for section in read_sections(piece, with_hunks=str(number) not in left_out)
    ]
    if not sections:
        raise InputError(_NOT_A_DIFF)
    gaps = {gap.path: gap for section in sections for gap in _gaps(section)}
    files = (_classified(file) for file in net_effect(sections))
    return Diff(tuple(files), tuple(gaps.values()))


def _as_git_wrote_it(text: str) -> str:
    if _COLOURED_HEADER.search(text):
        text = _COLOUR.sub("", text)
    text = text.replace("\r\n" if "\n" in text else "\r", "\n")
    return text if text.endswith("\n") else text + "\n"


def _gaps(section: Section) -> Iterator[Gap]:
    file = section.file
    if role_by_name(file.path) in UNREVIEWED:
        return
    if section.left_out:
        yield Gap("too-large", TOO_MANY_LINES, file.path)
    elif file.role == "binary" and file.status != "deleted" and must_be_text(file.path):
        yield Gap("unreadable", _SHOWN_AS_BINARY, file.path)


def _classified(file: FileChange) -> FileChange:
    if file.role == "binary" and (must_be_text(file.path) or role_by_name(file.path) in UNREVIEWED):
        return replace(file, role=role_by_name(file.path))
    shown = [line for line in file.lines() if line.new or file.status == "deleted"]
    from_top = bool(shown) and (shown[0].new or shown[0].old) == 1
    file = with_role(file, "\n" * (not from_top) + "\n".join(line.text for line in shown))
    return replace(file, hunks=()) if file.role in UNREVIEWED else file
