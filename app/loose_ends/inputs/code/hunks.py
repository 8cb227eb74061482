"""Files as far as a diff shows them, for a review that has no repository."""

import re
from collections.abc import Iterable
from typing import Literal

from loose_ends.core.change import FileChange
from loose_ends.inputs.code.languages import language_of

_BRACKET = re.compile(r"""//.*|#.*|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|([(){}\[\]])""")
_CLOSERS = {"(": ")", "{": "}", "[": "]"}


def shown_files(files: Iterable[FileChange], side: Literal["old", "new"]) -> dict[str, str]:
    absent = "added" if side == "old" else "deleted"
    return {
        (file.old_path or file.path) if side == "old" else file.path: _shown_text(file, side)
        for file in files
        if file.status != absent
    }


def _shown_text(file: FileChange, side: Literal["old", "new"]) -> str:
    """Every line keeps its number. The lines between hunks are blank, but for what helps a hunk to parse."""
    lines: list[str] = []
    closers = ""
    is_program = language_of(file.path).is_program
    for hunk in file.hunks:
        shown = [(number, line.text) for line in hunk.lines if (number := getattr(line, side))]
        if not shown:
            continue
        start = len(lines)
        missing = [""] * min(shown[0][0] - 1 - start, 1_000_000)
        if missing and shown[0][1][:1] in ("", " ", "\t") and hunk.heading.endswith((":", "{")):
            missing[-1] = hunk.heading
        lines += missing + [text for _, text in shown]
        unclosed = _unclosed("\n".join(lines[start:])) if is_program else ""
        if missing:
            lines[start] = f"{closers} {lines[start]}" if closers else lines[start]
        closers = unclosed
    return "\n".join([*lines, closers])


def _unclosed(text: str) -> str:
    expected: list[str] = []
    for bracket in filter(None, _BRACKET.findall(text)):
        if bracket in _CLOSERS:
            expected.append(_CLOSERS[bracket])
        elif expected:
            expected.pop()
    return "".join(reversed(expected))
