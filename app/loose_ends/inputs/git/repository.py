"""The files of one commit, read from git's objects and never from a work tree."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property, lru_cache, partial
from pathlib import Path

from loose_ends.core.limits import FILE_BYTES
from loose_ends.core.repository import Answers, Content, Hit, Survey, Unreadable
from loose_ends.inputs.files.text import TOO_LARGE, content_of, search_files
from loose_ends.inputs.git.blobs import blob_sizes, read_blobs
from loose_ends.inputs.git.run import ask_git, fields, run_git
from loose_ends.inputs.git.search import changed_between, files_holding, memory_of

MISSING = Unreadable("This partial clone lacks its content, which `git diff` with the base would fetch.")

_READ_WHOLE = 4000  # files; reading that many once is quicker than searching them several times
_FULL_ID = re.compile(r"[0-9a-f]{40,}")


class GitRepository:
    """`directory` is a bare repository or the top of a checkout. A link's text is the path that it points to."""

    def __init__(self, directory: Path | str, commit: str) -> None:
        self._directory = Path(directory)
        self._commit = commit
        self._contents: dict[str, Content] = {}
        self._changed_between = cache(partial(changed_between, self._directory))

    def changed_to(self, commit: str, blobs: Mapping[str, str | None], links: Iterable[str]) -> "GitRepository":
        """Another commit, which differs in these paths alone and so need not be listed. None is a file that went."""
        other = GitRepository(self._directory, commit)
        listing = {**self._blobs, **blobs}
        other._blobs = {path: blob for path in sorted(listing) if (blob := listing[path])}
        other._links = self._links.difference(blobs).union(links)
        return other

    def knowing(self, texts: Mapping[str, str]) -> "GitRepository":
        """Takes files that the caller has already read from it."""
        self._contents.update(texts)
        return self

    def paths(self) -> Sequence[str]:
        return tuple(self._blobs)

    def links(self) -> Sequence[str]:
        return sorted(self._links)

    def read(self, path: str) -> Content:
        return self.read_many([path])[path]

    def read_many(self, paths: Iterable[str]) -> Mapping[str, Content]:
        wanted = list(paths)
        self._load({path: self._blobs[path] for path in wanted if path in self._blobs and path not in self._contents})
        return {path: self._contents.get(path) for path in wanted}

    def stored(self, path: str) -> bytes | None:
        """A readable file's very bytes, for a patch."""
        blobs = [self._blobs[path]] if path in self._blobs else []
        return next(read_blobs(self._directory, blobs, blob_sizes(self._directory, blobs)), None)

    def search(self, texts: Sequence[str], *, limit: int) -> Sequence[Hit]:
        if not texts:
            return []
        return search_files(self, sorted(files_holding(self._directory, self._commit, texts)), texts, limit)

    def survey(self, survey: Survey) -> Answers:
        memory = memory_of(self._directory, survey.question)
        earlier, answers = memory.last or (None, {})
        if earlier and (changed := self._changed_between(earlier, self._tree)) is not None:
            answers = {path: answer for path, answer in answers.items() if path not in changed}
            paths = survey.among(sorted(changed & self._blobs.keys()))
        else:
            answers, paths = {}, survey.among(self._blobs)
        if len(paths) > _READ_WHOLE:
            endings = {"".join(path.rpartition(".")[1:]) for path in paths}
            paths = sorted(files_holding(self._directory, self._tree, survey.words, endings).intersection(paths))
        answers = dict(sorted({**answers, **survey.ask(paths)}.items()))
        memory.last = (self._tree, answers)
        return answers

    @cached_property
    def _tree(self) -> str:
        """An id that stands for its files."""
        if _FULL_ID.fullmatch(self._commit):
            return self._commit
        return ask_git(self._directory, "rev-parse", "--verify", "--end-of-options", f"{self._commit}^{{tree}}")

    @cached_property
    def _blobs(self) -> Mapping[str, str]:
        return self._listing[0]

    @cached_property
    def _links(self) -> frozenset[str]:
        return self._listing[1]

    @cached_property
    def _listing(self) -> tuple[Mapping[str, str], frozenset[str]]:
        # A base is listed for its settings, for its attributes, and again at each push. A branch's name may move.
        return (_listed_once if _FULL_ID.fullmatch(self._commit) else _listed)(self._directory, self._commit)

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


def _listed(directory: Path, commit: str) -> tuple[Mapping[str, str], frozenset[str]]:
    """Each path's blob, and the paths that are links."""
    listing = run_git(directory, "ls-tree", "-rz", "--full-tree", "--end-of-options", commit)
    rows = [row.partition("\t") for row in fields(listing)]
    blobs = dict(sorted((path, about[len("100644 blob ") :]) for about, _, path in rows if " blob " in about))
    return blobs, frozenset(path for about, _, path in rows if about.startswith("120000"))


_listed_once = lru_cache(maxsize=8)(_listed)
