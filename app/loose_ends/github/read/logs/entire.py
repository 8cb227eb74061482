"""Logs that Entire keeps as checkpoints, which commits name in a trailer."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from io import BytesIO
from pathlib import Path

from loose_ends.core.coverage import Gap
from loose_ends.core.errors import InputError
from loose_ends.core.limits import LOG_BYTES, MB
from loose_ends.github.api.replies import Repo
from loose_ends.github.read.logs.search import Found, Search
from loose_ends.inputs.git.blobs import blob_sizes, read_blobs
from loose_ends.inputs.git.repository import GitRepository
from loose_ends.inputs.git.run import fields, run_git
from loose_ends.inputs.logs import parse_log

_TRAILER = re.compile(r"^\s*Entire-Checkpoint:\s*([0-9a-f]{12}|[0-9A-Z]{26})\s*$", re.MULTILINE)
_BRANCH = "refs/heads/entire/checkpoints/v1"
_TRANSCRIPT = re.compile(r"((?:\d+/)?full\.jsonl)(\.\d{3})?")  # a long one is split into numbered parts
_NOT_PUSHED = "A commit names this checkpoint of Entire's, but it has not been pushed."

Sessions = dict[str, list[str]]  # a transcript's path -> the blobs of its parts, in order


def find(search: Search) -> Iterator[Found]:
    messages = "\n".join(commit.message for commit in search.history.commits)
    wanted = list(dict.fromkeys(_TRAILER.findall(messages)))
    homes = _homes(search)
    while wanted and (repo := next(homes, None)):
        with search.clones.open(search.clone.client, repo) as clone:
            tip = cache(clone.fetch_ref)
            for checkpoint in list(wanted):
                if sessions := _sessions(clone.directory, tip, checkpoint):
                    wanted.remove(checkpoint)
                    yield from (_log(clone.directory, f"{checkpoint}/{path}", sessions[path]) for path in sessions)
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


def _sessions(directory: Path, tip: Callable[[str], str | None], checkpoint: str) -> Sessions:
    """A checkpoint has a ref of its own, or else a folder on the branch that all share."""
    stores = {
        f"refs/entire/checkpoints/{checkpoint[-2:]}/{checkpoint}": "",
        _BRANCH: f"{checkpoint[:2]}/{checkpoint[2:]}/",
    }
    sessions: Sessions = defaultdict(list)
    for ref, folder in stores.items():
        if not sessions and (commit := tip(ref)):
            for row in fields(run_git(directory, "ls-tree", "-rz", commit, "--", folder or ".")):
                about, path = row.split("\t", 1)
                if " blob " in about and (part := _TRANSCRIPT.fullmatch(path.removeprefix(folder))):
                    sessions[part[1]].append(about.split()[2])
    return sessions


def _log(directory: Path, name: str, parts: list[str]) -> Found:
    sizes = blob_sizes(directory, parts)
    if sum(sizes[part] for part in parts) > LOG_BYTES:
        return Gap("log-unreadable", f"The log is over the limit of {LOG_BYTES // MB} MB.", name)
    try:
        return parse_log(BytesIO(b"\n".join(read_blobs(directory, parts, sizes))), name, source="entire")
    except InputError as error:
        return Gap("log-unreadable", str(error), name)
