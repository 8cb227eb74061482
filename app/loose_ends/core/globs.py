"""Path patterns, written as in `.gitignore`."""

import re
from functools import lru_cache

from pathspec import GitIgnoreSpec


def path_matches(path: str, patterns: tuple[str, ...]) -> bool:
    return bool(patterns) and _compiled(patterns).match_file(path)


def longest_literal(pattern: str) -> str:
    """Text that every matching path holds."""
    return max((part.strip("/ ") for part in re.split(r"\[.*\]|\\.|[*?!]", pattern)), key=len)


@lru_cache(maxsize=1024)
def _compiled(patterns: tuple[str, ...]) -> GitIgnoreSpec:
    return GitIgnoreSpec.from_lines(patterns)
