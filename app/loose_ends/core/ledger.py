"""The result of one review, before people's decisions are applied."""

from collections.abc import Mapping
from dataclasses import field
from typing import Literal

from loose_ends.core.coverage import Coverage, Gap
from loose_ends.core.finding import Finding
from loose_ends.core.frozen import frozen

Reader = Literal["guard", "rules"] | None  # None where there was nothing to review


@frozen
class Findings:
    """What one finder returns."""

    findings: tuple[Finding, ...] = ()
    gaps: tuple[Gap, ...] = ()


@frozen
class Ledger:
    findings: tuple[Finding, ...] = ()
    coverage: Coverage = field(default_factory=Coverage)
    base: str | None = None
    head: str | None = None
    # Digests of what the guard has examined, so that the next review asks only about what changed.
    guard_memory: Mapping[str, str] = field(default_factory=dict)

    @property
    def read_by(self) -> Reader:
        """The guard has read a change that it was asked about, now or on an earlier push that it remembers."""
        coverage, use = self.coverage, self.coverage.guard
        if coverage.audit and coverage.audit.by_rules_alone:
            return "rules"
        if use and (use.calls or use.cached_calls or self.guard_memory) and not coverage.has("guard-failed"):
            return "guard"
        return "rules" if coverage.reach != "no-code" or coverage.logs or self.findings else None
