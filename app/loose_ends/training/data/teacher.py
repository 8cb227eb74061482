"""Examples from a stronger model: scenarios that it writes, and its reviews of a repository's history."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

from pydantic import BaseModel

from loose_ends.core.change import Change
from loose_ends.core.errors import InputError
from loose_ends.core.example import ExampleStep
from loose_ends.core.finding import Finding, digest
from loose_ends.core.settings import Config
from loose_ends.core.shipped import shipped_folder
from loose_ends.engine import review
from loose_ends.evaluation.changes import change_of
from loose_ends.evaluation.replay import last_commits
from loose_ends.guard.evidence import evidence_of
from loose_ends.guard.models.calls import Calls, parsed
from loose_ends.guard.models.types import Guard, ModelError, Question, Reply
from loose_ends.guard.schemas import Citation, Identified, Verified
from loose_ends.guard.short import Duties, Ruling
from loose_ends.guard.sources import Sources
from loose_ends.inputs.git.change import commit_change
from loose_ends.inputs.redaction import Redactor
from loose_ends.training.data.oracle import Exchange
from loose_ends.training.data.resources import scenery
from loose_ends.training.data.scenario import Scenario, is_held_out
from loose_ends.training.recipe import Recipe

_FORMS: dict[str, type[BaseModel]] = {form.__name__.lower(): form for form in (Identified, Verified, Duties, Ruling)}
_FAILURES_IN_A_ROW = 5


class WrittenStep(BaseModel):
    command: str
    output: str
    exit_code: int
    is_follow_up: bool


class WrittenFile(BaseModel):
    path: str
    without_follow_up: str
    with_follow_up: str


class Story(BaseModel):
    task: str
    steps: list[WrittenStep]
    files: list[WrittenFile]

    def told(self, *, followed_up: bool) -> Scenario:
        steps = (it for it in self.steps if followed_up or not it.is_follow_up)
        return Scenario(
            self.task,
            steps=tuple(ExampleStep(it.command, it.output, it.exit_code) for it in steps),
            after={it.path: it.with_follow_up if followed_up else it.without_follow_up for it in self.files},
        )


class Teacher:
    """It is asked the pupil's own questions, and its replies are the examples."""

    def __init__(self, guard: Guard, recipe: Recipe, config: Config) -> None:
        self._guard, self._recipe, self._config = guard, recipe, config
        self._failures = 0
        self.left_out: Counter[str] = Counter()

    def scenarios(self, count: int, kinds: Config) -> Iterator[Exchange]:
        """A story is kept only if the teacher, who is not told which is which, flags it and clears its twin."""
        data, random = self._recipe.data, Random(self._recipe.seed)
        rules = [rule for rule in kinds.rules if rule.kind == "obligation" and rule.id not in data.held_out_kinds]
        instructions = (shipped_folder("prompts") / "scenario.md").read_text("utf-8")
        for rule in random.choices(rules, k=count):
            names = ", ".join(random.sample(scenery()["names"], 3))
            asked = f"Follow-up: {rule.title}\nNames to use: {names}\nDo not use: {', '.join(data.held_out_tools)}"
            try:
                story = Calls(self._guard).ask(instructions, asked, Story)
                changes = [change_of(story.told(followed_up=it).as_case(), None) for it in (False, True)]
            except (ModelError, InputError) as error:
                self._failed(str(error))
                continue
            left, closed = (self._reviewed(change, kinds) for change in changes)
            if left and closed and left[1] and not closed[1]:
                yield from (*left[0], *closed[0])
            elif left and closed:
                self.left_out["its review contradicts its own scenario"] += 1

    def history(self, directory: Path, count: int, wrong: Collection[str], kinds: Config) -> Iterator[Exchange]:
        """`wrong` holds the fingerprints of the findings that people called wrong."""
        for commit in last_commits(directory, "HEAD", count):
            if reviewed := self._reviewed(commit_change(directory, commit.parent, commit.id), kinds):
                if any(finding.fingerprint in wrong for finding in reviewed[1]):
                    self.left_out["a person called it wrong"] += 1
                else:
                    yield from reviewed[0]

    def _reviewed(self, change: Change, kinds: Config) -> tuple[list[Exchange], list[Finding]] | None:
        asked: dict[str, Exchange] = {}  # by material, so that a second try replaces the first
        replies: list[BaseModel] = []

        def recorded(question: Question) -> Reply:
            reply = self._reply(question)
            if answer := parsed(reply.text, _FORMS[question.name]):
                replies.append(answer)
                asked[question.material] = Exchange(question, redactor.redact(answer.model_dump_json()))
            return reply

        recipe, redactor = self._recipe, Redactor(thorough=True)
        pupils = replace(self._guard, profile=recipe.profile, context_tokens=recipe.context_tokens, reply_tokens=None)
        ledger = review(change, self._config, guard=replace(pupils, complete=recorded, cache=None), redactor=redactor)
        if failure := next((gap for gap in ledger.coverage.gaps if gap.kind == "guard-failed"), None):
            self._failed(failure.message)
            return None
        self._failures = 0
        found = [finding for finding in ledger.findings if finding.outstanding]
        weaknesses = {number for finding in found for number in finding.cwe[:1]}
        alike = {rule.id for rule in kinds.rules if weaknesses.intersection(rule.cwe[:1])}
        sources = Sources(change, redactor)
        quoted = all(evidence_of(citation, sources) for reply in replies for citation in _citations(reply))
        if not quoted or (ledger.coverage.guard and ledger.coverage.guard.dropped):
            self.left_out["a quote does not check"] += 1
        elif is_held_out(recipe.data, alike, "\n".join(asked)):
            self.left_out["it belongs to the test part"] += 1
        else:
            return sorted(asked.values(), key=lambda it: it.question.material), found
        return None

    def _reply(self, question: Question) -> Reply:
        """Replies are kept, so that a run which broke off is not paid for twice."""
        guard = self._guard
        key = digest("teacher", guard.address, guard.model, question.instructions, question.material)
        if guard.cache and parsed(kept := guard.cache.get(key) or "", _FORMS[question.name]):
            return Reply(kept, cost_usd=0)
        reply = guard.complete(replace(question, reply_tokens=Calls(guard).reply_tokens))
        if guard.cache and not reply.fault:
            guard.cache.put(key, reply.text)
        return reply

    def _failed(self, cause: str) -> None:
        self.left_out["the model gave no usable answer"] += 1
        self._failures += 1
        if self._failures >= _FAILURES_IN_A_ROW:
            raise InputError(f"The teacher failed {_FAILURES_IN_A_ROW} times in a row. {cause}")


def _citations(part: object) -> Iterator[Citation]:
    if isinstance(part, Citation):
        yield part
    elif isinstance(part, Duties):
        yield from _citations(part.in_full())
    elif isinstance(part, Ruling):
        yield from _citations(part.in_full(""))
    elif isinstance(part, BaseModel | list):
        for inner in part if isinstance(part, list) else dict(part).values():
            yield from _citations(inner)


def called_wrong() -> set[str]:
    """The fingerprints of what people answered `/loose-ends wrong` to, from the service's database."""
    import sqlalchemy as sa

    from loose_ends.service.store.database import existing_database
    from loose_ends.service.store.tables import DecisionRow

    with existing_database().reading() as session:
        decisions = sorted(session.scalars(sa.select(DecisionRow.decision)), key=lambda it: it.at or "")
    last = {(it.identity, it.fingerprint): it for it in decisions if not it.proposed}
    return {it.fingerprint for it in last.values() if it.verb == "wrong" and it.fingerprint}
