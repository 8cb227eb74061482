"""Logs that Entire keeps as checkpoints, which commits name in a trailer."""

import json
import re
from collections.abc import Iterator
from functools import cache

from loose_ends.core.coverage import Gap
from loose_ends.github.api.replies import Repo
from loose_ends.github.read.logs.search import Found, Search
from loose_ends.inputs.git.repository import GitRepository
from loose_ends.inputs.logs.checkpoints import checkpoints_in, logs_of_checkpoint

_NOT_PUSHED = "A commit names this checkpoint of Entire's, but it has not been pushed."


def find(search: Search) -> Iterator[Found]:
    wanted = checkpoints_in(commit.message for commit in search.history.commits)
    homes = _homes(search)
    while wanted and (repo := next(homes, None)):
        with search.clones.open(search.clone.client, repo) as clone:
            tip = cache(clone.fetch_ref)
            for checkpoint in list(wanted):
                if logs := logs_of_checkpoint(clone.directory, tip, checkpoint):
                    wanted.remove(checkpoint)
                    yield from logs
    yield from (Gap("partial-log", _NOT_PUSHED, checkpoint) for checkpoint in wanted)


def _homes(search: Search) -> Iterator[Repo]:
    """The repositories that may hold the checkpoints."""
    yield search.pull.repo
    for name in filter(None, (_checkpoint_remote(search), search.pull.fork)):
        if repo := search.clone.client.find(f"/repos/{name}", Repo):
            yield repo


def _checkpoint_remote(search: Search) -> str | None:
    """From before the change, which must not be able to point us at another repository."""
    text = GitRepository(search.clone.directory, search.history.merge_base_commit.sha).read(".entire/settings.json")
    try:
        name = json.loads(str(text))["strategy_options"]["checkpoint_remote"]["repo"]
    except (ValueError, LookupError, TypeError):
        return None
    return name if re.fullmatch(r"[\w-]+/\w[\w.-]*", str(name)) else None
