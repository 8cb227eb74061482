"""The files of a project at one commit, as the finders see them."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Protocol

from loose_ends.core.frozen import frozen


@frozen
class Unreadable:
    """The file is there but could not be read. Unlike an absent file, it may hold what was looked for."""

    reason: str


# The text of a file, `None` where there is no such file, or why it could not be read.
Content = str | Unreadable | None


@frozen
class Hit:
    path: str
    line: int
    text: str


Answers = Mapping[str, tuple[str, ...]]  # by path; a file with nothing to say is left out


@frozen
class Survey:
    """One question to many files. A file's answer depends on nothing but the question, its path and its text."""

    question: Hashable
    covers: Callable[[str], bool]  # whether a path is one of those that are asked
    words: frozenset[str]  # only a file that holds one has something to say
    ask: Callable[[Sequence[str]], Answers]

    def among(self, paths: Iterable[str]) -> list[str]:
        return list(filter(self.covers, paths))


class Repository(Protocol):
    """Text has `\\n` line ends and no BOM. Links are never followed."""

    def paths(self) -> Sequence[str]:
        """Every file, sorted."""

    def links(self) -> Sequence[str]:
        """The paths that are symbolic links. A link's text is the path that it points to."""

    def read(self, path: str) -> Content: ...

    def read_many(self, paths: Iterable[str]) -> Mapping[str, Content]: ...

    def search(self, texts: Sequence[str], *, limit: int) -> Sequence[Hit]:
        """Up to `limit` lines that hold any of `texts` literally, in order of path and line."""

    def survey(self, survey: Survey) -> Answers:
        """What `survey.ask(survey.among(self.paths()))` would give, perhaps by asking fewer files."""
