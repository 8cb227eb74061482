"""Where a pull request branched off, and its commits since."""

from loose_ends.github.api.client import Client, Reply
from loose_ends.github.api.replies import Pull, Sha


class _Named(Reply):
    sha: Sha


class _Author(Reply):
    name: str = ""
    email: str = ""


class _Details(Reply):
    message: str = ""
    author: _Author | None = None


class Commit(Reply):
    sha: Sha
    parents: tuple[_Named, ...] = ()
    commit: _Details = _Details()

    @property
    def message(self) -> str:
        return self.commit.message

    @property
    def author(self) -> str:
        author = self.commit.author or _Author()
        return f"{author.name} <{author.email}>"


class History(Reply):
    merge_base_commit: _Named
    commits: tuple[Commit, ...] = ()  # oldest first; GitHub lists at most 250


def read_history(client: Client, pull: Pull) -> History:
    """A shallow clone cannot work it out."""
    return client.get(f"{pull.repo.api}/compare/{pull.base}...{pull.head}", History)
