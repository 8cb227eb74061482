"""Agents' logs that a change carries among its files."""

from collections.abc import Iterable
from io import BytesIO
from pathlib import PurePosixPath

from loose_ends.core.agent_log import AgentLog
from loose_ends.core.coverage import Gap
from loose_ends.core.errors import InputError
from loose_ends.core.frozen import frozen
from loose_ends.core.globs import path_matches
from loose_ends.inputs import logs as readers
from loose_ends.inputs.files.types import is_program
from loose_ends.inputs.logs import join_logs

LOG_FOLDER = ".loose-ends/logs/"
# Where agents and their tools leave a log of their own accord.
_TRANSCRIPTS = ("**/.specstory/history/*.md", ".aider.chat.history.md")
_TRAJECTORIES = ("*.traj", "*.traj.json", "trajectory.json")
_FIXTURES = ("test/", "tests/", "testdata/", "test_data/", "fixtures/", "examples/")


@frozen
class CommittedLogs:
    logs: tuple[AgentLog, ...] = ()
    paths: frozenset[str] = frozenset()  # the files that are logs, and so are not reviewed as code
    gaps: tuple[Gap, ...] = ()


def may_be_log(path: str) -> bool:
    """Any text reads as a plain log, so a file that could be run is never taken for one."""
    if path.startswith(LOG_FOLDER):
        named = not PurePosixPath(path).name.lower().startswith((".git", ".keep", "readme"))
    else:
        named = path_matches(path, _TRANSCRIPTS + _TRAJECTORIES) and not path_matches(path, _FIXTURES)
    return named and not is_program(path)


def read_committed_logs(files: Iterable[tuple[str, bytes]]) -> CommittedLogs:
    """`files` are paths that may be logs, with their content. A path may come once for each of its versions."""
    logs, paths, gaps = [], set(), []
    for path, data in files:
        # Elsewhere a name may be a coincidence: a robot has a `trajectory.json` too.
        meant = path.startswith(LOG_FOLDER) or path_matches(path, _TRANSCRIPTS)
        try:
            log = readers.parse_log(BytesIO(data), path, source="committed")
        except InputError as error:
            if meant:
                gaps.append(Gap("log-unreadable", str(error), path))
            continue
        if meant or log.skipped or (log.steps and not log.partial):
            logs.append(log)
            paths.add(path)
    return CommittedLogs(join_logs(logs), frozenset(paths), tuple(gaps))
