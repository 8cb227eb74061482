"""Files as the model sees them: numbered lines, with the change marked in place."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from loose_ends.core.change import FileChange
from loose_ends.guard.outline import enclosing, headings_above
from loose_ends.guard.prompt import LINE_CHARACTERS, Block, clipped, status_of, wrapped
from loose_ends.guard.sources import Sources

_SHOWN_WHOLE = 200  # lines
_IMPORTS = range(1, 31)
_BRIDGED = 2  # a hole this small is shown, not marked
_NUMBERED_EVERY = 10  # a number on every line would cost a tenth of the tokens, and quotes are found by their text


class _Row(NamedTuple):
    place: int  # the line of the new file that it is, or that it stood before
    sign: str
    number: int
    text: str


def diff_view(sources: Sources, file: FileChange, *, wide: bool) -> Block:
    return excerpt(sources, file.path, diff_lines(sources, file, wide=wide))


def diff_lines(sources: Sources, file: FileChange, *, wide: bool) -> set[int]:
    """A file's hunks, under their functions' headings. `wide` adds the imports, and those functions whole."""
    lines = sources.raw(file.path)
    wanted = {line.new for line in file.lines() if line.new is not None}
    file_added = file.added()
    changed = sorted({*file_added, *(place for place, _ in _removals(file))})
    wanted.update(*(headings_above(lines, number) for number in changed if number - 1 not in file_added))
    if wide and len(lines) <= _SHOWN_WHOLE:
        wanted.update(lines)
    elif wide:
        around = set(_IMPORTS)
        for number in changed:
            if number not in around:
                around |= enclosing(lines, number) | {number}
        wanted |= around
    return wanted.union(changed)


def excerpt(sources: Sources, path: str, wanted: Collection[int]) -> Block:
    file, lines = sources.changed.get(path), sources.shown(path)
    added = file.added() if file else {}
    rows = [_Row(n, "+" if n in added else " ", n, lines[n]) for n in _bridged(wanted) if n in lines]
    if file:
        removals = [(place, number) for place, number in _removals(file) if place in wanted]
        rows += [_Row(place, "-", number, sources.shown(path, "old")[number]) for place, number in removals]
    rows.sort(key=lambda row: (row.place, row.sign != "-"))
    return Block(f"File {path} ({status_of(file)})", list(_listing(rows, max(lines, default=0))), path)


def excerpt_before(sources: Sources, path: str, wanted: Collection[int]) -> Block:
    lines = sources.shown(path, "old")
    rows = [_Row(number, " ", number, lines[number]) for number in sorted(wanted) if number in lines]
    return Block(f"File {path} (as it was before the change)", list(_listing(rows, max(lines, default=0))))


def _removals(file: FileChange) -> Iterator[tuple[int, int]]:
    """Each removed line's place in the new file, and its number in the old."""
    shift = 0
    for line in file.lines():
        if line.sign == "-" and line.old is not None:
            yield line.old + shift, line.old
        shift += {"+": 1, "-": -1, " ": 0}[line.sign]


def _bridged(wanted: Collection[int]) -> Iterator[int]:
    last = 0
    for number in sorted(wanted):
        yield from range(last + 1 if number - last <= _BRIDGED else number, number + 1)
        last = number


def _listing(rows: list[_Row], last_line: int) -> Iterator[str]:
    expected, sign = 1, ""
    for row in rows:
        if skipped := row.place > expected:
            yield "..."
        numbered = skipped or not sign or row.number % _NUMBERED_EVERY == 0 or (row.sign != sign and row.sign != " ")
        expected, sign = row.place + (row.sign != "-"), row.sign
        text = clipped(row.text, LINE_CHARACTERS // 2) if row.sign == " " else row.text
        yield from wrapped(text, f"{row.number}{row.sign}" if numbered else row.sign)
    if expected <= last_line:
        yield f"... (to line {last_line})"
