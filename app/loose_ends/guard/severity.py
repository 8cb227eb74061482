"""Severity is argued: without an argument that holds, a finding is not high."""

from dataclasses import dataclass

from loose_ends.core.finding import Evidence, Severity
from loose_ends.guard.blocks import one_line
from loose_ends.guard.citations import evidence_of
from loose_ends.guard.replies import Harm, Verdict
from loose_ends.guard.sources import Sources


@dataclass(frozen=True, slots=True)
class Argued:
    severity: Severity
    argument: str | None
    entry_point: Evidence | None = None


def argued(verdict: Verdict, sources: Sources) -> Argued:
    reasoning = one_line(verdict.reasoning).strip() or None
    if verdict.severity != "high":
        return Argued(verdict.severity, reasoning)
    harm, live = verdict.harm, verdict.stays_live
    if harm and _passes_the_tests(harm) and (entry := evidence_of(harm.entry_point, sources)) and _is_way_in(entry):
        place = f"{entry.path}:{entry.line}" if entry.path else f"step {entry.step}"
        text = f"{_clause(harm.actor)} can {_clause(harm.can)}, through {place}. New: {_clause(harm.why_new)}."
        return Argued("high", text[0].upper() + text[1:], entry)
    if live and live.name.strip() and live.why_no_end.strip():
        return Argued("high", f"This {live.what} stays live: {_clause(live.name)}. {_clause(live.why_no_end)}.")
    return Argued("medium", reasoning)


def _passes_the_tests(harm: Harm) -> bool:
    return (
        all(text.strip() for text in (harm.actor, harm.can, harm.why_new))
        and harm.is_new
        and harm.crosses_boundary
        and harm.needs_nothing_else
        and harm.prize_is_serious
        and harm.is_first_defence
        and harm.comparable_code != "omits_it_too"
    )


def _is_way_in(evidence: Evidence) -> bool:
    return evidence.side == "new" or evidence.step is not None


def _clause(text: str) -> str:
    return one_line(text).strip().removesuffix(".")
