"""`loose-ends fix` in a checkout, from the findings' ids to the patch."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from loose_ends import engine
from loose_ends.core.errors import InputError
from loose_ends.core.finding import Finding
from loose_ends.core.fix import Fix, Fixes, Patch, why_no_patch
from loose_ends.core.ledger import Ledger
from loose_ends.core.settle import settle
from loose_ends.guard import guard_from_environment
from loose_ends.local.checkout import find_base, require_checkout
from loose_ends.local.checkout_change import checkout_change
from loose_ends.local.decisions import shown_findings
from loose_ends.local.local_config import checkout_config
from loose_ends.local.progress import showing_progress
from loose_ends.local.snapshot import apply_patch


def run_fix(ids: Sequence[str], *, base: str | None, model: str | None, apply: bool) -> Fixes:
    checkout = require_checkout(Path())
    shown = shown_findings(checkout)
    if all(each in shown and shown[each].created_by.path is None for each in ids):  # no model is needed to say so
        return Fixes(tuple(Fix(shown[each], "none", why_no_patch(shown[each]) or "") for each in ids), Patch())
    start = find_base(checkout, base)
    config = checkout_config(checkout, start)
    if config.settings.guard == "off":
        raise InputError("A fix is written by the guard model, and the settings say `guard: off`.")
    if (chosen := guard_from_environment(model)) is None:
        raise InputError("A fix is written by the guard model. Give --guard, or set LOOSE_ENDS_GUARD_MODEL.")
    with checkout_change(checkout, start, config) as change, showing_progress(chosen) as guard:
        assert guard is not None
        ledger = engine.review(change, config, guard=guard)  # the last review's answers are in the cache
        known = {finding.id for finding in ledger.findings}
        # A model does not always find a thing again, as when the review that showed it had a log to read.
        if earlier := tuple(shown[each] for each in ids if each in shown and each not in known):
            previous = replace(ledger, findings=(*ledger.findings, *earlier))
            ledger = engine.review(change, config, guard=guard, previous=previous)
        findings = {it.id: it for it in (*earlier, *settle(ledger, config).findings)}
        failure = next((gap.message for gap in ledger.coverage.gaps if gap.kind == "guard-failed"), None)
        if failure:
            raise Incomplete(failure)
        fixes = engine.fix(change, config, ledger, [_named(each, findings, ledger) for each in ids], guard=guard)
    if apply and fixes.patch.data:
        apply_patch(checkout.top, fixes.patch.data)
    return replace(fixes, uses=(*filter(None, [ledger.coverage.guard]), *fixes.uses))


class Incomplete(Exception):
    """The review that a fix starts from did not finish."""


def _named(wanted: str, findings: dict[str, Finding], ledger: Ledger) -> Finding:
    finding = findings.get(wanted)
    if finding is None or (finding.created_by.path and all(it.id != wanted for it in ledger.findings)):
        raise InputError(f"This change has no finding {wanted}. `loose-ends review` has the ids; give the same --base.")
    return finding
