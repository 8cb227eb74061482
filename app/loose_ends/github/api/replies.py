"""Repositories and pull requests, as GitHub describes them."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated

from pydantic import StringConstraints

from loose_ends.core.decisions import Target
from loose_ends.github.api.client import Client, Reply

# Both end up in URLs and in git's arguments.
Sha = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{40,64}$")]
FullName = Annotated[str, StringConstraints(pattern=r"^[\w-]+/[\w.-]*[\w-][\w.-]*$")]


class Repo(Reply):
    """The `repository` of an event."""

    id: int
    full_name: FullName
    clone_url: str
    html_url: str | None = None
    private: bool = False
    default_branch: str = "main"

    @property
    def api(self) -> str:
        return f"/repos/{self.full_name}"


class User(Reply):
    login: str
    type: str = "User"

    @property
    def is_bot(self) -> bool:
        return self.type == "Bot" or self.login.endswith("[bot]")


@dataclass(frozen=True, slots=True)
class Pull:
    repo: Repo
    number: int
    head: str
    base: str
    head_ref: str
    base_ref: str
    author: str
    title: str = ""
    body: str = ""
    draft: bool = False
    state: str = "open"
    merged: bool = False
    merge_commit: str | None = None
    merged_at: datetime | None = None
    merged_by: str | None = None
    by_bot: bool = False  # its author is one
    fork: str | None = None  # owner/name, where the branch is in another repository

    @property
    def target(self) -> Target:
        return Target(self.number, self.base_ref)


class _RepoName(Reply):
    full_name: FullName


class _Branch(Reply):
    sha: Sha
    ref: str
    repo: _RepoName | None = None


class PullReply(Reply):
    """The `pull_request` of an event, which has the shape that the API gives it."""

    number: int
    head: _Branch
    base: _Branch
    user: User | None = None
    title: str = ""
    body: str | None = None
    draft: bool = False
    state: str = "open"
    merged: bool | None = None  # null in some events, and absent from lists
    merge_commit_sha: str | None = None
    merged_at: datetime | None = None
    merged_by: User | None = None


def get_repo(client: Client, full_name: str) -> Repo:
    return client.get(f"/repos/{full_name}", Repo)


def get_pull(client: Client, repo: Repo, number: int) -> Pull:
    return pull_of(repo, client.get(f"{repo.api}/pulls/{number}", PullReply))


def open_pulls(client: Client, repo: Repo) -> Iterator[Pull]:
    return (pull_of(repo, reply) for reply in client.pages(f"{repo.api}/pulls", PullReply, state="open"))


def pull_of(repo: Repo, reply: PullReply) -> Pull:
    return Pull(
        repo=repo,
        number=reply.number,
        head=reply.head.sha,
        base=reply.base.sha,
        head_ref=reply.head.ref,
        base_ref=reply.base.ref,
        author=reply.user.login if reply.user else "ghost",
        title=reply.title,
        body=reply.body or "",
        draft=reply.draft,
        state=reply.state,
        merged=bool(reply.merged),
        merge_commit=reply.merge_commit_sha if reply.merged else None,
        merged_at=reply.merged_at,
        merged_by=reply.merged_by.login if reply.merged_by else None,
        by_bot=reply.user is None or reply.user.is_bot,
        fork=_fork(repo, reply.head),
    )


def _fork(repo: Repo, head: _Branch) -> str | None:
    if head.repo is None:  # null, where the fork has been deleted
        return "ghost/deleted" if "repo" in head.model_fields_set else None
    return None if head.repo.full_name.casefold() == repo.full_name.casefold() else head.repo.full_name
