"""What one rule says of one place where it opens."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from loose_ends.core.finding import Evidence, Finding, State, fingerprint_of
from loose_ends.core.rule import Rule
from loose_ends.rules.code.captures import plain
from loose_ends.rules.code.facts import Facts
from loose_ends.rules.code.match import Match

_PLACEHOLDER = re.compile(r"\$([A-Z][A-Z0-9_]*)")
_CAPTURE_CHARACTERS = 80


@dataclass(frozen=True, slots=True)
class Obligation:
    rule: Rule
    opening: Match
    reasons: Mapping[str, Match]  # what showed the rule's `if`
    fulfilled_by: Match | None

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
    return Obligation(rule, opening, reasons, facts.first(rule.fulfilled, opening, rule.same))


def anchor_of(opening: Match, rule: Rule, facts: Facts) -> str:
    parts = [facts.functions.label(opening), *(plain(opening.capture(name) or "") for name in rule.same)]
    return " ".join(filter(None, parts)) or plain(opening.capture("NAME") or fingerprint_of(opening.line))


def finding_of(obligation: Obligation, facts: Facts) -> Finding:
    rule, opening, fulfilled_by = obligation.rule, obligation.opening, obligation.fulfilled_by
    sure = None if fulfilled_by else facts.first(rule.sure, opening, rule.same)
    lead = not fulfilled_by and bool((rule.sure and not sure) or facts.first(rule.unsure, opening, rule.same))
    state: State = "fulfilled" if fulfilled_by else "unverified" if rule.unverifiable else "open"
    side: Literal["old", "new"] = "old" if opening.pattern.removed else "new"
    created_by = _evidence(opening, side)
    related = dict.fromkeys(_evidence(reason, side) for reason in (*obligation.reasons.values(), *filter(None, [sure])))
    label = facts.functions.label(opening) or opening.source.path

    def filled(template: str) -> str:
        return _PLACEHOLDER.sub(lambda name: label if name[1] == "FUNCTION" else _shown(opening, name), template)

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
        cwe=rule.cwe,
        fulfilled_by=_evidence(fulfilled_by.shown or fulfilled_by, "new") if fulfilled_by else None,
        related=tuple(evidence for evidence in related if evidence != created_by),
        lead=lead,
    )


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


def _evidence(match: Match, side: Literal["old", "new"]) -> Evidence:
    path = match.source.path
    return Evidence(match.line, path, match.line_number, side) if path else Evidence(match.line)
