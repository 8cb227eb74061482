"""From a ledger and people's decisions to a verdict."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Literal

from loose_ends.core.coverage import Coverage
from loose_ends.core.decisions import Target, covers, holds, is_about
from loose_ends.core.finding import SEVERITY_RANK, Decision, Finding, State, Verb
from loose_ends.core.frozen import frozen
from loose_ends.core.ledger import Ledger, Reader
from loose_ends.core.lessons import folding_lesson
from loose_ends.core.settings import Config, Settings
from loose_ends.core.tuning import tune

Verdict = Literal["pass", "fail", "incomplete"]
Conclusion = Literal["success", "failure", "action_required", "neutral", "skipped"]

_DECIDED: dict[Verb, State] = {"waive": "waived", "wrong": "waived", "defer": "deferred", "confirm": "fulfilled"}
_STATE_ORDER: tuple[State, ...] = ("open", "unverified", "deferred", "waived", "fulfilled")


@frozen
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
    proposals: tuple[Decision, ...] = ()  # the author's, which wait for a click
    target: Target | None = None
    # For the heading of a page that is sent on.
    repository: str | None = None
    at: datetime | None = None


def settle(ledger: Ledger, config: Config, decisions: Sequence[Decision] = (), target: Target | None = None) -> Report:
    """`decisions` are oldest first; the latest that covers a finding counts. Without a `target` they all hold."""
    settings, decisions = config.settings, (*config.decisions, *decisions)
    tuned = (finding for found in ledger.findings if (finding := tune(found, config)))
    histories = [(finding, _history(finding, decisions, target, settings)) for finding in tuned]
    decided = (_fold(_decide(finding, history), config) for finding, history in histories)
    findings = tuple(sorted((replace(f, blocking=_blocks(f, settings)) for f in decided), key=_reading_order))
    acceptances = _acceptances(ledger, decisions, target, settings)
    accepted = next((each for each in reversed(acceptances) if not each.proposed), None)
    standing = ([each for each in history if covers(each, finding)] for finding, history in histories)
    proposals = tuple(made[-1] for made in (*standing, acceptances) if made and made[-1].proposed)
    verdict, conclusion = _conclude(findings, ledger, config, accepted=accepted is not None)
    report = Report(verdict, conclusion, findings, ledger.coverage, settings, ledger.base, ledger.head)
    return replace(report, accepted=accepted, read_by=ledger.read_by, proposals=proposals, target=target)


def decision_on(finding: Finding, verb: Verb, *, by: str, reason: str, at: str) -> Decision:
    """A decision bound to the code that the finding covers now."""
    return Decision(verb, by, reason, at, finding.id, finding.identity, finding.fingerprint)


def _history(
    finding: Finding, decisions: Sequence[Decision], target: Target | None, settings: Settings
) -> list[Decision]:
    """What was decided about it and holds here, whatever its code then was."""
    about = (each for each in decisions if finding.outstanding and is_about(each, finding))
    return [each for each in about if holds(each, target, settings.waivers, required=finding.required)]


def _decide(finding: Finding, history: Sequence[Decision]) -> Finding:
    made = [each for each in history if not each.proposed]
    if latest := next((each for each in reversed(made) if covers(each, finding)), None):
        return replace(finding, state=_DECIDED.get(latest.verb, finding.state), decision=latest)
    return replace(finding, lapsed=made[-1]) if made and made[-1].verb in _DECIDED else finding


def _fold(finding: Finding, config: Config) -> Finding:
    """It stays open, among the minor ones. A person's word on this very finding, such as `reopen`, comes first."""
    lesson = folding_lesson(finding, config) if finding.outstanding and not finding.decision else None
    return replace(finding, severity="low", lesson=lesson) if lesson else finding


def _acceptances(
    ledger: Ledger, decisions: Sequence[Decision], target: Target | None, settings: Settings
) -> list[Decision]:
    if ledger.coverage.complete:
        return []
    of_head = (each for each in decisions if each.verb == "accept" and each.head == ledger.head)
    return [
        each for each in of_head if holds(each, target, settings.waivers, required=ledger.coverage.has("required-rule"))
    ]


def _blocks(finding: Finding, settings: Settings) -> bool:
    if not finding.outstanding or finding.shadow or finding.lesson:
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
