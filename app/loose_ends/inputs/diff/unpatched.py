"""A project as it was before a diff, worked out from the files after it."""

from collections.abc import Iterable, Mapping, Sequence

from loose_ends.core.change import FileChange
from loose_ends.core.repository import Answers, Content, Hit, Repository, Survey
from loose_ends.inputs.files.text import search_files, split_lines


class UnpatchedRepository:
    def __init__(self, after: Repository, files: Sequence[FileChange]) -> None:
        self._after = after
        self._changed = {file.old_path or file.path: file for file in files if file.status != "added"}
        self._new = {file.path for file in files}.difference(self._changed)

    def paths(self) -> Sequence[str]:
        return sorted({*self._after.paths(), *self._changed} - self._new)

    def links(self) -> Sequence[str]:
        return [path for path in self._after.links() if path not in self._new]

    def read(self, path: str) -> Content:
        file = self._changed.get(path)
        if file is None:
            return None if path in self._new else self._after.read(path)
        text = "" if file.status == "deleted" else self._after.read(file.path)
        return _undone(file, text) if isinstance(text, str) else text

    def read_many(self, paths: Iterable[str]) -> Mapping[str, Content]:
        return {path: self.read(path) for path in paths}

    def search(self, texts: Sequence[str], *, limit: int) -> Sequence[Hit]:
        return search_files(self, self.paths(), texts, limit)

    def survey(self, survey: Survey) -> Answers:
        return survey.ask(survey.among(self.paths()))


def _undone(file: FileChange, text: str) -> str:
    added, removed = file.added(), file.removed()
    kept = [line for number, line in enumerate(split_lines(text), 1) if number not in added]
    rest = iter(kept)
    lines = (removed[n] if n in removed else next(rest, "") for n in range(1, len(kept) + len(removed) + 1))
    return "".join(f"{line}\n" for line in lines)
