"""What one rule says of one place where it opens."""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

from loose_ends.core.finding import Evidence, Finding, State, fingerprint_of
from loose_ends.core.frozen import frozen
from loose_ends.core.rule import Rule
from loose_ends.rules.code.facts import Facts
from loose_ends.rules.code.matching.match import Match, Place, plain
from loose_ends.rules.code.proof import proof_of

_PLACEHOLDER = re.compile(r"\$([A-Z][A-Z0-9_]*)")
_CAPTURE_CHARACTERS = 80
_LABELS = {"handler": "Reached through", "request.input": "The value comes from"}


@frozen
class Obligation:
    rule: Rule
    opening: Match
    reasons: Mapping[str, Match]  # what showed the rule's `if`
    proof: Match | None

    @property
    def fulfilled_by(self) -> Match | None:
        return None if self.proof is None or self.proof.guess else self.proof

    @property
    def handler(self) -> Match | None:
        return self.reasons.get("handler")


class Judged(NamedTuple):
    finding: Finding
    handler: Match | None = None


def obligation_at(opening: Match, rule: Rule, facts: Facts) -> Obligation | None:
    reasons = facts.every(rule.when, opening, rule.same)
    if reasons is None or facts.first(rule.unless, opening, rule.same):
        return None
    return Obligation(rule, opening, reasons, proof_of(rule, opening, facts))


def anchor_of(opening: Match, rule: Rule, facts: Facts) -> str:
    parts = [facts.functions.label(opening), *(plain(opening.capture(name) or "") for name in rule.same)]
    return " ".join(filter(None, parts)) or plain(opening.capture("NAME") or fingerprint_of(opening.line))


def finding_of(obligation: Obligation, facts: Facts) -> Finding:
    rule, opening, fulfilled_by = obligation.rule, obligation.opening, obligation.fulfilled_by
    sure = None if fulfilled_by else facts.first(rule.sure, opening, rule.same)
    doubted = (rule.sure and not sure) or obligation.proof
    lead = not fulfilled_by and bool(doubted or facts.first(rule.unsure, opening, rule.same))
    state: State = "fulfilled" if fulfilled_by else "unverified" if rule.unverifiable else "open"
    side: Literal["old", "new"] = "old" if opening.pattern.removed else "new"
    created_by = _line(Place(opening.source, opening.head), side, None)
    label = facts.functions.label(opening) or opening.source.path

    def value_of(name: re.Match[str]) -> str:
        if name[1] == "ROUTE":
            return facts.requests.address(opening) or label
        return label if name[1] == "FUNCTION" else _shown(opening, name)

    def filled(template: str) -> str:
        return _PLACEHOLDER.sub(value_of, template)

    return Finding(
        kind=rule.kind,
        state=state,
        severity="low" if lead else rule.severity,
        rule=rule.id,
        found_by=("rule",),
        subject=filled(rule.subject) or label,
        action=filled(rule.action),
        risk=filled(rule.risk),
        created_by=created_by,
        anchor=anchor_of(opening, rule, facts),
        fingerprint=_fingerprint(opening, facts),
        cwe=(fulfilled_by and rule.proves) or rule.cwe,
        fulfilled_by=_evidence(fulfilled_by, "new") if fulfilled_by else None,
        related=_related(obligation, sure, side),
        lead=lead,
    )


def _related(obligation: Obligation, sure: Match | None, side: Literal["old", "new"]) -> tuple[Evidence, ...]:
    """One line for each place, saying why it is there."""
    rule, proof = obligation.rule, obligation.proof
    reasons = (*obligation.reasons.values(), *filter(None, [sure]))
    labels = {**_LABELS, **rule.labels}
    found = [_evidence(it, side, labels.get(it.fact, f"Shows {it.fact}")) for it in reasons]
    if proof and proof.guess:
        found.append(_evidence(proof, "new", "May fulfil it, but that could not be shown"))
    if proof and proof.applied:
        found.append(_line(proof.applied, "new", "The check is applied at"))
    lines = {(it.path, it.line): it for it in reversed(found)}
    lines.pop((obligation.opening.source.path, obligation.opening.line_number), None)
    return tuple(it for it in found if lines.get((it.path, it.line)) is it)


def _fingerprint(opening: Match, facts: Facts) -> str:
    source = opening.source
    start, end = facts.functions.home(source, opening.span) if source.outline.definitions else opening.span
    return fingerprint_of(opening.source.text[start:end])


def _shown(match: Match, placeholder: re.Match[str]) -> str:
    text = match.capture(placeholder[1])
    if text is None:
        return placeholder[0]
    # Half of a secret would get past redaction, so a long capture is left out and not cut.
    return plain(text) if len(text) <= _CAPTURE_CHARACTERS else "…"


def _evidence(match: Match, side: Literal["old", "new"], label: str | None = None) -> Evidence:
    shown = match.shown or match
    return _line(Place(shown.source, shown.head), side, label)


def _line(place: Place, side: Literal["old", "new"], label: str | None) -> Evidence:
    source, number = place.source, place.source.line_of(place.span.start)
    quote = source.text[slice(*source.line_span(number))]
    return Evidence(quote, source.path, number, side, label=label) if source.path else Evidence(quote, label=label)
