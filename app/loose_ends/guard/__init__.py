"""The guard: a model identifies what a change obliges, then verifies it, and code checks every quote.

Most reviews have no model, so whatever needs pydantic or httpx is imported on first use.
"""

import os
from collections.abc import Sequence

from loose_ends.core.change import Change
from loose_ends.core.finding import Finding
from loose_ends.core.ledger import Ledger
from loose_ends.core.settings import Config
from loose_ends.guard.model import Budget, Cache, Guard, ModelError, Opinion

__all__ = ["Budget", "Cache", "Guard", "ModelError", "Opinion", "consult", "guard_from_environment"]


def guard_from_environment() -> Guard | None:
    """None unless a model is named. Raises `InputError` for settings that cannot work."""
    if not os.environ.get("LOOSE_ENDS_GUARD_MODEL", "").strip():
        return None
    from loose_ends.guard.environment import configured_guard

    return configured_guard()


def consult(
    guard: Guard, change: Change, config: Config, findings: Sequence[Finding], previous: Ledger | None = None
) -> Opinion:
    """The rules' `findings`, merged with the guard's own. A model's failure is a gap, not an exception."""
    from loose_ends.guard.consultation import opinion_on

    return opinion_on(guard, change, config, findings, previous or Ledger())
