"""The webhook events that are used, cut down to the fields that are used."""

from typing import Annotated

from pydantic import AliasChoices, AliasPath, Field, field_validator

from loose_ends.github.api.client import Reply
from loose_ends.github.api.replies import PullReply, Repo, Sha, User
from loose_ends.github.commands.parse import command_in
from loose_ends.github.publish.check import pull_number, queued_number
from loose_ends.github.publish.comments import Comment
from loose_ends.inputs.redaction import Redactor

Id = Annotated[int, Field(ge=0, lt=2**63)]


class Identified(Reply):
    id: Id


class Envelope(Reply):
    """Enough of any event to tell its kind."""

    action: str | None = None


class Event(Reply):
    installation: Identified

    @property
    def is_used(self) -> bool:
        return True


class Uninstalled(Event):
    pass


class RepositoriesRemoved(Event):
    repositories_removed: tuple[Identified, ...]


class RepositoriesAdded(Event):
    repositories_added: tuple[Identified, ...]


class RepositoryEvent(Event):
    repository: Repo

    @property
    def pull_number(self) -> int | None:
        """Where the event itself tells which pull request it is about."""
        return None


class PullEvent(RepositoryEvent):
    pull_request: PullReply

    @field_validator("pull_request")
    @classmethod
    def _without_text(cls, pull: PullReply) -> PullReply:
        return pull.model_copy(update={"title": "", "body": None})

    @property
    def pull_number(self) -> int:
        return self.pull_request.number


class CommentEvent(RepositoryEvent):
    comment: Comment
    number: Id = Field(
        validation_alias=AliasChoices("number", AliasPath("issue", "number"), AliasPath("pull_request", "number"))
    )

    @field_validator("comment")
    @classmethod
    def _without_secrets(cls, comment: Comment) -> Comment:
        return comment.model_copy(update={"body": Redactor().redact(comment.body)})

    @property
    def pull_number(self) -> int:
        return self.number

    @property
    def is_used(self) -> bool:
        return command_in(self.comment, inline=False) is not None


class _Issue(Reply):
    pull_request: Reply | None = None


class IssueCommentEvent(CommentEvent):
    issue: _Issue

    @property
    def is_used(self) -> bool:
        return self.issue.pull_request is not None and super().is_used


class _Run(Reply):
    id: Id
    head_sha: Sha
    external_id: str | None = None


class CheckRunEvent(RepositoryEvent):
    check_run: _Run
    sender: User | None = None

    @property
    def pull_number(self) -> int | None:
        return pull_number(self.check_run.external_id)

    @property
    def is_used(self) -> bool:
        return self.pull_number is not None


class _Button(Reply):
    identifier: str


class ButtonEvent(CheckRunEvent):
    requested_action: _Button
    sender: User


class CheckSuiteEvent(RepositoryEvent):
    check_suite: _Run
    sender: User | None = None


class _MergeGroup(Reply):
    head_sha: Sha
    head_ref: str


class MergeGroupEvent(RepositoryEvent):
    merge_group: _MergeGroup

    @property
    def pull_number(self) -> int | None:
        return queued_number(self.merge_group.head_ref)

    @property
    def is_used(self) -> bool:
        return self.pull_number is not None


class _WorkflowRun(_Run):
    path: str | None = None
    head_branch: str | None = None


class WorkflowRunEvent(RepositoryEvent):
    workflow_run: _WorkflowRun


_PULL_ACTIONS = ("opened", "reopened", "synchronize", "ready_for_review", "edited", "closed")

EVENTS: dict[str, type[Event]] = {
    **{f"pull_request.{action}": PullEvent for action in _PULL_ACTIONS},
    "issue_comment.created": IssueCommentEvent,
    "pull_request_review_comment.created": CommentEvent,
    "check_run.rerequested": CheckRunEvent,
    "check_run.requested_action": ButtonEvent,
    "check_suite.rerequested": CheckSuiteEvent,
    "merge_group.checks_requested": MergeGroupEvent,
    "workflow_run.completed": WorkflowRunEvent,
    "installation.deleted": Uninstalled,
    "installation_repositories.added": RepositoriesAdded,
    "installation_repositories.removed": RepositoriesRemoved,
}
