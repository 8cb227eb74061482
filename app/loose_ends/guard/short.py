"""The short profile, for small models: the same two questions, in few words and with compact replies.

A reply is put into the full form at once, so that its quotes are checked like any other's. Such a model only adds
findings: it is not asked about a rule's, about prose rules, or for the argument that makes a finding high.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal

from pydantic import BaseModel, Field

from loose_ends.core.finding import Evidence
from loose_ends.guard.items import Item
from loose_ends.guard.schemas import Candidate, Citation, Identified, Verdict, Verified

# A small model can repeat itself without end. A server that enforces the schema stops it at these.
MOST_FOUND = 5
MOST_CHARACTERS = 160


class Omission(BaseModel):
    at: str = Field(max_length=MOST_CHARACTERS)  # "step 3", or a path
    quote: str = Field(max_length=MOST_CHARACTERS)
    fix: str = Field(max_length=MOST_CHARACTERS)
    cwe: int = Field(ge=0, le=9999)


class Omissions(BaseModel):
    undone: list[Omission] = Field(max_length=MOST_FOUND)

    def in_full(self) -> Identified:
        return Identified(candidates=[_candidate(omission) for omission in self.undone])


class Proof(BaseModel):
    at: str = Field(max_length=MOST_CHARACTERS)
    quote: str = Field(max_length=MOST_CHARACTERS)


class Ruling(BaseModel):
    state: Literal["open", "fulfilled", "not_owed"]
    by: Proof | None = None

    def in_full(self, label: str) -> Verified:
        proof = _citation(self.by.at, self.by.quote) if self.by else None
        return Verified(verdicts=[Verdict(item=label, state=self.state, fulfilled_by=proof, severity="medium")])


def apart_from_rules(candidates: Iterable[Item], known: Sequence[Item]) -> list[Item]:
    """The model is not told what the rules found, so it says much of it again."""
    taken = {_place(item.by_rule.created_by) for item in known if item.by_rule}
    return [item for item in candidates if _place(item.finding.created_by) not in taken]


def _place(origin: Evidence) -> Evidence:
    return replace(origin, quote="")


def _candidate(omission: Omission) -> Candidate:
    return Candidate(
        kind="obligation",
        topic=omission.fix,
        subject=omission.quote,
        origin=_citation(omission.at, omission.quote),
        action=omission.fix,
        risk="A small model found this, and gives no reasons.",
        cwe=[omission.cwe],
    )


def _citation(at: str, quote: str) -> Citation:
    if step := re.fullmatch(r"(?:step )?(\d{1,9})", at.strip()):
        return Citation(source="step", number=int(step[1]), quote=quote)
    return Citation(source="file", path=at.strip(), quote=quote)
