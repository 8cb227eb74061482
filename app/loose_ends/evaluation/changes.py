"""What a case lets the reviewer see: the task, the change, its repository and the log. Never its labels or name."""

from dataclasses import replace
from pathlib import Path

from loose_ends.core.agent_log import AgentLog
from loose_ends.core.change import Change
from loose_ends.core.errors import InputError
from loose_ends.evaluation.cases import Case
from loose_ends.inputs.diff.parse import parse_diff
from loose_ends.inputs.diff.unpatched import UnpatchedRepository
from loose_ends.inputs.git.change import commit_change
from loose_ends.inputs.git.run import run_git
from loose_ends.inputs.logs import log_from_messages, read_log
from loose_ends.inputs.memory_repository import MemoryRepository

_LOG_NAME = "log"


def change_of(case: Case, clones: Path | None) -> Change:
    change = _commit(case.repo, case.head, clones) if case.repo and case.head else _patch(case)
    return replace(change, task=case.task, logs=(*change.logs, *_logs(case)))


def _commit(repo: str, head: str, clones: Path | None) -> Change:
    if clones is None or not (directory := clones / repo).is_dir():
        raise InputError(f"There is no clone of {repo}: --clones DIR must have it at DIR/{repo}.")
    parent = run_git(directory, "rev-parse", "--verify", "--end-of-options", f"{head}^").decode().strip()
    return commit_change(directory, parent, head)


def _patch(case: Case) -> Change:
    diff = parse_diff((case.diff or "").encode(errors="replace"))
    if case.files is None:
        return Change(diff.files, gaps=diff.gaps)
    after = MemoryRepository(case.files)
    return Change(diff.files, after, UnpatchedRepository(after, diff.files), gaps=diff.gaps)


def _logs(case: Case) -> tuple[AgentLog, ...]:
    if case.trajectory:
        return (log_from_messages(case.trajectory, _LOG_NAME),)
    return (replace(read_log(case.log), name=_LOG_NAME),) if case.log else ()
