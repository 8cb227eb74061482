"""Logs that any commit of the pull request wrote, so that removing or rewriting one closes nothing."""

from collections.abc import Sequence

from loose_ends.github.read.logs.search import Found, Search
from loose_ends.inputs.git.change import logs_written


def find(search: Search) -> Sequence[Found]:
    """The head's own logs come with the diff. A merge is left out: its logs belong to the branch that it merged."""
    earlier = [commit for commit in search.history.commits if commit.sha != search.pull.head]
    pairs = [(commit.sha, commit.parents[0].sha) for commit in earlier if len(commit.parents) == 1]
    if not pairs:
        return ()
    search.clone.fetch_commits(*(sha for pair in pairs for sha in pair))
    return logs_written(search.clone.directory, pairs)
