"""Where a fulfilment usually is: the code that mounts or calls the new code, the set-up, and sibling files."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from loose_ends.core.finding import Evidence
from loose_ends.guard.look_ups import Found, closeness, uses_of
from loose_ends.guard.outline import definition_at
from loose_ends.guard.sources import Sources
from loose_ends.inputs.file_roles import role_by_name
from loose_ends.inputs.file_types import is_program

_SET_UP = re.compile(
    r"(^|/)(middlewares?|proxy|main|app|server|routes?r?|urls|settings(/(base|prod\w*))?|application(_controller)?"
    r"|app\.module|hooks\.server|security\w*|kernel|program|startup|deps|dependencies|extensions)\.\w+$",
    re.IGNORECASE,
)
_PROTECTION = re.compile(
    r"auth|login|csrf|forgery|middleware|\.use\(|before_|permission|guard|limit|throttl|max_|session|cookie|matcher"
    r"|policy|secur|\.group\(|mount|include_router|register",
    re.IGNORECASE,
)
# A file of such a name is known to others by its folder.
_NAMELESS = frozenset({"__init__", "index", "route", "page", "mod", "main", "views", "handler", "actions"})
_SET_UP_FILES = 5
_SIBLINGS = 2
_SHOWN_WHOLE = 100  # lines
_MOST_LINES = 90
_SHORTEST_NAME = 5
_SMALL_REPOSITORY = 12  # source files


def surroundings(origin: Evidence, sources: Sources) -> Iterator[Found]:
    """The most telling first."""
    if origin.path is None or sources.change.repository is None:
        return
    path = PurePosixPath(origin.path)
    others = sorted(it for it in sources.paths if it != origin.path)
    definition = definition_at(sources.raw(origin.path, origin.side or "new"), origin.line or 0)
    if definition and len(definition[0]) >= _SHORTEST_NAME:
        yield uses_of(definition[0], origin.path, sources)
    set_up = [it for it in others if _SET_UP.search(it) and _is_set_up(it, path)]
    set_up.sort(key=lambda it: (-closeness(it, str(path)), it.count("/")))
    nearest_of_each_name = {PurePosixPath(it).stem: it for it in reversed(set_up)}.values()
    set_up = [it for it in set_up if it in nearest_of_each_name]
    yield Found(lines=[(it, _protections(it, sources)) for it in set_up[:_SET_UP_FILES]])
    module = path.parent.name if path.stem in _NAMELESS else path.stem
    if len(module) >= _SHORTEST_NAME:
        yield uses_of(module, origin.path, sources)
    family = others if len(others) <= _SMALL_REPOSITORY else _siblings(path, others)
    yield Found(lines=[(it, _protections(it, sources)) for it in family if role_by_name(it) == "source"])


def _is_set_up(other: str, path: PurePosixPath) -> bool:
    # Under Next.js a `route.ts` is a handler, not the application's routes.
    same_language = PurePosixPath(other).suffix.rstrip("x") == path.suffix.rstrip("x")
    return same_language and is_program(other) and "/route." not in other and role_by_name(other) == "source"


def _siblings(path: PurePosixPath, others: list[str]) -> list[str]:
    """Files beside it or, where each has a folder of its own, of the same name nearby."""
    alike = [it for it in others if it.endswith(path.suffix) and closeness(it, str(path)) >= len(path.parts) - 3]
    kin = [it for it in alike if PurePosixPath(it).parent == path.parent or PurePosixPath(it).name == path.name]
    kin = [it for it in kin if role_by_name(it) == "source" and not it.endswith("__init__.py")]
    return sorted(kin, key=lambda it: (-closeness(it, str(path)), -_shared_words(it, path)))[:_SIBLINGS]


def _shared_words(other: str, path: PurePosixPath) -> int:
    return len(set(re.findall(r"[a-z]+", PurePosixPath(other).stem)) & set(re.findall(r"[a-z]+", path.stem)))


def _protections(path: str, sources: Sources) -> set[int]:
    """A short file whole; of a long one, the lines that speak of protections."""
    lines = sources.raw(path)
    if len(lines) <= _SHOWN_WHOLE:
        return set(lines)
    telling = [number for number, line in lines.items() if _PROTECTION.search(line) and "import " not in line]
    return set(sorted({near for number in telling for near in (number, number + 1)})[:_MOST_LINES])
