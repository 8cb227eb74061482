"""How a vocabulary recognises a fact in source code."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class CodePattern:
    code: str
