"""From a ledger and people's decisions to a verdict."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from loose_ends.core.coverage import Coverage
from loose_ends.core.finding import SEVERITY_RANK, Decision, Finding, State, Verb
from loose_ends.core.ledger import Ledger, Reader
from loose_ends.core.settings import Config, Settings
from loose_ends.core.tuning import tune

Verdict = Literal["pass", "fail", "incomplete"]
Conclusion = Literal["success", "failure", "action_required", "neutral", "skipped"]

_DECIDED: dict[Verb, State] = {"waive": "waived", "defer": "deferred", "confirm": "fulfilled"}
_STATE_ORDER: tuple[State, ...] = ("open", "unverified", "deferred", "waived", "fulfilled")


@dataclass(frozen=True, slots=True)
class Report:
    """What every rendering shows. Findings are in the order in which a person should read them."""

    verdict: Verdict
    conclusion: Conclusion
    findings: tuple[Finding, ...]
    coverage: Coverage
    settings: Settings
    base: str | None = None
    head: str | None = None
    accepted: Decision | None = None  # a person let this commit through although the review is incomplete
    read_by: Reader = "rules"


def settle(ledger: Ledger, config: Config, decisions: Sequence[Decision] = ()) -> Report:
    """`decisions` are oldest first; the latest that covers a finding counts."""
    settings = config.settings
    tuned = (finding for found in ledger.findings if (finding := tune(found, config)))
    decided = (_decide(finding, decisions) for finding in tuned)
    findings = tuple(sorted((replace(f, blocking=_blocks(f, settings)) for f in decided), key=_reading_order))
    accepted = None if ledger.coverage.complete else _acceptance(ledger, decisions)
    verdict, conclusion = _conclude(findings, ledger, config, accepted=accepted is not None)
    return Report(
        verdict, conclusion, findings, ledger.coverage, settings, ledger.base, ledger.head, accepted, ledger.read_by
    )


def decision_on(finding: Finding, verb: Verb, *, by: str, reason: str, at: str) -> Decision:
    """A decision bound to the code that the finding covers now."""
    return Decision(verb, by, reason, at, finding.id, finding.identity, finding.fingerprint)


def _decide(finding: Finding, decisions: Sequence[Decision]) -> Finding:
    if not finding.outstanding:
        return finding
    latest = next((decision for decision in reversed(decisions) if _covers(decision, finding)), None)
    if latest is None:
        return finding
    return replace(finding, state=_DECIDED.get(latest.verb, finding.state), decision=latest)


def _covers(decision: Decision, finding: Finding) -> bool:
    # The identity carries a decision into another pull request, where no earlier review hands the id on.
    same_thing = decision.finding == finding.id or decision.identity == finding.identity
    return same_thing and decision.fingerprint == finding.fingerprint


def _acceptance(ledger: Ledger, decisions: Sequence[Decision]) -> Decision | None:
    return next((d for d in reversed(decisions) if d.verb == "accept" and d.head == ledger.head), None)


def _blocks(finding: Finding, settings: Settings) -> bool:
    if not finding.outstanding or finding.shadow:
        return False
    if finding.required and not finding.lead:
        return True
    return (
        settings.mode == "enforce"
        and finding.kind in settings.block
        and SEVERITY_RANK[finding.severity] >= SEVERITY_RANK[settings.fail_on]
    )


def _conclude(
    findings: Sequence[Finding], ledger: Ledger, config: Config, *, accepted: bool
) -> tuple[Verdict, Conclusion]:
    settings, coverage = config.settings, ledger.coverage
    blocking = {finding.state for finding in findings if finding.blocking}
    if blocking:
        return "fail", "failure" if "open" in blocking else "action_required"
    if not coverage.complete:
        lenient = settings.on_incomplete == "warn" or settings.mode != "enforce"
        # A repository's leniency does not extend to a rule that its owner requires.
        insisted = coverage.has("required-rule")
        return "incomplete", "neutral" if accepted or (lenient and not insisted) else "action_required"
    if settings.review == "agents" and coverage.agent is None and not findings:
        return "pass", "skipped"
    owed = any(finding.owed and finding.severity != "low" and not finding.shadow for finding in findings)
    # Only a model's reading earns an all-clear.
    return "pass", "neutral" if owed or ledger.read_by == "rules" or settings.mode == "shadow" else "success"


def _reading_order(finding: Finding) -> tuple[bool, bool, int, int, str, int, str]:
    origin = finding.created_by
    return (
        not finding.blocking,
        not finding.outstanding,
        -SEVERITY_RANK[finding.severity],
        _STATE_ORDER.index(finding.state),
        origin.path or origin.log or "",
        origin.line or origin.step or 0,
        finding.id,
    )
