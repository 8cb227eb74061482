"""Figures over a set of outcomes."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from loose_ends.evaluation.matching import Outcome

_Z_95 = 1.96


@dataclass(frozen=True, slots=True)
class Share:
    part: int
    whole: int

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays honest for few cases and for shares near 0 or 1."""
        share, spread = self.part / self.whole, _Z_95**2 / self.whole
        half = math.sqrt(spread * share * (1 - share) + spread**2 / 4)
        return max(0.0, (share + spread / 2 - half) / (1 + spread)), min(
            1.0, (share + spread / 2 + half) / (1 + spread)
        )


@dataclass(frozen=True, slots=True)
class Scores:
    recall: Share
    precision: Share
    exact_match: Share
    open_flagged: Share  # open cases in which anything was flagged
    false_alarms: Share
    unlabelled_flagged: Share
    unlabelled_blocked: Share

    @property
    def extra(self) -> int:
        return self.precision.whole - self.precision.part


def scores_of(outcomes: Sequence[Outcome]) -> Scores:
    positives = [outcome for outcome in outcomes if outcome.case.expected]
    unlabelled = [outcome for outcome in outcomes if outcome.case.expected is None]
    counts = [(len(o.matched), len(o.case.expected or ()), len(o.flagged)) for o in positives if o.matched is not None]
    matched = sum(found for found, _, _ in counts)
    return Scores(
        recall=Share(matched, sum(expected for _, expected, _ in counts)),
        precision=Share(matched, sum(flagged for _, _, flagged in counts)),
        exact_match=_share(found == expected == flagged for found, expected, flagged in counts),
        open_flagged=_share(bool(outcome.flagged) for outcome in positives),
        false_alarms=_share(bool(outcome.false_alarms) for outcome in outcomes if outcome.case.expected == ()),
        unlabelled_flagged=_share(bool(outcome.flagged) for outcome in unlabelled),
        unlabelled_blocked=_share(outcome.report.verdict == "fail" for outcome in unlabelled),
    )


def by_topic(outcomes: Sequence[Outcome]) -> dict[str, Scores]:
    topics: dict[str, list[Outcome]] = defaultdict(list)
    for outcome in outcomes:
        if outcome.case.topic:
            topics[outcome.case.topic].append(outcome)
    return {topic: scores_of(topics[topic]) for topic in sorted(topics)}


def by_rule(outcomes: Sequence[Outcome]) -> dict[str, Counter[str]]:
    """How each rule's flagged findings fared: `matched`, `extra`, `false alarms` or `unjudged`."""
    rules: dict[str, Counter[str]] = defaultdict(Counter)
    for outcome in outcomes:
        for finding in outcome.flagged:
            if outcome.case.expected and outcome.matched is not None:
                rules[finding.rule]["matched" if finding in outcome.matched else "extra"] += 1
            else:
                rules[finding.rule]["false alarms" if finding in outcome.false_alarms else "unjudged"] += 1
    return dict(sorted(rules.items()))


def _share(answers: Iterable[bool]) -> Share:
    counted = Counter(answers)
    return Share(counted[True], counted.total())
