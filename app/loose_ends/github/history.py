"""Where a pull request branched off, and the commits since."""

from loose_ends.github.client import Client, Reply
from loose_ends.github.pulls import Pull, Sha


class _Commit(Reply):
    sha: Sha


class _Comparison(Reply):
    merge_base_commit: _Commit


def merge_base(client: Client, pull: Pull) -> str:
    """A shallow clone cannot work it out."""
    return client.get(f"{pull.repo.api}/compare/{pull.base}...{pull.head}", _Comparison).merge_base_commit.sha
