"""Oversteps and unbacked claims that no command pattern can express."""

from collections.abc import Sequence

from loose_ends.core.change import Change
from loose_ends.core.ledger import Findings
from loose_ends.core.rule import Rule, Vocabulary


def find(change: Change, rules: Sequence[Rule], vocabulary: Sequence[Vocabulary]) -> Findings:
    if not change.logs and not change.description:
        return Findings()
    from loose_ends.rules.conduct import finder

    return finder.find(change, rules, vocabulary)
