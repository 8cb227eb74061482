"""Telling our comments from anybody else's, and the one that sums a pull request up, which is edited in place."""

import re
from collections.abc import Iterable

from loose_ends.core.settle import Report
from loose_ends.github.api.client import Client, Reply
from loose_ends.github.api.replies import Pull, User
from loose_ends.github.publish.site import site_of
from loose_ends.reports.markdown import summary, title
from loose_ends.reports.wording import sections

_MARKER = re.compile(r"<!-- loose-ends (\S+) -->")
_SUMMARY = "summary"
_COMMENT_CHARACTERS = 65_536


class _App(Reply):
    id: int


class Comment(Reply):
    """The `comment` of an event, which has the shape that the API gives it."""

    id: int
    user: User | None = None
    body: str = ""
    created_at: str = ""
    updated_at: str = ""
    path: str | None = None  # of an inline comment
    in_reply_to_id: int | None = None
    performed_via_github_app: _App | None = None

    @property
    def marker(self) -> str | None:
        """What the comment claims to be. Anyone can write a marker, so see `ours`."""
        marked = _MARKER.match(self.body)
        return marked[1] if marked and self.user and self.user.is_bot else None


def marked(marker: str, text: str) -> str:
    """The marker comes first, where no quoted text can."""
    return f"<!-- loose-ends {marker} -->\n{text}"


def conversation(client: Client, pull: Pull) -> list[Comment]:
    return list(client.pages(f"{pull.repo.api}/issues/{pull.number}/comments", Comment))


def inline_comments(client: Client, pull: Pull) -> list[Comment]:
    return list(client.pages(f"{pull.repo.api}/pulls/{pull.number}/comments", Comment))


def ours(client: Client, comments: Iterable[Comment]) -> dict[str, Comment]:
    """The first comment that we wrote under each marker."""
    found: dict[str, Comment] = {}
    for comment in comments:
        if comment.marker and _written_by(client, comment):
            found.setdefault(comment.marker, comment)
    return found


def delete_duplicate_comments(client: Client, pull: Pull) -> None:
    for kind, comments in (("issues", conversation(client, pull)), ("pulls", inline_comments(client, pull))):
        firsts = ours(client, comments)
        for comment in comments:
            if comment.marker and _written_by(client, comment) and comment.id != firsts[comment.marker].id:
                client.send("DELETE", f"{pull.repo.api}/{kind}/comments/{comment.id}", {}, Reply)


def _written_by(client: Client, comment: Comment) -> bool:
    app, user = comment.performed_via_github_app, comment.user
    return (app is not None and str(app.id) == client.app_id) or (user is not None and user.login == client.login())


def find_summary(client: Client, comments: list[Comment]) -> Comment | None:
    return ours(client, comments).get(_SUMMARY)


def publish_summary(client: Client, pull: Pull, report: Report, hidden: str = "", *, keep: bool = False) -> None:
    """`hidden` is kept at the end of the comment. If both do not fit, the report is cut down to its title."""
    existing = find_summary(client, conversation(client, pull))
    parts = sections(report)
    if not (keep or existing or parts.loose or parts.deferred or (hidden and _decided(report))):
        return
    heading = marked(_SUMMARY, f"### Loose Ends: {title(report)}")
    body = f"{heading}\n\n{summary(report, site_of(pull, report))}\n{hidden}".rstrip()
    if len(body) > _COMMENT_CHARACTERS:
        body = f"{heading}\n\nThe report is too long for a comment: see the check.\n{hidden}".rstrip()
    if existing is None:
        client.send("POST", f"{pull.repo.api}/issues/{pull.number}/comments", {"body": body}, Reply)
    elif existing.body != body:
        client.send("PATCH", f"{pull.repo.api}/issues/comments/{existing.id}", {"body": body}, Reply)


def _decided(report: Report) -> bool:
    return bool(report.accepted) or any(finding.decision and finding.decision.finding for finding in report.findings)
