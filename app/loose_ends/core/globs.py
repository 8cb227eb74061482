"""Path patterns, written as in `.gitignore`."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_NOT_LITERAL = re.compile(r"\[.*\]|\\.?|[*?!/\s]")


def path_matches(path: str, patterns: tuple[str, ...]) -> bool:
    if not any(map(path.__contains__, literals_of(patterns))):
        return False
    # Few reviews get past this, so few import the library.
    may_match = any(all(map(path.__contains__, pieces)) for pieces in _pieces_of(patterns))
    return may_match and compiled_globs(patterns).match_file(path)


@lru_cache(maxsize=1024)
def literals_of(patterns: tuple[str, ...]) -> frozenset[str]:
    """Every matching path holds one of these. Most paths hold none, which is far quicker to tell than a match."""
    return frozenset(max(pieces, key=len) for pieces in _pieces_of(patterns))


@lru_cache(maxsize=1024)
def _pieces_of(patterns: tuple[str, ...]) -> tuple[list[str], ...]:
    return tuple(map(_NOT_LITERAL.split, patterns))


@lru_cache(maxsize=1024)
def compiled_globs(patterns: tuple[str, ...]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(patterns)
