"""Path patterns, written as in `.gitignore`."""

from functools import lru_cache

from pathspec import GitIgnoreSpec


def path_matches(path: str, patterns: tuple[str, ...]) -> bool:
    return bool(patterns) and _compiled(patterns).match_file(path)


@lru_cache(maxsize=1024)
def _compiled(patterns: tuple[str, ...]) -> GitIgnoreSpec:
    return GitIgnoreSpec.from_lines(patterns)
