"""The evidence for a verdict, gathered from the change, the repository and the log, as far as it fits."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from loose_ends.core.finding import Evidence
from loose_ends.guard.blocks import Block, one_line, those_that_fit
from loose_ends.guard.code_view import diff_lines, excerpt
from loose_ends.guard.docket import Item
from loose_ends.guard.log_view import log_view, step_view
from loose_ends.guard.look_ups import Found, closeness, look_up, search_log
from loose_ends.guard.models.calls import size
from loose_ends.guard.outline import enclosing
from loose_ends.guard.sources import Sources
from loose_ends.guard.step_weight import Weight, weight_of
from loose_ends.guard.surroundings import surroundings
from loose_ends.inputs.file_roles import role_by_name

# More evidence than this costs tokens and attention, and seldom changes a verdict.
_GATHERED_BYTES = 60_000
_GATHERED_BYTES_PER_ITEM = 10_000
_OTHER_CHANGES_BYTES = 24_000
_LOOK_UPS_PER_ITEM = 12
_PATHS_LISTED = 80


class _Dossier:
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


def gather(items: Sequence[Item], sources: Sources, room: int) -> list[Block]:
    """What is needed most comes first, and each item gets its turn before any gets more."""
    dossier = _Dossier(sources, room)
    origins = [item.finding.created_by for item in items]
    for origin in origins:
        dossier.add(_at(origin, sources))
    if any(
        origin.path is None or item.finding.state == "unverified" for origin, item in zip(origins, items, strict=True)
    ):
        _add_log(dossier, sources)
    for path in dict.fromkeys(origin.path for origin in origins if origin.path and origin.path in sources.changed):
        dossier.add(Found(lines=[(path, diff_lines(sources, sources.changed[path], wide=True))]))
    dossier.room = min(dossier.room, _GATHERED_BYTES + _GATHERED_BYTES_PER_ITEM * len(items))
    for turn in zip_longest(*(_trail(item, sources) for item in items)):
        for found in filter(None, turn):
            dossier.add(found)
    dossier.room = min(dossier.room, _OTHER_CHANGES_BYTES)
    near = next((origin.path for origin in origins if origin.path), "")
    dossier.add(Found(blocks=_nearby_paths(near, sources)))
    for file in sorted(sources.changed.values(), key=lambda file: -closeness(file.path, near))[:_PATHS_LISTED]:
        if file.role == "source" or (not near and file.role in ("test", "docs")):
            dossier.add(Found(lines=[(file.path, diff_lines(sources, file, wide=False))]))
    return dossier.blocks()


def _at(evidence: Evidence, sources: Sources) -> Found:
    if step := sources.step(evidence):
        return Found(blocks=[step_view(step)])
    if evidence.path is None or evidence.line is None:
        return Found()
    nearest = set(range(max(evidence.line - 3, 1), evidence.line + 4))
    return Found(
        lines=[(evidence.path, nearest), (evidence.path, enclosing(sources.raw(evidence.path), evidence.line))]
    )


def _add_log(dossier: _Dossier, sources: Sources) -> None:
    """The whole log if it fits. Otherwise its notable steps, latest first: clean-up comes at the end."""
    if not sources.steps:
        return
    share = dossier.room * 2 // 3
    whole = log_view(sources, share)
    if whole.size <= share:
        dossier.add(Found(blocks=[whole]))
        return
    notable = (step_view(step, 300) for step in reversed(sources.steps) if weight_of(step.shown) == Weight.NOTABLE)
    note = f"The log has {len(sources.steps)} steps, of which only some are shown."
    dossier.add(Found([note], blocks=those_that_fit(notable, share // 2)[::-1]))


def _trail(item: Item, sources: Sources) -> Iterator[Found]:
    origin = item.finding.created_by
    for request in item.look_ups[:_LOOK_UPS_PER_ITEM]:
        yield look_up(request, origin.path or "", sources)
    for finding in filter(None, (item.by_rule, item.earlier)):
        yield from (_at(evidence, sources) for evidence in filter(None, (finding.fulfilled_by, *finding.related)))
    if origin.step is not None:
        # A resource is named by the words that are not plain English.
        names = [word.strip("`'\",.()") for word in item.finding.subject.split()]
        yield from (search_log(name, sources) for name in names[:8] if len(name) > 3 and not name.isalpha())
    yield from surroundings(origin, sources)


def _nearby_paths(near: str, sources: Sources) -> list[Block]:
    if not near or sources.change.repository is None:
        return []
    paths = sorted(sources.paths, key=lambda path: (-closeness(path, near), path.count("/"), path))
    listed = sorted([path for path in paths[: 4 * _PATHS_LISTED] if role_by_name(path) == "source"][:_PATHS_LISTED])
    return [Block(f"Some of the repository's {len(paths)} files", [f"- {one_line(path)}" for path in listed])]
