"""Log rules: replay the agent's commands, and follow each resource from what opened it to what closed it.

Most reviews have no log, so the machinery is imported when it is first needed.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

from loose_ends.core.change import Change
from loose_ends.core.command_pattern import CommandPattern
from loose_ends.core.cues import Cue
from loose_ends.core.finding import Finding
from loose_ends.core.ledger import Findings
from loose_ends.core.rule import Rule, Vocabulary


def find(change: Change, rules: Sequence[Rule], vocabulary: Sequence[Vocabulary]) -> Findings:
    if not change.logs:
        return Findings()
    from loose_ends.rules.log import finder

    found = finder.find(change, rules, vocabulary)
    partial = {log.name for log in change.logs if log.partial}
    return replace(found, findings=tuple(_unless_unseen(finding, partial) for finding in found.findings))


def _unless_unseen(finding: Finding, partial: Collection[str]) -> Finding:
    """A partial log shows that something was opened. It cannot show that nothing closed it."""
    unseen = finding.kind == "obligation" and finding.state == "open" and finding.created_by.log in partial
    return replace(finding, state="unverified") if unseen else finding


def opening_cues(rules: Sequence[Rule], vocabulary: Sequence[Vocabulary]) -> list[Cue]:
    """A command that meets none of these opens no obligation by itself, whatever it goes on to print."""
    from loose_ends.rules.log.events import entries_for

    alone = (rule for rule in rules if rule.kind == "obligation" and set(rule.when.values()) <= {"match"})
    entries = entries_for({fact for rule in alone for fact in rule.opens}, vocabulary)
    return [cue for entry in entries if not entry.pattern.output for cue in entry.cues]


def pattern_problem(pattern: CommandPattern) -> str | None:
    from loose_ends.rules.log.pattern import problem_of

    return problem_of(pattern)
