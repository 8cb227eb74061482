"""What a review read, and what it did not."""

from typing import Literal, get_args

from loose_ends.core.audit import Audited
from loose_ends.core.frozen import frozen

_Incomplete = Literal[
    "unreadable",
    "too-large",
    "unread",
    "guard-failed",
    "guard-waiting",
    "log-unreadable",
    "log-required",
    "required-rule",
    "settings-invalid",
    "unfinished",
]
_OnlyListed = Literal[
    "binary",
    "generated",
    "lock",
    "ignored",
    "submodule",
    "link",
    "not-code",
    "not-covered",
    "no-repository",
    "no-log",
    "partial-log",
    "no-guard",
    "prose-rule",
    "settings-changed",
    "settings-ignored",
]
GapKind = _Incomplete | _OnlyListed

# Whether the change holds code at all, and whether a rule could read any of it.
Reach = Literal["no-code", "uncovered", "covered"]

Status = Literal["added", "modified", "deleted", "renamed"]
TakenFor = Literal[
    "program",
    "settings",
    "data",
    "test",
    "document",
    "log",
    "generated",
    "lock",
    "binary",
    "submodule",
    "link",
    "ignored",
]
FileReader = Literal["rules", "guard", "guard-in-part"]


@frozen
class Gap:
    kind: GapKind
    message: str  # a sentence for a person, without the path
    path: str | None = None

    @property
    def incomplete(self) -> bool:
        return self.kind in get_args(_Incomplete)


@frozen
class FileRead:
    """The account of one file: what it was taken for, and what read it."""

    path: str
    status: Status | Literal["unchanged"]  # a file that the change only brings into use is unchanged
    taken_for: TakenFor
    read_by: tuple[FileReader, ...] = ()
    why: str | None = None


@frozen
class LogRead:
    name: str
    source: str
    format: str
    steps: int
    partial: bool


@frozen
class GuardUse:
    model: str
    provider: str
    calls: int = 0
    cached_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    dropped: int = 0  # findings whose origin could not be found in the change
    cached_tokens: int = 0  # those of the input that the provider read from its prompt cache
    cost_usd: float | None = None  # None where the price is unknown
    warnings: tuple[str, ...] = ()  # a sentence for each cap that is nearly used up


@frozen
class Coverage:
    files: int = 0
    reach: Reach = "covered"
    repository: bool = False
    logs: tuple[LogRead, ...] = ()
    packs: tuple[str, ...] = ()
    settings: tuple[str, ...] = ()  # the settings files that applied
    guard: GuardUse | None = None
    agent: str | None = None  # the sign that this is an agent's work
    gaps: tuple[Gap, ...] = ()
    accounts: tuple[FileRead, ...] = ()
    audit: Audited | None = None  # where this is the sum of many merged changes' reviews

    @property
    def complete(self) -> bool:
        return not any(gap.incomplete for gap in self.gaps)

    @property
    def undisturbed(self) -> bool:
        """Whatever ran, ran to its end. So an earlier finding that this review lacks is really gone."""
        return not any(gap.incomplete and gap.kind not in ("unread", "guard-waiting") for gap in self.gaps)

    def has(self, kind: GapKind) -> bool:
        return any(gap.kind == kind for gap in self.gaps)
