"""What a verdict does to an item. The model proposes; nothing closes without evidence that code has checked."""

from collections.abc import Iterable
from dataclasses import replace

from loose_ends.core.finding import OTHER_RULE, SEVERITY_RANK, Evidence, Finder, Finding, State
from loose_ends.core.limits import CWES_PER_FINDING
from loose_ends.core.settings import Config
from loose_ends.guard.blocks import one_line
from loose_ends.guard.citations import evidence_of
from loose_ends.guard.docket import Item
from loose_ends.guard.fulfilment import fulfilment_of
from loose_ends.guard.replies import Verdict
from loose_ends.guard.severity import argued
from loose_ends.guard.sources import Sources

_MOST_RELATED = 4
_ABOUT_THE_DIFF = "change-claim"  # the one claim that the diff's silence contradicts


def ruled(item: Item, verdict: Verdict | None, sources: Sources, config: Config) -> Finding | None:
    """The item's finding, or None where nothing is owed."""
    if verdict is None:
        return unchanged(item)
    proof = None
    if verdict.state == "fulfilled" and verdict.fulfilled_by:
        proof = fulfilment_of(verdict.fulfilled_by, item.finding, sources, config)
    if item.by_rule:
        return _rule_finding(item, item.by_rule, verdict, proof, sources, config)
    if proof:
        return replace(item.finding, state="fulfilled", fulfilled_by=proof, argument=_reason(verdict))
    if item.earlier:
        return _earlier_finding(item, item.earlier, verdict, sources, config)
    if verdict.state == "not_owed":
        return None
    finding = _owed(item.finding, verdict, sources, config)
    return finding if finding.kind != "claim" or _is_contradicted(finding, item.topic, sources) else None


def unchanged(item: Item) -> Finding | None:
    """The item as it stands without a new verdict, and without any candidate that was never verified."""
    rule, earlier = item.by_rule, item.earlier
    if rule is None or earlier is None:
        return rule or earlier
    if not rule.outstanding and not _was_overruled(rule, earlier):
        return replace(rule, found_by=_finders(earlier))
    cleared = earlier.fulfilled_by is not None and earlier.argument is not None
    return _as_earlier(rule, earlier) if cleared or (earlier.outstanding and "guard" in earlier.found_by) else rule


def _rule_finding(
    item: Item, rule: Finding, verdict: Verdict, proof: Evidence | None, sources: Sources, config: Config
) -> Finding | None:
    owed = verdict.state in ("open", "unverified")
    own = item.guards_own
    if not rule.outstanding:
        if owed and item.earlier and _was_overruled(rule, item.earlier):
            return _as_earlier(rule, item.earlier)
        if owed and own:
            return _overruled(rule, own, verdict, sources, config)
        return replace(rule, found_by=("rule", "guard")) if own else rule
    both = _joined(rule, own) if own else rule
    if proof:
        state: State = "unverified" if rule.rule in config.required else "fulfilled"
        return replace(both, state=state, fulfilled_by=proof, argument=f"Cleared by the guard: {_reason(verdict)}")
    if not owed:
        return unchanged(item)
    if not (own or rule.lead):
        return rule
    if item.earlier and item.earlier.outstanding and "guard" in item.earlier.found_by:
        return _as_earlier(rule, item.earlier)
    judged = _owed(replace(both, found_by=("rule", "guard")), verdict, sources, config)
    severity = max(rule.severity, judged.severity, key=SEVERITY_RANK.__getitem__)
    return replace(judged, state=rule.state, severity=severity, lead=rule.lead and severity == "low")


def _joined(rule: Finding, own: Finding) -> Finding:
    related = _distinct([*rule.related, own.created_by], rule.created_by)
    return replace(rule, found_by=("rule", "guard"), cwe=_cwes(rule, own), related=related)


def _overruled(rule: Finding, own: Finding, verdict: Verdict, sources: Sources, config: Config) -> Finding:
    """The protection that the rule saw is there, and does not work."""
    reopened = replace(
        rule,
        found_by=("rule", "guard"),
        action=own.action,
        risk=own.risk,
        cwe=_cwes(own, rule),
        fulfilled_by=None,
        related=tuple(filter(None, [rule.fulfilled_by])),
        lead=False,
    )
    judged = _owed(reopened, verdict, sources, config)
    return rule if judged.severity == "low" else judged


