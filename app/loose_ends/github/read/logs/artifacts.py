"""Logs that a workflow uploaded as an Actions artifact."""

import re
import zlib
from collections.abc import Iterator
from tempfile import TemporaryFile
from typing import BinaryIO, cast
from zipfile import BadZipFile, ZipFile

from loose_ends.core.agent_log import AgentLog
from loose_ends.core.coverage import Gap
from loose_ends.core.errors import InputError
from loose_ends.core.limits import LOG_BYTES, MB
from loose_ends.github.api.client import Client, Reply
from loose_ends.github.api.errors import Unavailable
from loose_ends.github.api.replies import Repo
from loose_ends.github.read.logs.search import Found, Search
from loose_ends.inputs.logs import parse_log

_OUR_NAME = "loose-ends-log"
_MEANT = re.compile(rf"({_OUR_NAME}|agent[-_]log)s?(\W|_|$)", re.IGNORECASE)
_FOR_PULL = re.compile(rf"{_OUR_NAME}-pr-(\d{{1,9}})\b")
# Names that agents' own workflows use. They may as well hold a build, so only a structured log in them counts.
_LIKELY = re.compile(
    r"agent|claude|codex|copilot|cursor|gemini|openhands|aider|resolver-output|trajector|transcript"
    r"|qwen|droid|rollout-|\.(?:traj|jsonl)(?:\.json|\.gz|\.zst)?$",  # one that is stored unzipped has its file's name
    re.IGNORECASE,
)
_LIKELY_BYTES = 50 * MB
_ZIP = b"PK"
_MOST_FILES = 1000
_PAGE_SIZE = 100


class _Run(Reply):
    head_sha: str | None = None
    head_repository_id: int | None = None


class Artifact(Reply):
    id: int
    name: str
    size_in_bytes: int = 0
    expired: bool = False
    workflow_run: _Run | None = None

    @property
    def pull_number(self) -> int | None:
        """A run that a comment started is on the default branch, so only its artifact's name can tell."""
        named = _FOR_PULL.match(self.name)
        return int(named[1]) if named else None

    @property
    def meant(self) -> bool:
        return bool(_MEANT.match(self.name))

    @property
    def may_hold_log(self) -> bool:
        return self.meant or (bool(_LIKELY.search(self.name)) and self.size_in_bytes <= _LIKELY_BYTES)


class _Listing(Reply):
    artifacts: tuple[Artifact, ...] = ()


def find(search: Search) -> Iterator[Found]:
    for artifact in _recent(search):
        label = f"{artifact.name} {artifact.id}"
        seen = any(log.name.startswith(f"{label}/") for log in search.known)
        if seen or not artifact.may_hold_log or not _belongs(artifact, search):
            continue
        try:
            yield from _logs_in(artifact, label, search)
        except Unavailable:
            raise
        except InputError as error:
            if artifact.meant:
                yield Gap("log-unreadable", f"This artifact cannot be read. {error}", label)


def log_artifacts(client: Client, repo: Repo, run_id: int) -> list[Artifact]:
    """Those of a workflow run's artifacts that make another review worth while."""
    return [each for each in _listed(client, f"{repo.api}/actions/runs/{run_id}/artifacts") if each.may_hold_log]


def _recent(search: Search) -> list[Artifact]:
    """Oldest first. Asking run by run would cost a request for each of the repository's workflows."""
    client, pull = search.clone.client, search.pull
    path = f"{pull.repo.api}/actions/artifacts"
    artifacts = _listed(client, path)
    if len(artifacts) == _PAGE_SIZE:  # in a busy repository ours may be further back
        for name in (_OUR_NAME, f"{_OUR_NAME}-pr-{pull.number}"):
            artifacts += _listed(client, path, name=name)
    return sorted(set(artifacts), key=lambda artifact: artifact.id)


def _listed(client: Client, path: str, **params: str) -> tuple[Artifact, ...]:
    """Reading Actions is an optional permission."""
    return (client.find(path, _Listing, per_page=_PAGE_SIZE, **params) or _Listing()).artifacts


def _belongs(artifact: Artifact, search: Search) -> bool:
    pull, run = search.pull, artifact.workflow_run or _Run()
    # A fork's workflow is a stranger's code: it can speak for its own commits and no others.
    at_home = run.head_repository_id in (None, pull.repo.id)
    if at_home and artifact.pull_number is not None:
        return artifact.pull_number == pull.number
    on_our_commit = run.head_sha in (pull.head, *(commit.sha for commit in search.history.commits))
    return on_our_commit and (at_home or pull.fork is not None)


def _logs_in(artifact: Artifact, label: str, search: Search) -> list[Found]:
    if artifact.expired:
        raise InputError("It has expired.")
    with TemporaryFile() as file:
        path = f"{search.pull.repo.api}/actions/artifacts/{artifact.id}/zip"
        search.clone.client.download(path, file, limit=LOG_BYTES)
        file.seek(0)
        found = _files(cast(BinaryIO, file), artifact, label)
    if not found:
        raise InputError("It holds no file.")
    return found if artifact.meant else [log for log in found if isinstance(log, AgentLog) and _structured(log)]


def _files(file: BinaryIO, artifact: Artifact, label: str) -> list[Found]:
    """With `archive: false`, the same address serves the one file as it is."""
    zipped = file.read(len(_ZIP)) == _ZIP
    file.seek(0)
    if not zipped:
        return [parse_log(file, f"{label}/{artifact.name}", source="artifact")]
    try:
        with ZipFile(file) as archive:
            return list(_members(archive, label))
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError) as error:
        raise InputError("It is not a zip archive that can be unpacked.") from error


def _members(archive: ZipFile, label: str) -> Iterator[Found]:
    files = [member for member in archive.infolist() if not member.is_dir()]
    if len(files) > _MOST_FILES or sum(member.file_size for member in files) > LOG_BYTES:
        raise InputError(f"Unpacked, it is over the limit of {LOG_BYTES // MB} MB or {_MOST_FILES:,} files.")
    for member in files:
        name = f"{label}/{member.filename}"
        with archive.open(member) as stream:
            try:
                yield parse_log(cast(BinaryIO, stream), name, source="artifact")
            except InputError as error:
                yield Gap("log-unreadable", str(error), name)


def _structured(log: AgentLog) -> bool:
    return bool(log.steps or log.skipped) and log.format != "text"
