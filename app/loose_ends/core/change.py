"""What is reviewed: a diff, the repository around it, and the agent's logs."""

from collections.abc import Iterator
from typing import Literal

from loose_ends.core.agent_log import AgentLog
from loose_ends.core.coverage import Gap, Status
from loose_ends.core.frozen import frozen
from loose_ends.core.repository import Repository

Role = Literal["source", "test", "docs", "generated", "lock", "binary", "submodule", "link"]
Mode = Literal["file", "executable", "link"]


@frozen
class DiffLine:
    sign: Literal["+", "-", " "]
    old: int | None
    new: int | None
    text: str  # without its line end


@frozen
class Hunk:
    heading: str
    lines: tuple[DiffLine, ...]


@frozen
class FileChange:
    path: str  # after the change; for a deleted file, before it
    status: Status
    role: Role
    hunks: tuple[Hunk, ...] = ()
    old_path: str | None = None  # only for a rename
    mode: Mode = "file"
    old_mode: Mode | None = None  # where it is known, and the file was there
    copied: bool = False  # it is added, but the hunks show only how it differs from another file
    runs: bool = False  # something runs it, although its name is that of data
    why: str | None = None  # a sentence, where it is reviewed otherwise than its name and its diff suggest

    def lines(self) -> Iterator[DiffLine]:
        return (line for hunk in self.hunks for line in hunk.lines)

    def added(self) -> dict[int, str]:
        return {line.new: line.text for line in self.lines() if line.sign == "+" and line.new is not None}

    def removed(self) -> dict[int, str]:
        return {line.old: line.text for line in self.lines() if line.sign == "-" and line.old is not None}


@frozen
class Change:
    files: tuple[FileChange, ...] = ()
    repository: Repository | None = None  # after the change; None where there is only a diff
    before: Repository | None = None
    base: str | None = None
    head: str | None = None
    task: str | None = None  # given by the user; each log has its own
    description: str | None = None  # the pull request's title and body
    logs: tuple[AgentLog, ...] = ()
    log_files: tuple[FileChange, ...] = ()  # the changed files that are among the logs, and so not among `files`
    agent: str | None = None  # the sign that this is an agent's work, such as "branch claude/…"
    gaps: tuple[Gap, ...] = ()  # what could not be read while this was put together
