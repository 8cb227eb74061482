"""What the App asks of GitHub, and why. The manifest asks for these, and `doctor` looks for them."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Grant:
    permission: str
    level: Literal["read", "write"]
    purpose: str
    events: tuple[str, ...] = ()
    optional: bool = False

    @property
    def label(self) -> str:
        """As GitHub's settings page names it."""
        return self.permission.replace("_", " ").capitalize()

    def is_met_by(self, permissions: dict[str, str]) -> bool:
        return permissions.get(self.permission) in (self.level, "write")


GRANTS = (
    Grant("checks", "write", "post the check run", ("check_run", "check_suite")),
    Grant("pull_requests", "write", "comment on findings", ("pull_request", "pull_request_review_comment")),
    Grant("contents", "read", "read the code and its settings"),
    Grant("metadata", "read", "tell who may waive a finding"),
    Grant("issues", "read", "take commands from a pull request's conversation", ("issue_comment",), optional=True),
    Grant("actions", "read", "find agents' logs among workflow runs", ("workflow_run",), optional=True),
    Grant("merge_queues", "read", "answer in a merge queue", ("merge_group",), optional=True),
)
