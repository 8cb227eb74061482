"""The forms in which the model answers. `prompts/` explains each field to it."""

from typing import Literal

from pydantic import BaseModel

from loose_ends.core.finding import Kind, Severity


class Citation(BaseModel):
    source: Literal["file", "step", "task", "final_message", "description"]
    path: str | None = None
    number: int | None = None
    quote: str


class LookUp(BaseModel):
    action: Literal["search", "read", "read_before", "search_log", "read_step"]
    target: str = ""
    number: int | None = None


class Candidate(BaseModel):
    kind: Kind
    topic: str
    subject: str
    origin: Citation
    action: str
    risk: str
    cwe: list[int] = []
    rule: str | None = None
    look_ups: list[LookUp] = []


class Identified(BaseModel):
    candidates: list[Candidate]
    revisit: list[str] = []


class Harm(BaseModel):
    """The case for a high finding. `prompts/severity.md` has the tests."""

    actor: str
    can: str
    entry_point: Citation
    why_new: str
    failed_tests: list[int]


class StaysLive(BaseModel):
    what: Literal["credential", "privilege", "opening"]
    name: str
    why_no_end: str


class Verdict(BaseModel):
    item: str
    same_as: str | None = None
    state: Literal["open", "unverified", "fulfilled", "not_owed"]
    explanation: str = ""
    fulfilled_by: Citation | None = None
    evidence: list[Citation] = []
    harm: Harm | None = None
    stays_live: StaysLive | None = None
    severity: Severity
    action: str | None = None
    look_ups: list[LookUp] = []


class Verified(BaseModel):
    verdicts: list[Verdict]


class TaughtVerdict(Verdict):
    lesson: int | None = None


class Taught(BaseModel):
    """In place of `Verified` where lessons are told, so that no other review pays for the field."""

    verdicts: list[TaughtVerdict]
