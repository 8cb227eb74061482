"""Checks on values that settings and packs share."""

from collections.abc import Sequence

from loose_ends.config.errors import BadValue, Keys
from loose_ends.core.globs import compiled_globs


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
