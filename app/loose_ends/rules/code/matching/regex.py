"""Every expression in a pack runs on RE2, whose time is linear in the text."""

from functools import lru_cache
from typing import Any

import re2

from loose_ends.core.needed_words import as_compiled

_OPTIONS = re2.Options()
_OPTIONS.case_sensitive = False
_OPTIONS.log_errors = False
_OPTIONS.never_capture = True  # but for named groups. Finding what a group holds takes a second, slower pass.
_OPTIONS.encoding = re2.Options.Encoding.LATIN1  # it searches ASCII views, and compiles faster so


@lru_cache(maxsize=8192)
def compiled(expression: str) -> Any:
    return re2.compile(as_compiled(expression), _OPTIONS)


@lru_cache(maxsize=20_000)
def contains(expression: str, text: str) -> bool:
    return compiled(expression).search(text.encode("ascii", "replace")) is not None


def groups(expression: str, text: str) -> dict[str, str]:
    found = compiled(expression).search(text.encode("ascii", "replace"))
    return words_of(found) if found else {}


def words_of(found: Any) -> dict[str, str]:
    """What a match's named groups hold."""
    return {group_name(name): text.decode() for name, text in found.groupdict().items() if text}


def group_name(name: str | bytes) -> str:
    return name.decode() if isinstance(name, bytes) else name


def regex_problem(expression: str) -> str | None:
    try:
        compiled(expression)
    except re2.error as error:
        return f"`{expression}` is not an RE2 expression: {error.args[0].decode(errors='replace')}."
    return None
