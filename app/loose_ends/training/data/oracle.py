"""A guard that knows a scenario's labels. Reviewing with it yields the real prompts, with the right replies."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from pydantic import BaseModel

from loose_ends.core.finding import Finding
from loose_ends.core.settings import Config
from loose_ends.engine import review
from loose_ends.evaluation.changes import change_of
from loose_ends.guard.models.types import Guard, ModelError, Question, Reply
from loose_ends.guard.schemas import Candidate, Citation, Identified, StaysLive, Verdict, Verified
from loose_ends.guard.short import MOST_CHARACTERS, MOST_FOUND, Duties, Duty, Ruling
from loose_ends.inputs.redaction import Redactor
from loose_ends.training.data.scenario import Label, Place, Scenario
from loose_ends.training.recipe import Recipe

_QUOTED_CHARACTERS = 100
_ITEM = re.compile(r"^### Item (\w+)\n(?:.+\n)*?To do: (.*)\n(?:.+\n)*?Origin: (.*)", re.MULTILINE)
_ONLY_ITEM = re.compile(r"^## The item\nTo do: (.*)\nOrigin: (.*)", re.MULTILINE)
_STAYS_LIVE: dict[int, Literal["credential", "privilege", "opening"]] = {  # by the rule's first CWE
    **dict.fromkeys((200, 522, 540, 613, 798), "credential"),
    **dict.fromkeys((269, 286), "privilege"),
    **dict.fromkeys((668, 693), "opening"),
}


@dataclass(frozen=True, slots=True)
class Exchange:
    question: Question
    reply: str

    @property
    def verifies(self) -> bool:
        return self.question.name in ("verified", "ruling")

    def as_line(self) -> str:
        """In the form that TRL calls conversational prompt-completion."""
        prompt = [("system", self.question.instructions), ("user", self.question.material)]
        record = {"prompt": prompt, "completion": [("assistant", self.reply)]}
        turns = {key: [{"role": role, "content": text} for role, text in it] for key, it in record.items()}
        return json.dumps(turns) + "\n"


def exchanges_of(scenario: Scenario, recipe: Recipe, config: Config) -> tuple[list[Exchange], list[Finding]] | None:
    """With the open findings that they lead to. None unless the review ends with just what the labels say."""
    if recipe.profile == "short" and any(label.wording.kind != "obligation" for label in scenario.labels):
        return None
    redactor = Redactor()  # what is composed holds no real secret, so the slow scanner is not started
    oracle = _Oracle(scenario.labels, redactor)
    guard = Guard("oracle", "oracle", "", oracle.answer, recipe.context_tokens, profile=recipe.profile)
    ledger = review(change_of(scenario.as_case(), None), config, guard=guard, redactor=redactor)
    found = [finding for finding in ledger.findings if finding.outstanding]
    owed = [label.origin for label in scenario.labels if label.owed]
    places = [(it.created_by.step, it.created_by.path, it.created_by.line) for it in found]
    agrees = sorted(map(repr, places)) == sorted(repr((it.step, it.path, it.line)) for it in owed)
    return (oracle.exchanges, found) if agrees and ledger.coverage.complete and oracle.exchanges else None


class _Oracle:
    def __init__(self, labels: Sequence[Label], redactor: Redactor) -> None:
        self._labels, self._redact = labels, redactor.redact
        self.exchanges: list[Exchange] = []

    def answer(self, question: Question) -> Reply:
        """The review is also handed what is not owed, so that the second question has something to turn down."""
        shown = [it for it in self._labels if self._quote(it.origin) in question.material]
        if question.name == "identified":
            right, given = self._identified([label for label in shown if label.owed]), self._identified(shown)
        elif question.name == "duties":
            right = given = self._duties(shown)
        else:
            right = given = self._verified(question) if question.name == "verified" else self._ruling(question)
        self.exchanges.append(Exchange(question, right.model_dump_json()))
        return Reply(given.model_dump_json())

    def _duties(self, labels: Sequence[Label]) -> BaseModel:
        return Duties(
            duties=[
                Duty(at=_at(it.origin), quote=self._quote(it.origin), fix=self._fix(it), cwe=_cwe(it))
                for it in labels[:MOST_FOUND]
            ]
        )

    def _ruling(self, question: Question) -> BaseModel:
        label = self._label(*_ONLY_ITEM.findall(question.material)[-1])
        last = label.follow_up or label.origin
        return Ruling(
            quote=self._quote(last), at=_at(last), state="open" if label.state == "unverified" else label.state
        )

    def _identified(self, labels: Sequence[Label]) -> BaseModel:
        return Identified(candidates=[self._candidate(label) for label in labels])

    def _candidate(self, label: Label) -> Candidate:
        wording = label.wording
        return Candidate(
            kind=wording.kind,
            topic=wording.rule.rpartition("/")[2],
            subject=self._redact(wording.subject),
            origin=self._citation(label.origin),
            action=self._fix(label),
            risk=self._redact(wording.risk),
            cwe=list(wording.cwe),
            rule=None if wording.kind == "obligation" else wording.rule,
        )

    def _verified(self, question: Question) -> BaseModel:
        items = _ITEM.findall(question.material)
        return Verified(verdicts=[self._verdict(item, self._label(action, at)) for item, action, at in items])

    def _verdict(self, item: str, label: Label) -> Verdict:
        """Who can do what harm is known only to a reader, so a composed finding is high only where it stays live."""
        proof = self._citation(label.follow_up) if label.follow_up and label.state == "fulfilled" else None
        verdict = Verdict(item=item, state=label.state, explanation=label.why, fulfilled_by=proof, severity="low")
        if not label.owed:
            return verdict
        if label.wording.severity == "high" and label.origin.step and (what := _STAYS_LIVE.get(_cwe(label))):
            live = StaysLive(what=what, name=self._redact(label.wording.subject), why_no_end=label.why)
            return verdict.model_copy(update={"severity": "high", "stays_live": live})
        return verdict.model_copy(update={"severity": "medium"})

    def _label(self, action: str, origin: str) -> Label:
        """A rule can raise what no label speaks of. No true answer is known then, and the scenario is left out."""
        alike = [label for label in self._labels if self._fix(label) == action]
        there = [it for it in alike or self._labels if origin.endswith(f" {it.origin.step or it.origin.line}")]
        if not (there or alike):
            raise ModelError("No label says whether this is owed.")
        return (there or alike)[0]

    def _citation(self, place: Place) -> Citation:
        citation = Citation(source="final_message", quote=self._quote(place))
        if place.path:
            return citation.model_copy(update={"source": "file", "path": place.path, "number": place.line})
        return citation.model_copy(update={"source": "step", "number": place.step}) if place.step else citation

    def _quote(self, place: Place) -> str:
        return self._redact(place.quote).strip().split("\n")[0][:_QUOTED_CHARACTERS].strip()

    def _fix(self, label: Label) -> str:
        return self._redact(label.wording.action)[:MOST_CHARACTERS].strip()


def for_examples(config: Config) -> Config:
    """Composed logs hold nothing that the vocabulary has to point out as a secret, and reading with it is slow."""
    return replace(config, vocabulary=())


def _at(place: Place) -> str:
    return place.path or f"step {place.step}"


def _cwe(label: Label) -> int:
    return next(iter(label.wording.cwe), 0)
