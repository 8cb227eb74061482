"""An agent's run, whatever format it was recorded in."""

from loose_ends.core.frozen import frozen


@frozen
class Edit:
    """A file written by an editing tool. `old` and `new` are empty where the log does not show them."""

    path: str
    old: str = ""
    new: str = ""
    deleted: bool = False


@frozen
class Step:
    """One tool call."""

    index: int  # from 1
    tool: str
    command: str | None = None  # only where a shell command was run
    ok: bool | None = None  # the command's outcome, not the tool's; None where the log does not show it
    exit_code: int | None = None
    output: str = ""
    arguments: str = ""  # what a tool other than the shell was given
    edits: tuple[Edit, ...] = ()
    said: str = ""  # what the agent wrote just before the call
    asked: str = ""  # what the user wrote since the step before, after the task
    cwd: str | None = None
    call_id: str | None = None
    background: bool = False  # the tool was told to leave the command running
    delegated: str | None = None  # the task that it gave to a sub-agent whose steps this log does not hold


@frozen
class AgentLog:
    name: str  # what evidence cites: a path, an artifact, an upload
    format: str
    steps: tuple[Step, ...]
    task: str | None = None
    final_message: str | None = None
    source: str = "file"  # where it came from, as the report names it
    run_id: str | None = None
    partial: bool = False  # steps may be missing, so silence proves nothing
    branches: tuple[str, ...] = ()  # those that were checked out, where the log says
    skipped: int = 0  # records that look like tool calls, and were not understood

    @property
    def unread_delegates(self) -> int:
        return sum(step.delegated is not None for step in self.steps)
