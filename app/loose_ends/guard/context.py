"""What a verdict needs, gathered from the change, the repository and the log, as far as it fits."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import PurePosixPath

from loose_ends.core.finding import Evidence
from loose_ends.guard.code_view import diff_lines, excerpt
from loose_ends.guard.items import Item
from loose_ends.guard.log_view import Weight, log_view, step_view, weight_of
from loose_ends.guard.models.calls import size
from loose_ends.guard.outline import definition_at, enclosing
from loose_ends.guard.prompt import Block, one_line, those_that_fit
from loose_ends.guard.sources import Sources
from loose_ends.guard.tools import Found, closeness, helper_in, look_up, search_log, uses_of
from loose_ends.inputs.files.types import is_program

# More evidence than this costs tokens and attention, and seldom changes a verdict.
_GATHERED_BYTES = 10_000
_GATHERED_BYTES_PER_ITEM = 5_000
_OWN_FILE_BYTES = 5_000
_OTHER_CHANGES_BYTES = 3_000
_LOOK_UPS_PER_ITEM = 12
_PATHS_LISTED = 25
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


class _Gathered:
    def __init__(self, sources: Sources, room: int) -> None:
        self.room = room
        self._sources = sources
        self._notes: list[str] = []
        self._lines: dict[str, set[int]] = {}
        self._blocks: dict[str, Block] = {}

    def add(self, found: Found) -> None:
        for note in found.notes:
            if note not in self._notes and self._take(size(note) + 3):
                self._notes.append(note)
        for path, numbers in found.lines:
            self._add_lines(path, numbers)
        for block in found.blocks:
            if block.title not in self._blocks and self._take(block.size):
                self._blocks[block.title] = block

    def blocks(self) -> list[Block]:
        files = [excerpt(self._sources, path, numbers) for path, numbers in self._lines.items()]
        searches = [Block("Searches", [f"- {note}" for note in self._notes])] if self._notes else []
        return [*files, *self._blocks.values(), *searches]

    def _add_lines(self, path: str, numbers: set[int]) -> None:
        held = self._lines.get(path, set())
        if numbers <= held:
            return
        before = excerpt(self._sources, path, held).size if held else 0
        if self._take(excerpt(self._sources, path, held | numbers).size - before):
            self._lines[path] = held | numbers

    def _take(self, cost: int) -> bool:
        fits = cost <= self.room
        self.room -= cost if fits else 0
        return fits


def gather(items: Sequence[Item], sources: Sources, room: int, most: int = _GATHERED_BYTES) -> list[Block]:
    """What is needed most comes first, and each item gets its turn before any gets more."""
    gathered = _Gathered(sources, room)
    origins = [item.finding.created_by for item in items]
    for origin in origins:
        gathered.add(_at(origin, sources))
    if any(
        origin.path is None or item.finding.state == "unverified" for origin, item in zip(origins, items, strict=True)
    ):
        _add_log(gathered, sources)
    gathered.room = min(gathered.room, most + _GATHERED_BYTES_PER_ITEM * len(items))
    for turn in zip_longest(*(_trail(item, sources) for item in items)):
        for found in filter(None, turn):
            gathered.add(found)
    gathered.room = min(gathered.room, _OTHER_CHANGES_BYTES)
    near = next((origin.path for origin in origins if origin.path), "")
    gathered.add(Found(blocks=_nearby_paths(near, sources)))
    for file in sorted(sources.changed.values(), key=lambda file: -closeness(file.path, near))[:_PATHS_LISTED]:
        if file.role == "source" or (not near and file.role in ("test", "docs")):
            gathered.add(Found(lines=[(file.path, diff_lines(sources, file, wide=False))]))
    blocks = gathered.blocks()
    for item in items:
        item.looked_in += [block.path for block in blocks if block.path and block.path not in item.looked_in]
    return blocks


def _at(evidence: Evidence, sources: Sources) -> Found:
    if step := sources.step(evidence):
        return Found(blocks=[step_view(step)])
    if evidence.path is None or evidence.line is None:
        return Found()
    nearest = set(range(max(evidence.line - 3, 1), evidence.line + 4))
    return Found(
        lines=[(evidence.path, nearest), (evidence.path, enclosing(sources.raw(evidence.path), evidence.line))]
    )


def _add_log(gathered: _Gathered, sources: Sources) -> None:
    """The whole log if it fits. Otherwise its notable steps, latest first: clean-up comes at the end."""
    if not sources.steps:
        return
    share = gathered.room * 2 // 3
    whole = log_view(sources, share)
    if whole.size <= share:
        gathered.add(Found(blocks=[whole]))
        return
    notable = (step_view(step, 300) for step in reversed(sources.steps) if weight_of(step.shown) == Weight.NOTABLE)
    note = f"The log has {len(sources.steps)} steps, of which only some are shown."
    gathered.add(Found([note], blocks=those_that_fit(notable, share // 2)[::-1]))


def _trail(item: Item, sources: Sources) -> Iterator[Found]:
    origin = item.finding.created_by
    for request in item.look_ups[:_LOOK_UPS_PER_ITEM]:
        yield look_up(request, origin.path or "", sources)
    for finding in filter(None, (item.by_rule, item.earlier)):
        yield from (_at(evidence, sources) for evidence in filter(None, (finding.fulfilled_by, *finding.related)))
        if finding.fulfilled_by:
            yield Found(lines=helper_in(finding.fulfilled_by, sources))
    if file := sources.changed.get(origin.path or ""):
        views = (diff_lines(sources, file, wide=wide) for wide in (True, False))
        small = [lines for lines in views if excerpt(sources, file.path, lines).size <= _OWN_FILE_BYTES]
        yield Found(lines=[(file.path, small[0] if small else _protections(file.path, sources))])
    if origin.step is not None:
        # A resource is named by the words that are not plain English.
        names = [word.strip("`'\",.()") for word in item.finding.subject.split()]
        yield from (search_log(name, sources) for name in names[:8] if len(name) > 3 and not name.isalpha())
    yield from _surroundings(origin, sources)


def _nearby_paths(near: str, sources: Sources) -> list[Block]:
    if not near or sources.change.repository is None:
        return []
    paths = sorted(sources.paths, key=lambda path: (-closeness(path, near), path.count("/"), path))
    listed = sorted([path for path in paths[: 4 * _PATHS_LISTED] if sources.roles.of(path) == "source"][:_PATHS_LISTED])
    return [Block(f"Some of the repository's {len(paths)} files", [f"- {one_line(path)}" for path in listed])]


def _surroundings(origin: Evidence, sources: Sources) -> Iterator[Found]:
    """Where a fulfilment usually is: the code that mounts or calls the new code, the set-up, and sibling files."""
    if origin.path is None or sources.change.repository is None:
        return
    path = PurePosixPath(origin.path)
    others = sorted(it for it in sources.paths if it != origin.path)
    code = [it for it in others if sources.roles.of(it) == "source"]
    definition = definition_at(sources.raw(origin.path, origin.side or "new"), origin.line or 0)
    if definition and len(definition[0]) >= _SHORTEST_NAME:
        yield uses_of(definition[0], origin.path, sources)
    set_up = [it for it in code if _SET_UP.search(it) and _is_set_up(it, path)]
    set_up.sort(key=lambda it: (-closeness(it, str(path)), it.count("/")))
    nearest_of_each_name = {PurePosixPath(it).stem: it for it in reversed(set_up)}.values()
    set_up = [it for it in set_up if it in nearest_of_each_name]
    yield Found(lines=[(it, _protections(it, sources)) for it in set_up[:_SET_UP_FILES]])
    module = path.parent.name if path.stem in _NAMELESS else path.stem
    if len(module) >= _SHORTEST_NAME:
        yield uses_of(module, origin.path, sources)
    family = code if len(others) <= _SMALL_REPOSITORY else _siblings(path, code)
    yield Found(lines=[(it, _protections(it, sources)) for it in family])


def _is_set_up(other: str, path: PurePosixPath) -> bool:
    # Under Next.js a `route.ts` is a handler, not the application's routes.
    same_language = PurePosixPath(other).suffix.rstrip("x") == path.suffix.rstrip("x")
    return same_language and is_program(other) and "/route." not in other


def _siblings(path: PurePosixPath, others: list[str]) -> list[str]:
    """Files beside it or, where each has a folder of its own, of the same name nearby."""
    alike = [it for it in others if it.endswith(path.suffix) and closeness(it, str(path)) >= len(path.parts) - 3]
    kin = [it for it in alike if PurePosixPath(it).parent == path.parent or PurePosixPath(it).name == path.name]
    kin = [it for it in kin if not it.endswith("__init__.py")]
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
