"""What a person's decision covers, and where it holds."""

from typing import get_args

from loose_ends.core.finding import Decision, Finding, Role
from loose_ends.core.frozen import frozen
from loose_ends.core.settings import Waivers


@frozen
class Target:
    """A pull request, and the branch whose settings judge it."""

    pull: int
    base_ref: str


def at_least(role: Role | None, needed: Role) -> bool:
    return role is not None and get_args(Role).index(role) >= get_args(Role).index(needed)


def is_allowed(decision: Decision, waivers: Waivers, *, required: bool) -> bool:
    """Whether these settings accept it as it was made. An agent often has its owner's login, but no browser."""
    if not at_least(decision.role, waivers.role):
        return False
    if not decision.by_author:
        return True
    return not required and (decision.clicked if waivers.allow_author == "confirm" else waivers.allow_author)


def holds(decision: Decision, target: Target | None, waivers: Waivers, *, required: bool) -> bool:
    """It was judged where it was made, and is judged anew anywhere else. Taking one back holds everywhere."""
    if target is None or (decision.pull, decision.base_ref) == (target.pull, target.base_ref):
        return True
    return decision.verb == "reopen" or (not decision.proposed and is_allowed(decision, waivers, required=required))


def is_about(decision: Decision, finding: Finding) -> bool:
    # The identity carries a decision into another pull request, where no earlier review hands the id on.
    return decision.finding == finding.id or decision.identity == finding.identity


def covers(decision: Decision, finding: Finding) -> bool:
    return is_about(decision, finding) and decision.fingerprint == finding.fingerprint
