"""A repository that is held in memory."""

from collections.abc import Iterable, Mapping, Sequence

from loose_ends.core.repository import Answers, Content, Hit, Survey
from loose_ends.inputs.files.text import plain, search_files


class MemoryRepository:
    def __init__(self, files: Mapping[str, str]) -> None:
        self._files = {path: plain(files[path]) for path in sorted(files)}

    def paths(self) -> Sequence[str]:
        return list(self._files)

    def links(self) -> Sequence[str]:
        return ()

    def read(self, path: str) -> Content:
        return self._files.get(path)

    def read_many(self, paths: Iterable[str]) -> Mapping[str, Content]:
        return {path: self.read(path) for path in paths}

    def search(self, texts: Sequence[str], *, limit: int) -> Sequence[Hit]:
        return search_files(self, self.paths(), texts, limit)

    def survey(self, survey: Survey) -> Answers:
        return survey.ask(survey.among(self.paths()))
