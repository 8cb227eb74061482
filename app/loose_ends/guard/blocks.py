"""Titled runs of lines, and fitting them into a prompt.

Every line of untrusted text stands behind a margin, so it cannot pass for one of our headings.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from loose_ends.guard.models.calls import size

LINE_CHARACTERS = 500


@dataclass(frozen=True, slots=True)
class Block:
    title: str
    lines: Sequence[str]
    path: str | None = None

    @property
    def text(self) -> str:
        return "\n".join([f"## {one_line(self.title)}", *self.lines, "", ""])

    @property
    def size(self) -> int:
        return size(self.text)


def one_line(text: str) -> str:
    return " ".join(text.splitlines())


def wrapped(text: str, margin: str) -> list[str]:
    """`text` behind a margin. A long line goes on over further lines, so that a block can be split anywhere."""
    return [
        margin + line[start : start + LINE_CHARACTERS]
        for line in text.splitlines() or [""]
        for start in range(0, max(len(line), 1), LINE_CHARACTERS)
    ]


def clipped(text: str, characters: int) -> str:
    """The beginning and the end, with a note of what is missing between them."""
    if len(text) <= characters + 40:
        return text
    half = characters // 2
    return f"{text[:half]} [… {len(text) - 2 * half} characters left out …] {text[len(text) - half :]}"


def joined(blocks: Iterable[Block]) -> str:
    return "".join(block.text for block in blocks)


def pieces(block: Block, room: int) -> Iterator[Block]:
    """The block, in as many pieces as it takes for each to fit."""
    title, lines = block.title, list[str]()
    empty = used = Block(f"{title} (continued)", ()).size
    for line in block.lines:
        if lines and used + size(line) + 1 > room:
            yield Block(title, [*lines, "(goes on in another part)"], block.path)
            title, lines, used = f"{block.title} (continued)", [], empty
        lines.append(line)
        used += size(line) + 1
    yield Block(title, lines, block.path)


def parts(blocks: Iterable[Block], room: int) -> Iterator[list[Block]]:
    """All the blocks, in order, in groups that fit."""
    part, used = list[Block](), 0
    for piece in (piece for block in blocks for piece in pieces(block, room)):
        if part and used + piece.size > room:
            yield part
            part, used = [], 0
        part.append(piece)
        used += piece.size
    if part:
        yield part


def those_that_fit(blocks: Iterable[Block], room: int) -> list[Block]:
    """For context that is good to have. Earlier blocks are preferred."""
    taken = []
    for block in blocks:
        if block.size <= room:
            taken.append(block)
            room -= block.size
    return taken
