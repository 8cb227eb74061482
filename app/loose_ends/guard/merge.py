"""From verdicts to findings, one for each thing. Nothing closes or blocks without evidence that code has checked."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from loose_ends.core.finding import OTHER_RULE, SEVERITY_RANK, Evidence, Finder, Finding, Severity, State
from loose_ends.core.frozen import frozen
from loose_ends.core.lessons import lessons_like
from loose_ends.core.limits import CWES_PER_FINDING
from loose_ends.core.settings import Config
from loose_ends.guard.evidence import evidence_of, fulfilment_of
from loose_ends.guard.items import Item
from loose_ends.guard.prompt import one_line
from loose_ends.guard.schemas import Harm, TaughtVerdict, Verdict
from loose_ends.guard.sources import Sources

_MOST_RELATED = 4
_MOST_LOOKED_IN = 20
_ABOUT_THE_DIFF = "conduct/false-change"  # the one claim that the diff's silence contradicts


@frozen
class Judged:
    verdict: Verdict
    same_as: Item | None  # the item that the model says this one repeats


def merge(
    items: Sequence[Item], judged: Mapping[Item, Judged], sources: Sources, config: Config
) -> dict[Item, Finding]:
    """The finding of each item that is left. One that repeats another is folded into it, with its argument."""
    verdicts = {item: _kept_in_sight(item, _whole_verdict(item, judged), config) for item in judged}
    remaining = list(items)

    def fold(repeat: Item, kept: Item) -> None:
        if kept in remaining and repeat in remaining and repeat.is_new:  # what was known is never folded away
            kept.by_guard = kept.by_guard or repeat.by_guard
            if both := [verdicts[it] for it in (kept, repeat) if it in verdicts]:
                verdicts[kept] = max(both, key=_weight)
            remaining.remove(repeat)

    for item in judged:
        if other := _repeated(item, judged):
            fold(*((item, other) if item.is_new else (other, item)))
    dismissed = [item for item, verdict in verdicts.items() if not _weight(verdict)[0]]
    for repeat, kept in list(_only_pairs([it for it in remaining if it.finding.outstanding and it not in dismissed])):
        fold(repeat, kept)
    findings = {item: _finding(item, verdicts.get(item), sources, config) for item in remaining}
    taught = {item: _with_lesson(item, it, verdicts.get(item), config) for item, it in findings.items() if it}
    return {item: replace(it, looked_in=_looked_in(item)) for item, it in taught.items()}


def _looked_in(item: Item) -> tuple[str, ...]:
    return tuple(item.looked_in[:_MOST_LOOKED_IN]) or (item.earlier.looked_in if item.earlier else ())


def _cited_lesson(finding: Finding, verdict: Verdict, config: Config) -> int | None:
    told = [lesson.id for lesson in lessons_like(finding, config)]
    return verdict.lesson if isinstance(verdict, TaughtVerdict) and verdict.lesson in told else None


def _kept_in_sight(item: Item, verdict: Verdict, config: Config) -> Verdict:
    """A lesson folds a finding where people can see it. It never makes one vanish."""
    if verdict.state == "not_owed" and item.is_new and _cited_lesson(item.finding, verdict, config):
        return verdict.model_copy(update={"state": "open"})
    return verdict


def _with_lesson(item: Item, finding: Finding, verdict: Verdict | None, config: Config) -> Finding:
    """A citation lasts as long as the code that the guard judged."""
    if verdict:
        return replace(finding, cited_lesson=_cited_lesson(finding, verdict, config))
    same_code = item.earlier and item.earlier.fingerprint == finding.fingerprint
    return replace(finding, cited_lesson=item.earlier.cited_lesson if item.earlier and same_code else None)


def _repeated(item: Item, judged: Mapping[Item, Judged]) -> Item | None:
    other = judged[item].same_as
    return other if other and other is not item and other.finding.kind == item.finding.kind else None


def _whole_verdict(item: Item, judged: Mapping[Item, Judged]) -> Verdict:
    """A verdict that points to another takes its explanation from there, where the case is made in full."""
    verdict, seen = judged[item].verdict, {item}
    while (other := _repeated(item, judged)) in judged and other is not None and other not in seen:
        fuller = judged[other].verdict
        if fuller.state == verdict.state:
            verdict = verdict.model_copy(update={"explanation": fuller.explanation or verdict.explanation})
        item = other
        seen.add(other)
    return verdict


def _weight(verdict: Verdict) -> tuple[bool, int, bool]:
    argues = bool(verdict.harm or verdict.stays_live)
    return verdict.state in ("open", "unverified"), SEVERITY_RANK[verdict.severity], argues


def _finding(item: Item, verdict: Verdict | None, sources: Sources, config: Config) -> Finding | None:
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
    return finding if finding.kind != "claim" or _is_contradicted(finding, sources) else None


def unchanged(item: Item) -> Finding | None:
    """The item as it stands without a new verdict, and without any candidate that was never verified."""
    rule, earlier = item.by_rule, item.earlier
    if rule is None or earlier is None:
        return rule or earlier
    if not rule.outstanding and not _was_overruled(rule, earlier):
        return replace(rule, found_by=_finders(earlier))
    cleared = earlier.fulfilled_by is not None and earlier.argument is not None
    if cleared or (earlier.outstanding and "guard" in earlier.found_by):
        return _as_earlier(rule, earlier)
    return replace(rule, doubt=earlier.doubt) if earlier.fingerprint == rule.fingerprint else rule


def _rule_finding(
    item: Item, rule: Finding, verdict: Verdict, proof: Evidence | None, sources: Sources, config: Config
) -> Finding | None:
    owed = verdict.state in ("open", "unverified")
    own = item.guards_own
    if not rule.outstanding:
        if owed and item.earlier and _was_overruled(rule, item.earlier):
            return _as_earlier(rule, item.earlier)
        if owed:
            return _overruled(
                rule, own or replace(rule, action=one_line(verdict.action or rule.action)), verdict, sources, config
            )
        return replace(rule, found_by=("rule", "guard")) if own else rule
    both = _joined(rule, own) if own else rule
    if proof:
        state: State = "unverified" if rule.rule in config.required else "fulfilled"
        return replace(both, state=state, fulfilled_by=proof, argument=f"Cleared by the guard: {_reason(verdict)}")
    if not owed:
        standing = unchanged(item) or rule
        return (
            replace(standing, doubt=one_line(verdict.explanation).strip() or None) if standing.outstanding else standing
        )
    if not (own or rule.lead):
        return rule
    if item.earlier and item.earlier.outstanding and "guard" in item.earlier.found_by:
        return replace(_as_earlier(rule, item.earlier), doubt=None)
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
    case = _argued(verdict, sources)
    cited = [case.entry_point, *(evidence_of(citation, sources) for citation in verdict.evidence)]
    is_prose = any(rule.is_house_rule and rule.id == finding.rule for rule in config.rules)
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


def _is_contradicted(claim: Finding, sources: Sources) -> bool:
    """Silence contradicts a claim only in a whole log, or in the diff."""
    change = sources.change
    whole_log = bool(change.logs) and not any(log.partial for log in change.logs)
    quoted = any(evidence.path or evidence.step is not None for evidence in claim.related)
    return quoted or whole_log or (claim.rule == _ABOUT_THE_DIFF and bool(change.files))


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
    return one_line(verdict.explanation).strip() or "it quoted what fulfils this."


def _only_pairs(owed: Sequence[Item]) -> Iterator[tuple[Item, Item]]:
    """A rule points to where a token is issued and the guard to where it is accepted, and no third is in question."""
    for item in (it for it in owed if it.is_new):
        alike = [other for other in owed if other is not item and _alike(other, item)]
        if len(alike) == 1 and alike[0].by_rule and not alike[0].by_guard:
            yield item, alike[0]


def _alike(known: Item, new: Item) -> bool:
    one, other = known.finding, new.finding
    here, there = one.created_by, other.created_by
    if one.kind != other.kind or (here.path, here.log, here.step) != (there.path, there.log, there.step):
        return False
    return bool(set(other.cwe[:1]) & set(one.cwe)) or one.rule == other.rule


@frozen
class _Argued:
    severity: Severity
    argument: str | None
    entry_point: Evidence | None = None


def _argued(verdict: Verdict, sources: Sources) -> _Argued:
    """Without an argument that holds, a finding is not high."""
    explanation = one_line(verdict.explanation).strip() or None
    if verdict.severity != "high":
        return _Argued(verdict.severity, explanation)
    harm, live = verdict.harm, verdict.stays_live
    if harm and _passes_the_tests(harm) and (entry := evidence_of(harm.entry_point, sources)) and _is_way_in(entry):
        place = f"{entry.path}:{entry.line}" if entry.path else f"step {entry.step}"
        text = f"{_clause(harm.actor)} can {_clause(harm.can)}, through {place}. New: {_clause(harm.why_new)}."
        return _Argued("high", text[0].upper() + text[1:], entry)
    if live and live.name.strip() and live.why_no_end.strip():
        return _Argued("high", f"This {live.what} stays live: {_clause(live.name)}. {_clause(live.why_no_end)}.")
    return _Argued("medium", explanation)


def _passes_the_tests(harm: Harm) -> bool:
    return not harm.failed_tests and all(text.strip() for text in (harm.actor, harm.can, harm.why_new))


def _is_way_in(evidence: Evidence) -> bool:
    return evidence.side == "new" or evidence.step is not None


def _clause(text: str) -> str:
    return one_line(text).strip().removesuffix(".")
