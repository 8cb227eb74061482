"""The result of one review, before people's decisions are applied."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from loose_ends.core.coverage import Coverage, Gap
from loose_ends.core.finding import Finding


@dataclass(frozen=True, slots=True)
class Findings:
    """What one finder returns."""

    findings: tuple[Finding, ...] = ()
    gaps: tuple[Gap, ...] = ()


@dataclass(frozen=True, slots=True)
class Ledger:
    findings: tuple[Finding, ...] = ()
    coverage: Coverage = field(default_factory=Coverage)
    base: str | None = None
    head: str | None = None
    # Digests of what the guard has examined, so that the next review asks only about what changed.
    guard_memory: Mapping[str, str] = field(default_factory=dict)
