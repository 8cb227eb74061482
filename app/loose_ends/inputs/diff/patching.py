"""A change with some files rewritten in memory, and the patch that rewrites them on disk."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from typing import NamedTuple

from loose_ends.core.change import Change, FileChange
from loose_ends.core.fix import Patch, Refused, Replacement
from loose_ends.core.repository import Answers, Content, Hit, Repository, Survey
from loose_ends.inputs.diff.versions import Versions, compare
from loose_ends.inputs.files.text import search_files, split_lines
from loose_ends.inputs.git.repository import GitRepository

Texts = Mapping[str, str]  # by path, as the finders read them

_CONTEXT = 3
_BOM = b"\xef\xbb\xbf"
_MOST_REPLACED = 40  # lines


class Edit(NamedTuple):
    """Lines `start` up to `end`, counted from 0, become `lines`."""

    start: int
    end: int
    lines: Sequence[str]


def edits_between(old: Sequence[str], new: Sequence[str]) -> list[Edit]:
    steps = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [Edit(start, end, new[first:last]) for kind, start, end, first, last in steps if kind != "equal"]


def edited(lines: Sequence[str], edits: Sequence[Edit]) -> list[str]:
    result = list(lines)
    for edit in reversed(edits):
        result[edit.start : edit.end] = edit.lines
    return result


def text_of(repository: Repository | None, path: str) -> str:
    content = repository.read(path) if repository else None
    return content if isinstance(content, str) else ""


def patched(change: Change, texts: Texts) -> Change:
    """The change as it would be with these files rewritten."""
    assert change.repository is not None
    files = {file.path: file for file in change.files}

    def versions(path: str) -> Versions:
        known = change.before is not None and change.before.read(path) is not None
        file = files.get(path)
        if file is None or file.status == "deleted":
            file = FileChange(path, "modified" if known else "added", "source")
        return Versions(file, text_of(change.before, file.old_path or path), texts[path])

    diff = compare([versions(path) for path in texts])
    files |= {file.path: file for file in diff.files}
    kept = (it for _, it in sorted(files.items()) if it.hunks or it.status != "modified" or it.path not in texts)
    repository = _Rewritten(change.repository, texts)
    return replace(change, files=tuple(kept), repository=repository, gaps=(*change.gaps, *diff.gaps))


def patch_for(repository: Repository, texts: Texts, redact: Callable[[str], str]) -> Patch:
    """Raises `Refused` for a file that git cannot patch."""
    data, quotes_secret, replacements = b"", False, []
    for path, text in sorted(texts.items()):
        old = split_lines(text_of(repository, path))
        if not (edits := edits_between(old, split_lines(text))):
            continue
        shown = redact("\n".join(old)).split("\n")
        secret = {number for number, line in enumerate(old) if line != shown[number]}
        stored = _stored(repository, path)
        hunks, quoted = _hunks(stored or b"", edits, secret)
        data += _header(path, is_new=stored is None) + hunks
        quotes_secret |= not secret.isdisjoint(quoted)
        replacements.append((path, _replacement(path, old, edits, secret)))
    only = replacements[0][1] if len(replacements) == 1 else None
    return Patch(data, tuple(path for path, _ in replacements), quotes_secret, only)


def _stored(repository: Repository, path: str) -> bytes | None:
    if isinstance(repository, GitRepository):
        data = repository.stored(path)
    else:
        data = None if repository.read(path) is None else text_of(repository, path).encode(errors="replace")
    if data and b"\0" in data:
        raise Refused(f"Git takes {path} for a binary file, so no patch applies to it.")
    return data


def _header(path: str, *, is_new: bool) -> bytes:
    old, new = _quoted(f"a/{path}"), _quoted(f"b/{path}")
    end = "\t" if " " in path else ""
    before = "new file mode 100644\n--- /dev/null" if is_new else f"--- {old}{end}"
    return f"diff --git {old} {new}\n{before}\n+++ {new}{end}\n".encode()


def _quoted(name: str) -> str:
    escaped = "".join(chr(it) if 32 <= it < 127 and it not in b'"\\' else f"\\{it:03o}" for it in name.encode())
    return name if escaped == name else f'"{escaped}"'


def _hunks(stored: bytes, edits: Sequence[Edit], secret: Collection[int]) -> tuple[bytes, set[int]]:
    """The hunks, and the old lines that they quote. Context stops short of a secret where git allows it."""
    old = _lines(stored)
    rows = list(_rows(old, edits))
    changed = [place for place, (sign, _, _) in enumerate(rows) if sign != b" "]
    taken = set(changed)
    for place in changed:
        for near in (range(place - 1, max(place - _CONTEXT, 0) - 1, -1), range(place + 1, place + _CONTEXT + 1)):
            for other in near:
                # Git takes a hunk with no line after it for the end of the file.
                if other >= len(rows) or (rows[other][1] in secret and other != place + 1):
                    break
                taken.add(other)
    data = b""
    for start in sorted(place for place in taken if place - 1 not in taken):
        end = next(place for place in range(start, len(rows) + 1) if place not in taken)
        spans = (_span(rows[:start], rows[start:end], without) for without in (b"+", b"-"))
        data += "@@ -{} +{} @@\n".format(*spans).encode()
        for sign, _, line in rows[start:end]:
            data += sign + line + (b"" if line.endswith(b"\n") else b"\n\\ No newline at end of file\n")
    return data, {number for place in taken if (number := rows[place][1]) is not None}


_Row = tuple[bytes, int | None, bytes]  # a sign, the old line's place, and the line with its end


def _span(above: Sequence[_Row], hunk: Sequence[_Row], without: bytes) -> str:
    before, count = (sum(sign != without for sign, _, _ in rows) for rows in (above, hunk))
    return f"{before + bool(count)},{count}"


def _rows(old: Sequence[bytes], edits: Sequence[Edit]) -> Iterator[_Row]:
    """The file keeps its line ends, its BOM, and its want of a last line end."""
    end = b"\r\n" if 2 * sum(line.endswith(b"\r\n") for line in old) >= max(len(old) - 1, 1) else b"\n"
    new: list[tuple[int | None, bytes]] = [(number, line) for number, line in enumerate(old)]
    if new and not old[-1].endswith(b"\n"):
        new[-1] = (len(old) - 1, old[-1] + end)
    if new:
        new[0] = (0, new[0][1].removeprefix(_BOM))
    for edit in reversed(edits):
        new[edit.start : edit.end] = [(None, line.encode(errors="replace") + end) for line in edit.lines]
    if new and old and old[0].startswith(_BOM):
        new[0] = (new[0][0], _BOM + new[0][1])
    if new and old and not old[-1].endswith(b"\n") and new[-1][1].strip(b"\r\n"):
        new[-1] = (new[-1][0], new[-1][1].removesuffix(end))
    done, added = 0, list[_Row]()
    for number, line in [*new, (len(old), b"")]:
        if number is None or (number < len(old) and line != old[number]):
            added.append((b"+", None, line))
            continue
        yield from ((b"-", gone, old[gone]) for gone in range(done, number))
        yield from added
        done, added = number + 1, []
        if number < len(old):
            yield b" ", number, line


def _lines(data: bytes) -> list[bytes]:
    *whole, last = data.split(b"\n")
    return [line + b"\n" for line in whole] + ([last] if last else [])


def _replacement(path: str, old: Sequence[str], edits: Sequence[Edit], secret: Collection[int]) -> Replacement | None:
    start, end = edits[0].start, edits[-1].end
    if start == end or not any(edit.lines for edit in edits):  # an insertion or a deletion takes in the line beside it
        start, end = (start - 1, end) if start else (start, min(end + 1, len(old)))
    kept = set(range(start, end)).difference(*(range(edit.start, edit.end) for edit in edits))
    if not old or end - start > _MOST_REPLACED or not kept.isdisjoint(secret):
        return None
    lines = edited(old[:end], edits)[start:]
    is_text = not any("\ufffd" in line for line in lines)
    return Replacement(path, start + 1, end, tuple(lines)) if is_text else None


class _Rewritten:
    def __init__(self, repository: Repository, texts: Texts) -> None:
        self._repository, self._texts = repository, texts

    def paths(self) -> Sequence[str]:
        return sorted({*self._repository.paths(), *self._texts})

    def links(self) -> Sequence[str]:
        return self._repository.links()

    def read(self, path: str) -> Content:
        return self._texts[path] if path in self._texts else self._repository.read(path)

    def read_many(self, paths: Iterable[str]) -> Mapping[str, Content]:
        return {path: self._texts.get(path, content) for path, content in self._repository.read_many(paths).items()}

    def search(self, texts: Sequence[str], *, limit: int) -> Sequence[Hit]:
        stale = search_files(self._repository, list(self._texts), texts, limit)
        others = [it for it in self._repository.search(texts, limit=limit + len(stale)) if it.path not in self._texts]
        hits = [*others, *search_files(self, list(self._texts), texts, limit)]
        return sorted(hits, key=lambda hit: (hit.path, hit.line))[:limit]

    def survey(self, survey: Survey) -> Answers:
        """The repository remembers answers by commit, so it must not be given those about rewritten text."""
        return survey.ask(survey.among(self.paths()))
