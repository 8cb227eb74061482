"""Faults in settings and packs, where they are, and the checks that both share."""

from collections.abc import Iterable, Sequence

from loose_ends.core.errors import InputError
from loose_ends.core.globs import compiled_globs

Keys = tuple[str | int, ...]  # the way from the top of a document to one value


class SettingsError(InputError):
    """A settings file or a pack cannot be used."""

    def __init__(self, file: str, line: int | None, problem: str) -> None:
        super().__init__(f"{file}:{line}: {problem}" if line else f"{file}: {problem}")
        self.file = file
        self.line = line
        self.problem = problem


class BadValue(Exception):
    """A fault in a document's data. `Document.locating` gives it a file and a line."""

    def __init__(self, keys: Keys, problem: str) -> None:
        super().__init__(problem)
        self.keys = keys
        self.problem = problem


_MOST_LISTED = 20


def suggestion(wrong: str, valid: Iterable[str]) -> str:
    """A sentence that names the nearest valid name, or all of them where none is near and they are few."""
    from difflib import get_close_matches  # only a fault pays for this import

    names = list(dict.fromkeys(valid))
    few = len(names) <= _MOST_LISTED
    if nearest := get_close_matches(wrong.lower()[:100], names, n=1, cutoff=0.6 if few else 0.0):
        return f"Did you mean `{nearest[0]}`?"
    return f"Choose from: {', '.join(names)}." if names else ""


def unknown(what: str, wrong: str, valid: Iterable[str]) -> str:
    return f"unknown {what} `{wrong[:100]}`. {suggestion(wrong, valid)}".strip()


def check_globs(patterns: Sequence[str], keys: Keys) -> None:
    for index, pattern in enumerate(patterns):
        if pattern.startswith("./"):
            raise BadValue((*keys, index), f"`{pattern}` would match nothing. Write `{pattern[1:]}`.")
        try:
            compiled_globs((pattern,))
        except Exception:  # each of pathspec's engines has an error of its own
            raise BadValue((*keys, index), f"`{pattern[:100]}` is not a path pattern as in .gitignore.") from None


def is_wildcard(rule_pattern: str) -> bool:
    return any(sign in rule_pattern for sign in "*?[")
