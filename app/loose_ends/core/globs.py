"""Path patterns, written as in `.gitignore`."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_NOT_LITERAL = re.compile(r"\[.*\]|\\.?|[*?!/\s]")


def path_matches(path: str, patterns: tuple[str, ...]) -> bool:
    return any(map(path.__contains__, literals_of(patterns))) and compiled_globs(patterns).match_file(path)


@lru_cache(maxsize=1024)
def literals_of(patterns: tuple[str, ...]) -> frozenset[str]:
    """Every matching path holds one of these. Most paths hold none, which is far quicker to tell than a match."""
    return frozenset(max(_NOT_LITERAL.split(pattern), key=len) for pattern in patterns)


@lru_cache(maxsize=1024)
def compiled_globs(patterns: tuple[str, ...]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(patterns)
