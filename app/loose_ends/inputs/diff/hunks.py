"""Hunks: read from a patch, or worked out from two texts."""

import os
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from unidiff.patch import Line, PatchedFile, PatchSet

from loose_ends.core.change import DiffLine, Hunk
from loose_ends.inputs.files.text import split_lines
from loose_ends.inputs.git.run import run_git

# The same hunks on every machine, and the same as GitHub shows.
_NO_SETTINGS = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1", "GIT_DIR": os.devnull}


def hunks_of(patch: PatchedFile) -> tuple[Hunk, ...]:
    return tuple(Hunk(hunk.section_header, tuple(_line(line) for line in hunk if _is_code(line))) for hunk in patch)


def hunks_between(versions: Mapping[str, tuple[str, str]]) -> dict[str, tuple[Hunk, ...]]:
    """For each path's old and new text, the hunks between them. One git process compares them all."""
    hunks = {path: _whole(old, new) for path, (old, new) in versions.items()}
    edited = [path for path, (old, new) in versions.items() if old and new and old != new]
    if not edited:
        return hunks
    with TemporaryDirectory(prefix="loose-ends-") as scratch:
        for side, name in enumerate("ab"):
            folder = Path(scratch, name)
            folder.mkdir()
            for number, path in enumerate(edited):
                (folder / str(number)).write_bytes(_ended(versions[path][side]).encode(errors="replace"))
        options = ("--no-index", "--text", "--no-prefix", "--no-color", "--no-ext-diff", "--no-textconv", "-U3")
        output = run_git(scratch, "diff", *options, "a", "b", env=_NO_SETTINGS, ok=(0, 1))
    for patch in PatchSet(output.decode(errors="replace")):
        hunks[edited[int(patch.path)]] = hunks_of(patch)
    return hunks


def _whole(old: str, new: str) -> tuple[Hunk, ...]:
    """The one hunk of a file that was empty or absent on one side."""
    if bool(old) == bool(new):
        return ()
    removed = (DiffLine("-", number, None, text) for number, text in enumerate(split_lines(old), 1))
    added = (DiffLine("+", None, number, text) for number, text in enumerate(split_lines(new), 1))
    return (Hunk("", (*removed, *added)),)


def _ended(text: str) -> str:
    """So that appending to a file with no final line end does not make its last line new."""
    return text if text.endswith("\n") else text + "\n"


def _is_code(line: Line) -> bool:
    return line.is_added or line.is_removed or line.is_context


def _line(line: Line) -> DiffLine:
    old, new = line.source_line_no, line.target_line_no
    text = line.value.removesuffix("\n").removesuffix("\r").replace("\0", " ")
    if 1 in (old, new):
        text = text.removeprefix("\ufeff")
    return DiffLine("+" if line.is_added else "-" if line.is_removed else " ", old, new, text)
