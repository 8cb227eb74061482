"""Reading and searching the repository and the log: all that the model can ask for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from loose_ends.core.finding import Evidence
from loose_ends.core.repository import Hit
from loose_ends.guard.code_view import excerpt_before
from loose_ends.guard.log_view import FULL_DETAIL, deeds, step_view
from loose_ends.guard.outline import defined_name, definition_at, enclosing
from loose_ends.guard.prompt import Block, one_line
from loose_ends.guard.schemas import LookUp
from loose_ends.guard.sources import Lines, Sources

_SEARCH_LIMIT = 400
_HITS_SHOWN = 8
_HITS_PER_FILE = 3
_AROUND_HIT = 5
_PAGE = 250  # lines
_NAMES_LISTED = 30
_NAME = re.compile(r"\b(?:\w+_\w+|\w*[a-z][A-Z]\w*|[A-Za-z]{8,})\b")  # short plain words name no helper
_IMPORT = re.compile(r"\b(import|from|require|include|mount|use)\b")


@dataclass(slots=True)
class Found:
    """Lines of files stay numbers until they are shown, so that no line is shown twice."""

    notes: list[str] = field(default_factory=list)
    lines: list[tuple[str, set[int]]] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)


def look_up(request: LookUp, near: str, sources: Sources) -> Found:
    """`near` is the path whose neighbours are preferred, where there is too much to show."""
    if request.action == "read_step":
        steps = [step for step in sources.steps if step.number == request.number]
        return Found(blocks=[step_view(step, 3 * FULL_DETAIL) for step in steps])
    target = one_line(request.target).replace("\0", "").strip()
    if not target:
        return Found()
    if request.action == "search_log":
        return search_log(target, sources)
    if request.action == "search":
        return search(target, near, sources)
    path = target.removeprefix("./")
    lines = sources.raw(path, "new" if request.action == "read" else "old")
    if not lines:
        return Found([_instead_of(path, sources)])
    if request.action == "read":
        return Found(lines=[(path, _page(lines, request.number))])
    return Found(blocks=[excerpt_before(sources, path, _page(lines, request.number))])


def search(text: str, near: str, sources: Sources) -> Found:
    hits = list(_hits(text, sources))
    found = _shown([hit for hit in hits if sources.roles.of(hit.path) == "source"], text, near, sources)
    if len(hits) >= _SEARCH_LIMIT:
        found.notes.append(f"`{text}` is too common for the whole repository to be searched.")
    elif not found.lines:
        searched = "repository" if sources.change.repository else "diff"
        found.notes.append(f"`{text}` is in no source file of the {searched}.")
    return found


def uses_of(name: str, origin: str, sources: Sources) -> Found:
    """Where other files use a function or a module. A name that is everywhere is a common word, and tells nothing."""
    word = re.compile(rf"(?<![\w-]){re.escape(name)}(?![\w-])")
    hits = [hit for hit in _hits(name, sources) if hit.path != origin and sources.roles.of(hit.path) == "source"]
    hits = [hit for hit in hits if word.search(hit.text)]
    if len({hit.path for hit in hits}) > _HITS_SHOWN:
        hits = [hit for hit in hits if _IMPORT.search(hit.text)]
    return _shown(hits, name, origin, sources)


def helper_in(proof: Evidence, sources: Sources) -> list[tuple[str, set[int]]]:
    """The project's own definitions of what a fulfilment names: whether it holds is decided there."""
    names = list(dict.fromkeys(_NAME.findall(proof.quote)))[:_HITS_SHOWN] if proof.path else []
    if not names or sources.change.repository is None:
        return []
    texts = [f"{keyword} {name}" for name in names for keyword in ("def", "function", "func", "const", "class")]
    hits = [
        hit for hit in sources.change.repository.search(texts, limit=_SEARCH_LIMIT) if defined_name(hit.text) in names
    ]
    hits = [hit for hit in hits if sources.roles.of(hit.path) == "source"]
    hits.sort(key=lambda hit: -closeness(hit.path, proof.path or ""))
    nearest = {defined_name(hit.text): hit for hit in reversed(hits)}.values()
    added = {path: file.added() for path, file in sources.changed.items()}
    defined = ((hit, definition_at(sources.raw(hit.path), hit.line)) for hit in nearest)
    return [(hit.path, set(it[1])) for hit, it in defined if it and hit.line not in added.get(hit.path, ())]


def _shown(hits: list[Hit], text: str, near: str, sources: Sources) -> Found:
    hits = sorted(hits, key=lambda hit: (not _defines(hit, text), -closeness(hit.path, near)))
    paths = list(dict.fromkeys(hit.path for hit in hits))
    chosen = [hit for path in paths[:_HITS_SHOWN] for hit in [it for it in hits if it.path == path][:_HITS_PER_FILE]]
    # A search is no way to guess at a secret: what only the raw text holds is not found.
    visible = [hit for hit in chosen if text in sources.shown(hit.path).get(hit.line, "")]
    notes = [f"`{text}` is in {_some(paths)}."] if visible else []
    return Found(notes, [(hit.path, _around(hit, text, sources)) for hit in visible])


def search_log(text: str, sources: Sources) -> Found:
    steps = [step for step in sources.steps if any(text.lower() in deed.lower() for deed in deeds(step.shown))]
    if not steps:
        return Found([f"`{text}` is in no step of the log."])
    ends = steps if len(steps) <= _HITS_SHOWN else steps[:2] + steps[2 - _HITS_SHOWN :]
    note = f"`{text}` is in steps {_some([str(step.number) for step in steps])}."
    return Found([note], blocks=[step_view(step, FULL_DETAIL // 2) for step in ends])


def closeness(path: str, other: str) -> int:
    """How many leading folders two paths share."""
    folders = zip(path.split("/")[:-1], other.split("/")[:-1], strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], folders)))


def _hits(text: str, sources: Sources) -> Iterator[Hit]:
    if sources.change.repository:
        yield from sources.change.repository.search([text], limit=_SEARCH_LIMIT)
        return
    for path in sources.changed:
        yield from (Hit(path, number, line) for number, line in sources.raw(path).items() if text in line)


def _defines(hit: Hit, text: str) -> bool:
    name = defined_name(hit.text)
    return name is not None and name in text


def _around(hit: Hit, text: str, sources: Sources) -> set[int]:
    if _defines(hit, text):
        return enclosing(sources.raw(hit.path), hit.line)
    return set(range(max(hit.line - _AROUND_HIT, 1), hit.line + _AROUND_HIT + 1))


def _page(lines: Lines, number: int | None) -> set[int]:
    start = max(min((number or 1) - _PAGE // 4, max(lines) - _PAGE + 1), 1)
    return set(range(start, start + _PAGE))


def _instead_of(path: str, sources: Sources) -> str:
    if path in sources.paths:
        return f"`{path}` cannot be read on that side of the change."
    name = path.rstrip("/").rpartition("/")[2]
    alike = sorted(it for it in sources.paths if it.startswith(path.rstrip("/") + "/") or it.endswith(f"/{name}"))
    return f"There is no file `{path}`." + (f" There are {_some(alike)}." if alike else "")


def _some(names: list[str]) -> str:
    more = f" and {len(names) - _NAMES_LISTED} more" if len(names) > _NAMES_LISTED else ""
    return one_line(", ".join(names[:_NAMES_LISTED])) + more
