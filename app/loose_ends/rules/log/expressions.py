"""A pack's regular expressions, and the texts that their captures fill. RE2 takes linear time, so none can hang."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import islice
from typing import Any

import re2

Captures = dict[str, str]
_MATCH_LIMIT = 50


@lru_cache(maxsize=4096)
def compiled(expression: str) -> Any:
    options = re2.Options()
    options.log_errors = False
    try:
        return re2.compile(f"(?im){expression}", options)
    except re2.error as error:
        reason = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else error.args[0]
        raise ValueError(f"`{expression}` is not an RE2 expression: {reason}") from None


def holds(expression: str, text: str) -> bool:
    return compiled(expression).search(text.encode(errors="replace").decode()) is not None


def each_match(expression: str, text: str) -> Iterator[Captures]:
    """`ID_2` is read as `ID`, so that two branches of one expression can give the same capture."""
    for found in islice(compiled(expression).finditer(text.encode(errors="replace").decode()), _MATCH_LIMIT):
        yield {name.rstrip("0123456789").rstrip("_"): value for name, value in found.groupdict().items() if value}


CAPTURE = re.compile(r"\$([A-Z_][A-Z0-9_]*)")
_OPTIONAL = re.compile(r"\[([^\[\]]*)\]")


def filled(template: str, captures: Mapping[str, str]) -> str:
    """A part in square brackets is left out unless all its captures are there."""

    def optional(part: re.Match[str]) -> str:
        names = CAPTURE.findall(part[1])
        return part[0] if not names else part[1] if all(name in captures for name in names) else ""

    return CAPTURE.sub(lambda name: captures.get(name[1], name[0]), _OPTIONAL.sub(optional, template))
