"""The files of one commit, read from git's objects and never from a work tree."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path

from loose_ends.core.limits import FILE_BYTES
from loose_ends.core.repository import Content, Hit, Unreadable
from loose_ends.inputs.file_text import TOO_LARGE, content_of, search_files
from loose_ends.inputs.git import fields, run_git
from loose_ends.inputs.git_blobs import blob_sizes, read_blobs
from loose_ends.inputs.git_search import files_to_search

MISSING = Unreadable("This partial clone lacks its content, which `git diff` with the base would fetch.")


class GitRepository:
    """`directory` is a bare repository or the top of a checkout. A link's text is the path that it points to."""

    def __init__(self, directory: Path | str, commit: str) -> None:
        self._directory = Path(directory)
        self._commit = commit
        self._contents: dict[str, Content] = {}

    def paths(self) -> Sequence[str]:
        return tuple(self._blobs)

    def read(self, path: str) -> Content:
        return self.read_many([path])[path]

    def read_many(self, paths: Iterable[str]) -> Mapping[str, Content]:
        wanted = list(paths)
        self._load({path: self._blobs[path] for path in wanted if path in self._blobs and path not in self._contents})
        return {path: self._contents.get(path) for path in wanted}

    def search(self, texts: Sequence[str], *, limit: int) -> Sequence[Hit]:
        if not texts:
            return []
        paths = files_to_search(self._directory, self._commit, frozenset(texts))
        return search_files(self, paths, texts, limit)

    @cached_property
    def _blobs(self) -> dict[str, str]:
        listing = run_git(self._directory, "ls-tree", "-rz", "--full-tree", "--end-of-options", self._commit)
        rows = (row.split("\t", 1) for row in fields(listing))
        return dict(sorted((path, about.split()[2]) for about, path in rows if " blob " in about))

    def _load(self, blobs: Mapping[str, str]) -> None:
        sizes = blob_sizes(self._directory, blobs.values())
        readable = {}
        for path, blob in blobs.items():
            if blob not in sizes:
                self._contents[path] = MISSING
            elif sizes[blob] > FILE_BYTES:
                self._contents[path] = TOO_LARGE
            else:
                readable[path] = blob
        for path, data in zip(readable, read_blobs(self._directory, readable.values(), sizes), strict=True):
            self._contents[path] = content_of(path, data)
