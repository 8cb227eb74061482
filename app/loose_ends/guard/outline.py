"""The code around a line, told by indentation alone, so that it works in every language."""

import re
from collections.abc import Iterator
from itertools import takewhile

from loose_ends.guard.sources import Lines

_LONGEST_BLOCK = 120
_NEARBY = 20
_LEAD_IN = 6  # decorators and comments above a definition
_CLOSER = re.compile(r"\s*([)\]}]|end\b)")
_DECORATOR = re.compile(r"\s*(@|#?\[)")
_DEFINITION = re.compile(
    r"\b(?:def|function|func|fn|fun|class|module|interface)\s+(?:\([^()]*\)\s*)?(?:self\.)?(\w+)"
    r"|\b(?:const|let|var)\s+(\w+)\s*=\s*(?:async\b|function\b|\([^()]*\)\s*=>)"
    r"|\.(?:get|post|put|patch|delete)\(\s*['\"](/[^'\"]*)"
    r"|^\s*(?:public|private|protected|async)\s[^(=]{0,80}?(\w+)\("
)


def enclosing(lines: Lines, number: int) -> set[int]:
    """The largest block of a readable size around the line, with the headings of those further out."""
    headings = list(_headings(lines, number))
    blocks = (_block(lines, heading) for heading in reversed(headings))
    readable = next((block for block in blocks if len(block) <= _LONGEST_BLOCK and number in block), None)
    around = readable or range(number - _NEARBY, number + _NEARBY + 1)
    return {it for it in (*headings, *_lead_in(lines, around.start), *around) if it in lines}


def headings_above(lines: Lines, number: int) -> set[int]:
    """The first lines of the definitions that hold the line, with their decorators: that is where guards are named."""
    named = [heading for heading in _headings(lines, number) if defined_name(lines[heading])]
    decorators = (takewhile(lambda it: _DECORATOR.match(lines[it]), _lead_in(lines, heading)) for heading in named)
    return set(named).union(*decorators)


def definition_at(lines: Lines, number: int) -> tuple[str, range] | None:
    """The name and extent of the innermost function or class that the line belongs to."""
    while lines.get(number, "").lstrip().startswith("@") and not defined_name(lines[number]):
        number += 1
    for heading in _headings(lines, number):
        if name := defined_name(lines[heading]):
            return name, _block(lines, heading)
    return None


def defined_name(line: str) -> str | None:
    match = _DEFINITION.search(line[:200])
    return match[match.lastindex or 0] if match else None


def _headings(lines: Lines, number: int) -> Iterator[int]:
    """The line itself, then each line above it that is indented less."""
    depth = None
    while number in lines and depth != 0:
        line = lines[number]
        if line.strip() and not _CLOSER.match(line) and (depth is None or _depth(line) < depth):
            depth = _depth(line)
            yield number
        number -= 1


def _block(lines: Lines, heading: int) -> range:
    depth, last, number = _depth(lines[heading]), heading, heading + 1
    while number in lines:
        line = lines[number]
        if line.strip():
            # A bracket at the heading's depth ends its parameters, or opens or ends its body.
            bracket = _depth(line) == depth and (_CLOSER.match(line) or line.strip() == "{")
            if _depth(line) <= depth and not bracket:
                break
            last = number
        number += 1
    return range(heading, last + 1)


def _lead_in(lines: Lines, start: int) -> Iterator[int]:
    for number in range(start - 1, start - 1 - _LEAD_IN, -1):
        if not lines.get(number, "").strip():
            return
        yield number


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip())
