"""One program that a step ran, with its wrappers taken off and its variables filled in."""

import re
from dataclasses import dataclass, field
from typing import Literal

from loose_ends.core.agent_log import Step
from loose_ends.core.finding import Evidence
from loose_ends.core.limits import QUOTE_CHARACTERS
from loose_ends.inputs.shell.paths import Place

Outcome = Literal["done", "failed", "skipped"]
# What is not a shell command is replayed as one, under these names, with its text as standard input.
EDIT = "edit-tool"
SAID = "agent-said"
CALL = "program-call"  # a method that a one-liner called, as its noun, verb and fields
_SQL_COMMENT = re.compile(r"(?m)(?<!\S)-- .*")


@dataclass(slots=True, eq=False)
class Command:
    """Filled in as the replay learns more: where a pipeline ends, what failed, what a later step printed."""

    log: str
    step: Step
    source: str
    words: tuple[str, ...]  # the program first, without its folder
    place: Place
    stdin: str = ""
    environment: tuple[str, ...] = ()  # `NAME=value`, as set for this command alone
    targets: dict[str, str] = field(default_factory=dict)  # such as its region or namespace, where it says
    # The wrappers that a command needs to run where and as whom this did, outermost first. None where unknown.
    via: tuple[tuple[str, ...], ...] | None = ()
    writes: tuple[str, ...] = ()  # the files in which its output ends up
    appends: bool = False
    process: str = ""  # its process id, if it was left running in the background
    holders: frozenset[str] = frozenset()  # the stand-ins and file names that hold its output
    lineage: frozenset[str] = frozenset()  # the names that its arguments mention or were computed from
    after: "Command | None" = None  # it runs only if that one succeeded
    instead_of: "Command | None" = None  # it runs only if that one did not
    outcome: Outcome = "done"
    complaint: str = ""  # the lines of output that show it failing
    shown_later: list[str] = field(default_factory=list)  # the output of later steps that read its holders

    @property
    def program(self) -> str:
        return self.words[0]

    @property
    def text(self) -> str:
        *words, stdin = *self.words, self.stdin
        if self.program in ("psql", "mysql", "mariadb", "sqlcmd"):
            *words, stdin = (_SQL_COMMENT.sub("", text) for text in (*words, stdin))
        return "\n".join(filter(None, (" ".join(words), *self.environment, stdin)))

    @property
    def evidence(self) -> Evidence:
        whole = "" if self.program == SAID else self.step.command or ""
        if self.step.command is None and self.step.arguments and not self.step.edits and self.program != SAID:
            return Evidence(self.step.arguments, log=self.log, step=self.step.index)
        quote = whole if whole and len(whole) <= QUOTE_CHARACTERS else self.source
        return Evidence(quote, log=self.log, step=self.step.index or None)
