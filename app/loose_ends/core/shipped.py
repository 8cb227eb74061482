"""Where the built-in rules and prompts are."""

from pathlib import Path
from typing import Literal

_PACKAGE = Path(__file__).resolve().parent.parent


def shipped_folder(name: Literal["rules", "prompts"]) -> Path:
    """A wheel holds the folder inside the package; a clone has it at its root."""
    in_wheel = _PACKAGE / "shipped" / name
    return in_wheel if in_wheel.is_dir() else _PACKAGE.parent.parent / name
