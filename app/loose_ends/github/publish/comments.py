"""Comments on a pull request, and telling ours from anybody else's."""

import re
from collections.abc import Iterable

from loose_ends.github.api.client import Client, Reply
from loose_ends.github.api.replies import Pull, User

_MARKER = re.compile(r"<!-- loose-ends (\S+) -->")


class _App(Reply):
    id: int


class Comment(Reply):
    """The `comment` of an event, which has the shape that the API gives it."""

    id: int
    user: User | None = None
    body: str = ""
    created_at: str = ""
    updated_at: str = ""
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


def _written_by(client: Client, comment: Comment) -> bool:
    app, user = comment.performed_via_github_app, comment.user
    return (app is not None and str(app.id) == client.app_id) or (user is not None and user.login == client.login())
