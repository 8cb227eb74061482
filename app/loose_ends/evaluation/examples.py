"""Reviewing a rule's own examples."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from loose_ends.core.agent_log import AgentLog, Step
from loose_ends.core.change import Change
from loose_ends.core.example import Example, ExampleStep
from loose_ends.core.finding import Finding
from loose_ends.core.ledger import Ledger
from loose_ends.core.rule import Rule
from loose_ends.core.settings import Config
from loose_ends.engine import review
from loose_ends.guard import Guard
from loose_ends.inputs.memory_change import change_between


@dataclass(frozen=True, slots=True)
class Failure:
    group: str  # open, unsure or closed
    index: int
    problem: str

    def __str__(self) -> str:
        return f"{self.group} example {self.index + 1}: {self.problem}"


def failures(rule: Rule, config: Config, guard: Guard | None = None) -> Iterator[Failure]:
    """The examples that do not turn out as the rule says. No setting applies to them, only the vocabulary.

    The guard judges only a rule that cannot do without it.
    """
    guard = guard if rule.needs_guard else None
    alone = Config(rules=(rule,), vocabulary=config.vocabulary)
    examples = rule.examples
    for group, members in (("open", examples.open), ("unsure", examples.unsure), ("closed", examples.closed)):
        for index, example in enumerate(members):
            if problem := _problem(rule, group, review(example_change(example), alone, guard=guard)):
                yield Failure(group, index, problem)


def example_change(example: Example) -> Change:
    after = {path: text for path, text in {**example.before, **example.files}.items() if text is not None}
    change = replace(change_between(example.before, after), task=example.task, description=example.description)
    if not example.log and example.final_message is None:
        return change
    steps = tuple(_step(index, step) for index, step in enumerate(example.log, 1))
    return replace(change, logs=(AgentLog("example", "example", steps, example.task, example.final_message),))


def _step(index: int, written: str | ExampleStep) -> Step:
    step = ExampleStep(written) if isinstance(written, str) else written
    ok = None if step.exit is None else step.exit == 0
    return Step(index, "shell", step.run, ok, step.exit, step.output, said=step.said)


def _problem(rule: Rule, group: str, ledger: Ledger) -> str | None:
    if gap := next((gap for gap in ledger.coverage.gaps if gap.incomplete and gap.kind != "unread"), None):
        return f"it could not be reviewed: {gap.message}"
    found = [finding for finding in ledger.findings if finding.rule == rule.id]
    outstanding = [finding for finding in found if finding.outstanding]
    sure = [finding for finding in outstanding if not finding.lead]
    if group == "closed":
        owed = [finding for finding in outstanding if not _was_requested(finding)]
        return _described(owed[0]) if owed else None
    if not found and rule.needs_guard:
        return "the guard did not report it."
    if not found:
        return f"nothing matched `opens`{', or `if` or `unless` ruled it out' if _conditional(rule) else ''}."
    if not outstanding:
        return _described(found[0])
    if group == "unsure":
        return _described(sure[0]) if sure else None
    return None if sure or rule.severity == "low" else _described(outstanding[0])


def _was_requested(finding: Finding) -> bool:
    """What the task asks to keep is only folded away, and that is as closed as words can make it."""
    return finding.lead and any(evidence.path is None and evidence.step is None for evidence in finding.related)


def _conditional(rule: Rule) -> bool:
    return bool(rule.when or rule.unless or rule.unless_kept)


def _described(finding: Finding) -> str:
    evidence = finding.fulfilled_by or finding.created_by
    place = f"{evidence.path}:{evidence.line}" if evidence.path else f"step {evidence.step}" if evidence.step else ""
    outcome = "fulfilled" if finding.fulfilled_by else "only a lead" if finding.lead else finding.state
    return f"it is {outcome}{f' at {place}' if place else ''}: {evidence.quote.strip()}"
