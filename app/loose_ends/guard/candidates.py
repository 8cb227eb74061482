"""From the model's candidates to findings with a checked origin."""

from dataclasses import replace

from loose_ends.core.finding import Evidence, Finding, fingerprint_of
from loose_ends.core.limits import CWES_PER_FINDING
from loose_ends.core.settings import Config
from loose_ends.guard.blocks import one_line
from loose_ends.guard.catalogue import prose_rules, rule_for
from loose_ends.guard.citations import origin_of
from loose_ends.guard.outline import definition_at
from loose_ends.guard.replies import Candidate
from loose_ends.guard.sources import Sources


def finding_from(candidate: Candidate, sources: Sources, config: Config) -> Finding | None:
    """None where its origin is not in this change."""
    origin = origin_of(candidate.origin, candidate.kind, sources)
    if origin is None:
        return None
    prose = next((rule for rule in prose_rules(config, [origin.path or ""]) if rule.id == candidate.rule), None)
    cwe = tuple(dict.fromkeys(number for number in candidate.cwe if number > 0))[:CWES_PER_FINDING]
    finding = Finding(
        kind=prose.kind if prose else candidate.kind,
        state="open",
        severity=prose.severity if prose else "medium",
        rule=prose.id if prose else rule_for(candidate, origin, config),
        found_by=("guard",),
        subject=one_line(candidate.subject),
        action=one_line(candidate.action),
        risk=one_line(candidate.risk),
        created_by=origin,
        anchor=_anchor(candidate, origin, sources),
        fingerprint="",
        cwe=prose.cwe if prose else cwe,
    )
    return placed_at(finding, origin, sources)


def placed_at(finding: Finding, origin: Evidence, sources: Sources) -> Finding:
    """The finding with this origin, and the fingerprint of the function or command there."""
    covered = origin.quote
    if step := sources.step(origin):
        covered = step.raw.command or step.raw.arguments
    elif origin.path and (definition := definition_of(origin, sources)):
        lines = sources.raw(origin.path, origin.side or "new")
        covered = "\n".join(lines[number] for number in definition[1])
    return replace(finding, created_by=origin, fingerprint=fingerprint_of(covered))


def definition_of(origin: Evidence, sources: Sources) -> tuple[str, range] | None:
    return definition_at(sources.raw(origin.path or "", origin.side or "new"), origin.line or 0)


def _anchor(candidate: Candidate, origin: Evidence, sources: Sources) -> str:
    """In code it avoids the model's wording, which differs from run to run."""
    if origin.path is None:
        return candidate.subject.lower()
    definition = definition_of(origin, sources)
    symbol = definition[0] if definition else fingerprint_of(origin.quote)
    return f"{symbol}:{candidate.cwe[0] if candidate.cwe else candidate.topic}"
