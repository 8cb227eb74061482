"""How a vocabulary recognises a fact in an agent's log."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class CommandPattern:
    run: str
