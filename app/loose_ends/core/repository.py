"""The files of a project at one commit, as the finders see them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True, slots=True)
class Unreadable:
    """The file is there but could not be read. Unlike an absent file, it may hold what was looked for."""

    reason: str


# The text of a file, `None` where there is no such file, or why it could not be read.
Content = str | Unreadable | None


@dataclass(frozen=True, slots=True)
class Hit:
    path: str
    line: int
    text: str


class Repository(Protocol):
    """Text has `\\n` line ends and no BOM. Links are never followed."""

    def paths(self) -> Sequence[str]:
        """Every file, sorted."""

    def read(self, path: str) -> Content: ...

    def read_many(self, paths: Iterable[str]) -> Mapping[str, Content]: ...

    def search(self, texts: Sequence[str], *, limit: int) -> Sequence[Hit]:
        """Up to `limit` lines that hold any of `texts` literally, in order of path and line."""
