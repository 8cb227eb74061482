"""The guard: a model identifies what a change obliges, then verifies it, and code checks every quote.

Most reviews have no model, so whatever needs pydantic or httpx is imported on first use.
"""

import os
from collections.abc import Mapping, Sequence
from dataclasses import field

from loose_ends.core.change import Change
from loose_ends.core.coverage import FileReader, Gap, GuardUse
from loose_ends.core.finding import Finding
from loose_ends.core.frozen import frozen
from loose_ends.core.ledger import Ledger
from loose_ends.core.settings import Config
from loose_ends.guard.models.types import INSIDE_GUARD, Budget, Cache, Guard, ModelError

__all__ = ["Budget", "Cache", "Guard", "ModelError", "Opinion", "consult", "guard_from_environment", "names_a_model"]
from loose_ends.inputs.redaction import Redactor


@frozen
class Opinion:
    findings: tuple[Finding, ...]
    gaps: tuple[Gap, ...]
    use: GuardUse
    memory: Mapping[str, str]
    shown: Mapping[str, FileReader] = field(default_factory=dict)  # the files that it read, now or earlier


def names_a_model() -> bool:
    """Whether the environment does."""
    return any(os.environ.get(f"LOOSE_ENDS_GUARD_{name}", "").strip() for name in ("MODEL", "PROVIDER"))


def guard_from_environment(choice: str | None = None, saved: Mapping[str, str] | None = None) -> Guard | None:
    """None unless a model is asked for. Raises `InputError` where it cannot work.

    `choice` is what `--guard` gives. `saved` is the model from set-up, which counts where the environment names none.
    """
    named = names_a_model()
    if (choice is None and not named and not saved) or INSIDE_GUARD in os.environ:
        return None
    from loose_ends.guard.models.environment import configured_guard

    return configured_guard(choice, None if named else saved)


def consult(
    guard: Guard,
    change: Change,
    config: Config,
    findings: Sequence[Finding],
    previous: Ledger | None,
    redactor: Redactor,
) -> Opinion:
    """The rules' `findings`, merged with the guard's own. A model's failure is a gap, not an exception."""
    from loose_ends.guard.review import review

    return review(guard, change, config, findings, previous or Ledger(), redactor)
