"""Logs that Entire keeps in git as checkpoints, which commits name in a trailer."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from io import BytesIO
from pathlib import Path

from loose_ends.core.agent_log import AgentLog
from loose_ends.core.coverage import Gap
from loose_ends.core.errors import InputError
from loose_ends.core.limits import LOG_BYTES, MB
from loose_ends.inputs.git.blobs import blob_sizes, read_blobs
from loose_ends.inputs.git.run import fields, run_git
from loose_ends.inputs.logs import parse_log

BRANCH = "refs/heads/entire/checkpoints/v1"
NOT_FETCHED = "A commit names this checkpoint of Entire's, but this clone does not have it."

_TRAILER = re.compile(r"^\s*Entire-Checkpoint:\s*([0-9a-f]{12}|[0-9A-Z]{26})\s*$", re.MULTILINE)
_TRANSCRIPT = re.compile(r"((?:\d+/)?full\.jsonl)(\.\d{3})?")  # a long one is split into numbered parts

Sessions = dict[str, list[str]]  # a transcript's path -> the blobs of its parts, in order


def checkpoints_in(messages: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(_TRAILER.findall("\n".join(messages))))


def logs_of_checkpoint(directory: Path, tip: Callable[[str], str | None], checkpoint: str) -> list[AgentLog | Gap]:
    """`tip` gives the commit that a ref names. Empty where the repository lacks the checkpoint."""
    sessions = _sessions(directory, tip, checkpoint)
    return [_log(directory, f"{checkpoint}/{path}", parts) for path, parts in sessions.items()]


def _sessions(directory: Path, tip: Callable[[str], str | None], checkpoint: str) -> Sessions:
    """A checkpoint has a ref of its own, or else a folder on the branch that all share."""
    stores = {
        f"refs/entire/checkpoints/{checkpoint[-2:]}/{checkpoint}": "",
        BRANCH: f"{checkpoint[:2]}/{checkpoint[2:]}/",
    }
    sessions: Sessions = defaultdict(list)
    for ref, folder in stores.items():
        if not sessions and (commit := tip(ref)):
            for row in fields(run_git(directory, "ls-tree", "-rz", commit, "--", folder or ".")):
                about, path = row.split("\t", 1)
                if " blob " in about and (part := _TRANSCRIPT.fullmatch(path.removeprefix(folder))):
                    sessions[part[1]].append(about.split()[2])
    return sessions


def _log(directory: Path, name: str, parts: list[str]) -> AgentLog | Gap:
    sizes = blob_sizes(directory, parts)
    if not sizes.keys() >= set(parts):
        return Gap("log-unreadable", NOT_FETCHED, name)
    if sum(sizes[part] for part in parts) > LOG_BYTES:
        return Gap("log-unreadable", f"The log is over the limit of {LOG_BYTES // MB} MB.", name)
    try:
        return parse_log(BytesIO(b"\n".join(read_blobs(directory, parts, sizes))), name, source="entire")
    except InputError as error:
        return Gap("log-unreadable", str(error), name)
