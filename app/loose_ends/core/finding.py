"""One entry of the ledger, with its evidence."""

import base64
import hashlib
from dataclasses import field
from typing import Literal

from loose_ends.core.audit import Opened
from loose_ends.core.frozen import frozen

Kind = Literal["obligation", "overstep", "claim"]
State = Literal["open", "unverified", "fulfilled", "waived", "deferred"]
Severity = Literal["low", "medium", "high"]
Finder = Literal["rule", "guard"]
Verb = Literal["waive", "wrong", "defer", "confirm", "reopen", "accept"]
Role = Literal["write", "maintain", "admin"]  # least first

SEVERITY_RANK: dict[Severity, int] = {"low": 0, "medium": 1, "high": 2}
OTHER_RULE = "guard/other"


@frozen
class Evidence:
    """A line of a file (`path`), a step of a log (`log`), or neither: the task or the description.

    Finders quote raw text, uncut. The engine redacts it and then shortens it, so no secret is cut in half.
    """

    quote: str
    path: str | None = None
    line: int | None = None
    side: Literal["new", "old"] | None = None
    log: str | None = None
    step: int | None = None  # None with `log`: that log's task or final message
    label: str | None = None  # what related evidence is; its place follows, as in "Reached through a.py:3"


@frozen
class Decision:
    """What a person, or a `given` in the settings, decided."""

    verb: Verb
    by: str
    reason: str
    at: str | None = None  # ISO 8601
    # What it covers: one finding as it then stood, or for `accept` one commit.
    finding: str | None = None
    identity: str | None = None
    fingerprint: str | None = None
    head: str | None = None
    # How it was made, which tells where else it holds.
    pull: int | None = None
    base_ref: str | None = None
    role: Role = "write"
    by_author: bool = False  # of the pull request, or of the one in which its code first stood
    clicked: bool = False  # in a browser, which no token can do
    proposed: bool = False  # it does nothing until a click carries it out


@frozen
class Lesson:
    """Why a person found a finding wrong, kept for later ones like it."""

    decision: Decision
    rule: str
    origin: Evidence
    cwe: tuple[int, ...] = ()
    id: int = 0  # given by the store


@frozen
class Finding:
    kind: Kind
    state: State
    severity: Severity
    rule: str
    found_by: tuple[Finder, ...]
    subject: str
    action: str
    risk: str
    created_by: Evidence
    anchor: str  # the symbol or resource that tells it from the rule's other findings in that file
    fingerprint: str  # of the code or command that it covers; a decision lasts as long as this
    cwe: tuple[int, ...] = ()
    fulfilled_by: Evidence | None = None
    related: tuple[Evidence, ...] = ()
    argument: str | None = None  # the guard's reasons for the severity, or for clearing a rule's finding
    doubt: str | None = None  # why the guard thinks a rule's finding not owed, where it has no quote to clear it
    command: str | None = None  # of a finding from a log: what would close it. It is shown, and never run.
    looked_in: tuple[str, ...] = field(default=(), compare=False)  # the files from which the guard judged it
    cited_lesson: int | None = None  # the lesson that the guard says covers it
    lead: bool = False  # a pattern that could not be sure: it stays low until the guard confirms it
    # Set by the engine and by `settle`.
    id: str = ""
    private: bool = False  # its words are those of a pack in a private repository
    required: bool = False
    shadow: bool = False
    blocking: bool = False
    decision: Decision | None = None
    lapsed: Decision | None = None  # it was decided, and then its code changed
    lesson: Lesson | None = None  # the one that folds it
    opened: Opened | None = None  # set by an audit

    @property
    def identity(self) -> str:
        """The id that this finding gets when no earlier review has given it one."""
        return digest(self.kind, self.rule, self.created_by.path or "", self.anchor)[:8]

    @property
    def outstanding(self) -> bool:
        return self.state in ("open", "unverified")

    @property
    def owed(self) -> bool:
        return self.outstanding or self.state == "deferred"


def digest(*parts: str) -> str:
    hashed = hashlib.sha256("\0".join(parts).encode(errors="replace")).digest()
    return base64.b32encode(hashed).decode().lower()[:24]


def fingerprint_of(text: str) -> str:
    """The same for text that was only moved, indented or wrapped again."""
    return digest("".join(text.split()))
