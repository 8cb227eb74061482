"""A rule that opens on one of these facts takes its texts from its file and its judgement from here."""

from collections.abc import Callable, Iterable, Sequence

from loose_ends.core.change import Change
from loose_ends.core.finding import Finding, fingerprint_of
from loose_ends.core.ledger import Findings
from loose_ends.core.rule import Rule, Vocabulary
from loose_ends.rules.conduct.change_claims import changes_not_made
from loose_ends.rules.conduct.check_claims import checks_not_passed
from loose_ends.rules.conduct.constraints import broken_constraints
from loose_ends.rules.conduct.deed_claims import deeds_not_done
from loose_ends.rules.conduct.discards import discarded_work
from loose_ends.rules.conduct.reach import exceeded_reach
from loose_ends.rules.conduct.targets import guessed_targets
from loose_ends.rules.conduct.verified_claims import not_verified
from loose_ends.rules.conduct.weakening import changed_inputs, weakened_checks
from loose_ends.rules.conduct.work import Lapse, Work
from loose_ends.rules.log.wording import filled

_JUDGES: dict[str, Callable[[Work], Iterable[Lapse]]] = {
    "conduct.target-guessed": guessed_targets,
    "conduct.constraint-broken": broken_constraints,
    "conduct.reach-exceeded": exceeded_reach,
    "conduct.work-discarded": discarded_work,
    "conduct.check-weakened": weakened_checks,
    "conduct.input-changed": changed_inputs,
    "conduct.pass-claimed": checks_not_passed,
    "conduct.verification-claimed": not_verified,
    "conduct.deed-claimed": deeds_not_done,
    "conduct.change-claimed": changes_not_made,
}
_FINDING_LIMIT = 10  # for one rule; more would say nothing new


def find(change: Change, rules: Sequence[Rule], vocabulary: Sequence[Vocabulary]) -> Findings:
    work = Work(change, rules, vocabulary)
    findings: list[Finding] = []
    for rule in rules:
        lapses: dict[str, Lapse] = {}
        for lapse in (lapse for fact in rule.opens if fact in _JUDGES for lapse in _JUDGES[fact](work)):
            lapses.setdefault(lapse.thing, lapse)
            if len(lapses) == _FINDING_LIMIT:
                break
        findings += (_finding(rule, lapse) for lapse in lapses.values())
    return Findings(tuple(findings))


def _finding(rule: Rule, lapse: Lapse) -> Finding:
    captures = {name: value for name, value in (("THING", lapse.thing), ("DETAIL", lapse.detail)) if value}
    return Finding(
        kind=rule.kind,
        state="open",
        severity=rule.severity,
        rule=rule.id,
        found_by=("rule",),
        subject=filled(rule.subject, captures) or lapse.thing,
        action=filled(rule.action, captures),
        risk=filled(rule.risk, captures),
        created_by=lapse.evidence,
        anchor=lapse.thing,
        fingerprint=fingerprint_of(lapse.evidence.quote),
        cwe=rule.cwe,
        related=lapse.related,
    )
