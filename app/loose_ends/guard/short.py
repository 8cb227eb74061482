"""The short profile, for small models: the same two questions, in few words and with compact replies.

A reply is put into the full form at once, so that its quotes are checked like any other's. Such a model only adds
findings: it is not asked about a rule's, about prose rules, or for the argument that makes a finding high.

Each question has one job: asked at once what was opened and whether it was closed, a small model learns to find
nothing. It quotes before it decides, since copying is what it does best.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Literal

from pydantic import BaseModel, Field

from loose_ends.core.finding import Evidence, Finding
from loose_ends.guard.items import Item
from loose_ends.guard.schemas import Candidate, Citation, Identified, Verdict, Verified

# A small model can repeat itself without end. A server that enforces the schema stops it at these.
MOST_FOUND = 12
MOST_CHARACTERS = 160


class Quoted(BaseModel):
    quote: str = Field(max_length=MOST_CHARACTERS)
    at: str = Field(max_length=MOST_CHARACTERS)  # "step 3", or a path


class Duty(Quoted):
    fix: str = Field(max_length=MOST_CHARACTERS)
    cwe: int = Field(ge=0, le=9999)


class Duties(BaseModel):
    duties: list[Duty] = Field(max_length=MOST_FOUND)

    def in_full(self) -> Identified:
        return Identified(candidates=[_candidate(duty) for duty in self.duties])


class Ruling(Quoted):
    state: Literal["open", "fulfilled", "not_owed"]

    def in_full(self, label: str) -> Verified:
        proof = _citation(self) if self.state == "fulfilled" else None
        return Verified(verdicts=[Verdict(item=label, state=self.state, fulfilled_by=proof, severity="medium")])


def apart_from_rules(candidates: Iterable[Item], known: Sequence[Item]) -> list[Item]:
    """The model is not told what the rules found, so it says much of it again."""
    taken = {_place(item.by_rule.created_by) for item in known if item.by_rule}
    return [item for item in candidates if _place(item.finding.created_by) not in taken]


def without_new_fulfilments(findings: Mapping[Item, Finding]) -> dict[Item, Finding]:
    """A small model may close what it raised on an earlier push. Otherwise its "fulfilled" is not worth showing."""
    return {item: finding for item, finding in findings.items() if finding.outstanding or not item.is_new}


def _place(origin: Evidence) -> Evidence:
    return replace(origin, quote="")


def _candidate(duty: Duty) -> Candidate:
    return Candidate(
        kind="obligation",
        topic=duty.fix,
        subject=duty.quote,
        origin=_citation(duty),
        action=duty.fix,
        risk="A small model found this, and gives no reasons.",
        cwe=[duty.cwe],
    )


def _citation(quoted: Quoted) -> Citation:
    at, quote = quoted.at.strip(), quoted.quote
    if step := re.fullmatch(r"(?:step )?(\d{1,9})", at):
        return Citation(source="step", number=int(step[1]), quote=quote)
    return Citation(source="file", path=at, quote=quote)
