"""The guard: a model identifies what a change obliges, then verifies it, and code checks every quote.

Most reviews have no model, so whatever needs pydantic or httpx is imported on first use.
"""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from loose_ends.core.change import Change
from loose_ends.core.coverage import Gap, GuardUse
from loose_ends.core.finding import Finding
from loose_ends.core.ledger import Ledger
from loose_ends.core.settings import Config
from loose_ends.guard.models.types import Budget, Cache, Guard, ModelError

__all__ = ["Budget", "Cache", "Guard", "ModelError", "Opinion", "consult", "guard_from_environment"]


@dataclass(frozen=True, slots=True)
class Opinion:
    findings: tuple[Finding, ...]
    gaps: tuple[Gap, ...]
    use: GuardUse
    memory: Mapping[str, str]


def guard_from_environment() -> Guard | None:
    """None unless a model is named. Raises `InputError` for settings that cannot work."""
    if not os.environ.get("LOOSE_ENDS_GUARD_MODEL", "").strip():
        return None
    from loose_ends.guard.models.environment import configured_guard

    return configured_guard()


def consult(
    guard: Guard, change: Change, config: Config, findings: Sequence[Finding], previous: Ledger | None = None
) -> Opinion:
    """The rules' `findings`, merged with the guard's own. A model's failure is a gap, not an exception."""
    from loose_ends.guard.review import review

    return review(guard, change, config, findings, previous or Ledger())
