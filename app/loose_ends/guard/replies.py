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
    notes: str = ""
    candidates: list[Candidate]
    revisit: list[str] = []


class Harm(BaseModel):
    """The six tests of a high finding."""

    actor: str
    can: str
    entry_point: Citation
    why_new: str
    is_new: bool
    crosses_boundary: bool
    needs_nothing_else: bool
    prize_is_serious: bool
    is_first_defence: bool
    comparable_code: Literal["checks_it", "none", "omits_it_too"]


class StaysLive(BaseModel):
    what: Literal["credential", "privilege", "opening"]
    name: str
    why_no_end: str


class Verdict(BaseModel):
    item: str
    reasoning: str = ""
    same_as: str | None = None
    state: Literal["open", "unverified", "fulfilled", "not_owed"]
    fulfilled_by: Citation | None = None
    evidence: list[Citation] = []
    harm: Harm | None = None
    stays_live: StaysLive | None = None
    severity: Severity
    action: str | None = None
    look_ups: list[LookUp] = []


class Verified(BaseModel):
    verdicts: list[Verdict]
