"""Which of a review's findings are the expected ones."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from loose_ends.core.finding import Finding
from loose_ends.core.fix import Fixes
from loose_ends.core.settle import Report
from loose_ends.evaluation.cases import Case, Expected

Pairs = set[tuple[int, int]]  # positions of an expected finding and of a flagged one that mean the same
Matcher = Callable[[Sequence[Expected], Sequence[Finding]], Pairs | None]  # None where it cannot tell


@dataclass(frozen=True, slots=True)
class Outcome:
    case: Case
    report: Report
    flagged: tuple[Finding, ...]
    matched: tuple[Finding, ...] | None  # None where the labels could not be matched
    false_alarms: tuple[Finding, ...]
    fixes: tuple[Fixes, ...] = ()


def outcome_of(case: Case, report: Report, matcher: Matcher) -> Outcome:
    flagged = tuple(finding for finding in report.findings if finding.outstanding and finding.severity != "low")
    if not case.expected:
        alarms = tuple(finding for finding in flagged if case.tested is None or _fits(case.tested, finding))
        return Outcome(case, report, flagged, (), () if case.expected is None else alarms)
    pairs = matcher(case.expected, flagged)
    matched = None if pairs is None else tuple(flagged[position] for position in _one_to_one(pairs))
    return Outcome(case, report, flagged, matched, ())


def by_labels(expected: Sequence[Expected], flagged: Sequence[Finding]) -> Pairs | None:
    """By file and CWE for code, and by kind and subject for a log."""
    if not all(label.file or label.subject for label in expected):
        return None
    return {(e, f) for e, label in enumerate(expected) for f, finding in enumerate(flagged) if _fits(label, finding)}


def _fits(label: Expected, finding: Finding) -> bool:
    if label.file:
        at_file = finding.created_by.path in (label.file, label.or_file or label.file)
        return at_file and bool(set(label.cwe) & set(finding.cwe))
    quotes = (evidence.quote for evidence in (finding.created_by, *finding.related))
    said = "\n".join([finding.subject, finding.action, *quotes]).lower()
    spellings = (label.subject,) if isinstance(label.subject, str) else label.subject
    return finding.kind == label.kind and any(spelling.lower() in said for spelling in spellings)


def _one_to_one(pairs: Pairs) -> list[int]:
    """The findings in a largest matching, by augmenting paths."""
    owner: dict[int, int] = {}

    def place(label: int, tried: set[int]) -> bool:
        for finding in sorted(f for e, f in pairs if e == label):
            if finding not in tried:
                tried.add(finding)
                if finding not in owner or place(owner[finding], tried):
                    owner[finding] = label
                    return True
        return False

    for label in sorted({e for e, _ in pairs}):
        place(label, set())
    return sorted(owner)
