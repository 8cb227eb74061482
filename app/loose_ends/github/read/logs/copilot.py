"""The job logs of Copilot's cloud agent, which works in a workflow run on the pull request's branch."""

from collections.abc import Iterator, Sequence
from tempfile import TemporaryFile
from typing import BinaryIO, cast

from loose_ends.core.agent_log import AgentLog
from loose_ends.core.coverage import Gap
from loose_ends.core.errors import InputError
from loose_ends.core.limits import LOG_BYTES
from loose_ends.github.api.client import Reply
from loose_ends.github.api.errors import Refused, Unavailable
from loose_ends.github.read.logs.search import Found, Search
from loose_ends.inputs.logs import parse_log

_SOURCE = "copilot"
_NAME = "Copilot run"
_FORMAT = "copilot-job"
_WORKFLOW = "dynamic/copilot-swe-agent/"  # its display name varies, and no file in a repository can have this path
_PAGE_SIZE = 100


class _Run(Reply):
    id: int
    path: str | None = None
    status: str | None = None
    conclusion: str | None = None


class _Runs(Reply):
    workflow_runs: tuple[_Run, ...] = ()


class _Job(Reply):
    id: int
    name: str = ""


class _Jobs(Reply):
    jobs: tuple[_Job, ...] = ()


def find(search: Search) -> Iterator[Found]:
    pull = search.pull
    if pull.fork:  # a branch of that name here would be other work
        return
    path = f"{pull.repo.api}/actions/runs"
    listed = search.clone.client.find(path, _Runs, branch=pull.head_ref, event="dynamic", per_page=_PAGE_SIZE)
    for run in sorted((listed or _Runs()).workflow_runs, key=lambda run: run.id):
        name = f"{_NAME} {run.id}"
        if not is_copilots(run.path) or any(log.name == name for log in search.known):
            continue
        if run.status != "completed":
            yield Gap("partial-log", "Copilot is still at work. Its log is read when the run ends.", name)
            continue
        try:
            # A run that failed or was cancelled may never have reached its first call.
            yield from (log for log in _logs_of(run, name, search) if log.steps or run.conclusion == "success")
        except Unavailable:
            raise
        except InputError as error:
            gone = isinstance(error, Refused) and error.absent
            yield Gap("partial-log" if gone else "log-unreadable", f"Its job log cannot be read. {error}", name)


def is_copilots(workflow_path: str | None) -> bool:
    return (workflow_path or "").startswith(_WORKFLOW)


def was_seen(gaps: Sequence[Gap]) -> bool:
    """Then nobody need be told to let us read Actions."""
    return any((gap.path or "").startswith(_NAME) for gap in gaps)


def without_outdone(logs: Sequence[AgentLog]) -> list[AgentLog]:
    """A job log adds nothing to a whole log that has each of its commands, and would open them all again."""
    return [log for log in logs if log.format != _FORMAT or not any(_covers(other, log) for other in logs)]


def _covers(whole: AgentLog, job: AgentLog) -> bool:
    commands = ("".join(step.command.split()) for step in whole.steps if step.command)
    starts = ["".join(step.command.removesuffix("…").split()) for step in job.steps if step.command]
    return not whole.partial and bool(starts) and all(any(it.startswith(start) for it in commands) for start in starts)


def _logs_of(run: _Run, name: str, search: Search) -> Iterator[AgentLog]:
    client, api = search.clone.client, search.pull.repo.api
    jobs = client.get(f"{api}/actions/runs/{run.id}/jobs", _Jobs).jobs
    for job in [job for job in jobs if job.name == "copilot"] or jobs:
        with TemporaryFile() as file:
            client.download(f"{api}/actions/jobs/{job.id}/logs", file, limit=LOG_BYTES)
            file.seek(0)
            yield parse_log(cast(BinaryIO, file), name, source=_SOURCE)
