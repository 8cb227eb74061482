"""Trying a fix for each finding that matched a label."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from loose_ends import engine
from loose_ends.core.change import Change
from loose_ends.core.fix import Fixes, why_no_patch
from loose_ends.core.ledger import Ledger
from loose_ends.core.settings import Config
from loose_ends.evaluation.matching import Outcome
from loose_ends.evaluation.scores import Share
from loose_ends.guard import Guard


def fixes_for(outcome: Outcome, change: Change, config: Config, ledger: Ledger, guard: Guard) -> tuple[Fixes, ...]:
    """Each by itself, as on a pull request."""
    findings = (it for it in outcome.matched or () if change.repository and not why_no_patch(it))
    return tuple(engine.fix(change, config, ledger, [finding], guard=guard) for finding in findings)


def fixes_as_json(outcome: Outcome) -> list[dict[str, Any]]:
    return [
        {
            "finding": fix.finding.id,
            "outcome": fix.outcome,
            "message": fix.message,
            "attempts": fix.attempts,
            "fulfilled_by": fix.proof and asdict(fix.proof),
            "patch": None if tried.patch.quotes_secret else tried.patch.data.decode(errors="replace") or None,
        }
        for tried in outcome.fixes
        for fix in tried.fixes
    ]


def fixes_in_words(outcomes: Sequence[Outcome]) -> str:
    fixes = [fix for outcome in outcomes for tried in outcome.fixes for fix in tried.fixes]
    if not fixes:
        return "Fixes: no matched finding is one that a patch could fulfil."
    passed = [fix for fix in fixes if fix.outcome == "fixed"]
    low, high = Share(len(passed), len(fixes)).interval
    return (
        f"Fixes: {len(passed)} of {len(fixes)} passed the second review "
        f"({len(passed) / len(fixes):.0%}; 95% interval {low:.0%} to {high:.0%}), "
        f"{sum(fix.attempts == 1 for fix in passed)} at the first attempt. "
        f"Incomplete: {sum(fix.outcome == 'incomplete' for fix in fixes)}."
    )