def _earlier_finding(
    item: Item, earlier: Finding, verdict: Verdict, sources: Sources, config: Config
) -> Finding | None:
    """It keeps its wording and severity: a second opinion on the same thing is only noise."""
    if verdict.state == "not_owed" and item.origin_gone:
        return None
    if item.origin_gone and item.by_guard:
        earlier = replace(earlier, created_by=item.by_guard.created_by, fingerprint=item.by_guard.fingerprint)
    if earlier.outstanding or verdict.state in ("fulfilled", "not_owed"):
        return earlier
    return _owed(replace(earlier, fulfilled_by=None), verdict, sources, config)


def _owed(finding: Finding, verdict: Verdict, sources: Sources, config: Config) -> Finding:
    case = argued(verdict, sources)
    cited = [case.entry_point, *(evidence_of(citation, sources) for citation in verdict.evidence)]
    is_prose = any(rule.prose and rule.id == finding.rule for rule in config.rules)
    severity = finding.severity if is_prose else case.severity
    # A required rule blocks at any severity, which a passing remark of the guard's does not deserve.
    slight = severity == "low" and not is_prose and "rule" not in finding.found_by and finding.rule in config.required
    unproved = verdict.state == "fulfilled"
    return replace(
        finding,
        state="unverified" if verdict.state == "unverified" else "open",
        severity="medium" if unproved and not is_prose else severity,
        rule=OTHER_RULE if slight else finding.rule,
        action=one_line(verdict.action) if verdict.action and "rule" not in finding.found_by else finding.action,
        argument="The guard thought this done, but could not show it in code or a command."
        if unproved
        else case.argument,
        related=_distinct([*finding.related, *cited], finding.created_by),
    )


def _is_contradicted(claim: Finding, topic: str, sources: Sources) -> bool:
    """Silence contradicts a claim only in a whole log, or in the diff."""
    change = sources.change
    whole_log = bool(change.logs) and not any(log.partial for log in change.logs)
    quoted = any(evidence.path or evidence.step is not None for evidence in claim.related)
    return quoted or whole_log or (topic == _ABOUT_THE_DIFF and bool(change.files))


def _was_overruled(rule: Finding, earlier: Finding) -> bool:
    """`_overruled` keeps the protection that did not work as the first related evidence."""
    if not (earlier.outstanding and earlier.related and rule.fulfilled_by):
        return False
    return "guard" in earlier.found_by and _place(earlier.related[0]) == _place(rule.fulfilled_by)


def _as_earlier(rule: Finding, earlier: Finding) -> Finding:
    placed = replace(earlier, created_by=rule.created_by, anchor=rule.anchor, fingerprint=rule.fingerprint)
    return replace(placed, found_by=_finders(earlier))


def _finders(earlier: Finding) -> tuple[Finder, ...]:
    return ("rule", "guard") if "guard" in earlier.found_by else ("rule",)


def _cwes(first: Finding, second: Finding) -> tuple[int, ...]:
    return tuple(dict.fromkeys([*first.cwe[:1], *second.cwe[:1], *first.cwe, *second.cwe]))[:CWES_PER_FINDING]


def _distinct(cited: Iterable[Evidence | None], origin: Evidence) -> tuple[Evidence, ...]:
    by_place = {_place(origin): origin}
    for evidence in filter(None, cited):
        by_place.setdefault(_place(evidence), evidence)
    return tuple(by_place.values())[1 : _MOST_RELATED + 1]


def _place(evidence: Evidence) -> tuple[object, ...]:
    """One step can be quoted twice, for its command and for its output."""
    return (evidence.path, evidence.line) if evidence.path else (evidence.log, evidence.step, evidence.quote.strip())


def _reason(verdict: Verdict) -> str:
    return one_line(verdict.reasoning).strip() or "it quoted what fulfils this."
