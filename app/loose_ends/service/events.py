"""The webhook events that are used, cut down to the fields that are used."""

from pydantic import Field

from loose_ends.github.client import Reply
from loose_ends.github.pulls import Repo


class Identified(Reply):
    id: int = Field(ge=0, lt=2**63)


class Branch(Reply):
    ref: str
    sha: str = Field(pattern="^[0-9a-f]{40,64}$")


class PullRequest(Reply):
    number: int = Field(gt=0, lt=2**31)
    head: Branch
    base: Branch


class PullEvent(Reply):
    installation: Identified
    repository: Repo
    pull_request: PullRequest


class Envelope(Reply):
    """Enough of any event to tell whether it is used."""

    action: str | None = None


EVENTS: dict[str, type[PullEvent]] = {
    "pull_request.opened": PullEvent,
    "pull_request.reopened": PullEvent,
    "pull_request.synchronize": PullEvent,
}
