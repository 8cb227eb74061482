"""Cutting what a person or an agent wrote into sentences."""

import re

_CODE_BLOCK = re.compile(r"^[ \t]*```.*$", re.MULTILINE)
_END = re.compile(r"(?<=[.!?])\s+|\n(?=\n|[ \t]{0,8}(?:[-*#|✅❌✓]|\d+\.))")
_LENGTH_LIMIT = 1000


def sentences(text: str) -> list[str]:
    """Code blocks are left out: they quote, and neither ask nor claim."""
    prose = "\n\n".join(_CODE_BLOCK.split(text)[::2])
    return [sentence[:_LENGTH_LIMIT] for piece in _END.split(prose) if (sentence := " ".join(piece.split()))]
