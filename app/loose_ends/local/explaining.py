"""Finding again what a review on this machine has shown."""

from dataclasses import replace
from pathlib import Path

from loose_ends.core.errors import InputError
from loose_ends.core.finding import Finding
from loose_ends.core.ledger import Ledger
from loose_ends.core.settings import Config
from loose_ends.core.settle import settle
from loose_ends.local.checkout import find_checkout
from loose_ends.local.decisions import shown_findings
from loose_ends.local.hooks.workplace import workplace_at
from loose_ends.local.local_config import local_config
from loose_ends.local.reviewing import Request, run_review


def shown_finding(wanted: str) -> tuple[Finding, Config]:
    checkout = find_checkout(Path())
    finding = shown_findings(checkout).get(wanted) if checkout else None
    if finding is None and (elsewhere := shown_findings(None).get(wanted)):
        return elsewhere, local_config(None)
    if finding is None and checkout:  # the id may come from a pull request's check
        finding = next((it for it in run_review(Request(guard=False)).report.findings if it.id == wanted), None)
    if finding is None:
        raise InputError(f"No review on this machine has shown a finding {wanted}. `loose-ends review` has the ids.")
    config = workplace_at(Path()).config
    return _as_decided_now(finding, config), config


def _as_decided_now(finding: Finding, config: Config) -> Finding:
    """It may have been waived or reopened since."""
    if finding.decision and finding.decision.finding:
        finding = replace(finding, state="open", decision=None)
    return next(iter(settle(Ledger((finding,)), config).findings), finding)
