"""The files in a folder, which need not be a checkout."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path

from loose_ends.core.limits import FILE_BYTES
from loose_ends.core.repository import Answers, Content, Hit, Survey, Unreadable
from loose_ends.inputs.files.text import TOO_LARGE, content_of, search_files

_NOT_THE_PROJECT = frozenset({".git", ".hg", ".venv", "venv", ".tox", "node_modules", "__pycache__"})


class FolderRepository:
    """`named` files are included even where they lie in a folder that is otherwise passed over."""

    def __init__(self, top: Path, named: Iterable[str]) -> None:
        self._top = top
        self._folders = {folder.as_posix() for path in named for folder in Path(path).parents}

    def paths(self) -> Sequence[str]:
        return tuple(self._files)

    def links(self) -> Sequence[str]:
        return [path for path, file in self._files.items() if file.is_symlink()]

    def read(self, path: str) -> Content:
        # Only what the walk found is opened, so no path or link leads out of the folder.
        file = self._files.get(path)
        if file is None:
            return None
        try:
            if file.is_symlink():
                return str(file.readlink())
            return TOO_LARGE if file.stat().st_size > FILE_BYTES else content_of(path, file.read_bytes())
        except OSError as error:
            return Unreadable(f"It could not be read: {error.strerror}.")

    def read_many(self, paths: Iterable[str]) -> Mapping[str, Content]:
        return {path: self.read(path) for path in paths}

    def search(self, texts: Sequence[str], *, limit: int) -> Sequence[Hit]:
        return search_files(self, self.paths(), texts, limit)

    def survey(self, survey: Survey) -> Answers:
        return survey.ask(survey.among(self.paths()))

    @cached_property
    def _files(self) -> dict[str, Path]:
        return dict(sorted((self._name(file), file) for file in self._walk()))

    def _walk(self) -> Iterator[Path]:
        for parent, folders, names in os.walk(self._top):
            entries = (Path(parent, name) for name in (*folders, *names))
            yield from (entry for entry in entries if entry.is_symlink() or entry.is_file())
            folders[:] = [
                name
                for name in folders
                if name not in _NOT_THE_PROJECT or self._name(Path(parent, name)) in self._folders
            ]

    def _name(self, file: Path) -> str:
        return os.fsencode(file.relative_to(self._top).as_posix()).decode(errors="replace")
