"""What was merged into a branch: its first-parent commits, each of which is a pull request or a commit."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from loose_ends.core.agent_log import AgentLog
from loose_ends.core.audit import Opened
from loose_ends.core.change import Change
from loose_ends.core.coverage import Gap
from loose_ends.core.settings import Config
from loose_ends.inputs.agents import agent_named, agent_sign
from loose_ends.inputs.git.change import commit_change, logs_along
from loose_ends.inputs.git.run import GitError, ask_git, commit_named, empty_tree, fields, run_git
from loose_ends.inputs.logs import join_logs
from loose_ends.inputs.logs.checkpoints import NOT_FETCHED, checkpoints_in, logs_of_checkpoint
from loose_ends.inputs.logs.committed import may_be_log
from loose_ends.inputs.redaction import Redactor

_AGO = re.compile(r"(\d{1,4})[ .]?(d|w|m|y|days?|weeks?|months?|years?)(?:[ .]ago)?")
_DAYS = {"d": 1, "w": 7, "m": 30, "y": 365}
_MERGE = re.compile(r"Merge pull request #(\d{1,9}) from [^/\s]+/(\S+)|Merge (?:remote-tracking )?branch '([^']+)'")
_SQUASH = re.compile(r"\(#(\d{1,9})\)$")
_SHALLOW = Gap("unreadable", "The clone is shallow, and ends inside the audited time. Run `git fetch --unshallow`.")


@dataclass(frozen=True, slots=True)
class Merged:
    commit: str
    parent: str  # of a first commit, the empty tree
    at: int
    message: str
    is_merge: bool = False
    paths: tuple[str, ...] = ()  # that it added or edited
    moved: Mapping[str, str] = field(default_factory=dict)  # a file's new path, by its old one

    @property
    def subject(self) -> str:
        return self.message.partition("\n")[0].strip()

    @property
    def pull(self) -> int | None:
        found = _MERGE.match(self.subject) or _SQUASH.search(self.subject)
        return int(found[1]) if found and found[1] else None

    @property
    def branch(self) -> str | None:
        found = _MERGE.match(self.subject)
        return found and (found[2] or found[3])

    @property
    def title(self) -> str:
        """GitHub puts a pull request's title in the body of its merge commit."""
        body = self.message.partition("\n")[2].strip().partition("\n")[0]
        return (self.pull and self.branch and body) or _SQUASH.sub("", self.subject).strip()


@dataclass(frozen=True, slots=True)
class Known:
    """What GitHub says of a change's pull request, and git does not."""

    login: str | None = None
    owner: str | None = None  # the person who answers for it
    branch: str | None = None
    description: str | None = None
    gaps: tuple[Gap, ...] = ()  # of its logs


@dataclass(frozen=True, slots=True)
class History:
    directory: Path
    head: str
    changes: tuple[Merged, ...]  # oldest first
    gaps: tuple[Gap, ...] = ()

    def path_now(self, position: int, path: str) -> str:
        """Where a file of that change is at the head. Step by step, it is followed through any amount of editing."""
        for later in self.changes[position + 1 :]:
            path = later.moved.get(path, path)
        return path


def moment_named(text: str) -> datetime | None:
    """Git would take any words for a date, and a slip for today."""
    if ago := _AGO.fullmatch(text.strip().lower()):
        day = date.today() - timedelta(min(int(ago[1]) * _DAYS[ago[2][0]], date.today().toordinal() - 1))
        return datetime(day.year, day.month, day.day, tzinfo=UTC)
    try:
        moment = datetime.fromisoformat(text.strip())
    except ValueError:
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def history_of(directory: Path, head: str, since: datetime | str) -> History:
    """The changes from that moment on, or after that commit."""
    limit = f"^{since}" if isinstance(since, str) else f"--max-age={max(int(since.timestamp()), 0)}"
    listed = run_git(directory, "log", "--first-parent", "--reverse", "-z", "--format=%H %ct %P%n%B", limit, head, "--")
    nothing = empty_tree(directory)
    changes, gaps = [], []
    for entry in fields(listed):
        about, _, message = entry.partition("\n")
        commit, at, *parents = about.split()
        if parents or "\nparent " not in ask_git(directory, "cat-file", "commit", commit).partition("\n\n")[0]:
            changes.append(Merged(commit, next(iter(parents), nothing), int(at), message, len(parents) > 1))
        else:
            gaps.append(_SHALLOW)
    return History(directory, head, tuple(_with_paths(directory, changes, nothing)), tuple(gaps))


def _with_paths(directory: Path, changes: Sequence[Merged], nothing: str) -> Iterator[Merged]:
    pairs = "".join(f"{it.commit}\n" if it.parent == nothing else f"{it.commit} {it.parent}\n" for it in changes)
    options = ("diff-tree", "--stdin", "--root", "--always", "-r", "-z", "--name-status", "-l1000")
    try:
        listing = run_git(directory, *options, "--find-renames", input=pairs.encode())
    except GitError:  # a partial clone may lack the content by which an edited file is recognised
        listing = run_git(directory, *options, "--find-renames=100%", input=pairs.encode())
    rows = iter(fields(listing))
    paths: dict[str, list[str]] = {it.commit: [] for it in changes}
    moved: dict[str, dict[str, str]] = {it.commit: {} for it in changes}
    commit = ""
    for row in rows:
        if row in paths:
            commit = row
            continue
        path = next(rows)
        if row.startswith("R"):
            path = moved[commit].setdefault(path, next(rows))
        if row != "D":
            paths[commit].append(path)
    return (replace(it, paths=tuple(paths[it.commit]), moved=moved[it.commit]) for it in changes)


def change_of(
    directory: Path, merged: Merged, config: Config, other_logs: Sequence[AgentLog], known: Known
) -> tuple[Change, Opened]:
    """`other_logs` are its logs that git does not hold."""
    authors, messages = _commits_of(directory, merged)
    change = commit_change(directory, merged.parent, merged.commit, trust_marks=not config.required)
    found = list(_logs_beside(directory, merged, messages))
    logs = join_logs([*other_logs, *(it for it in found if isinstance(it, AgentLog)), *change.logs])
    description = known.description or merged.message
    sign = agent_sign(
        login=known.login,
        branch=known.branch or merged.branch,
        body=description,
        commit_messages=messages,
        commit_authors=authors,
        extra=config.settings.agents,
    )
    at = f"{datetime.fromtimestamp(merged.at, UTC):%Y-%m-%dT%H:%M:%SZ}"
    agent = agent_named([*filter(None, [sign]), *(log.format for log in logs)])
    opened = Opened(merged.commit, at, merged.title, known.owner or authors[0].rpartition(" <")[0], merged.pull, agent)
    # GitHub may hold a checkpoint that this clone lacks.
    gaps = (*change.gaps, *(known.gaps if known.login else (it for it in found if isinstance(it, Gap))))
    return replace(change, description=description, logs=logs, agent=sign, gaps=gaps), Redactor().shown(opened)


def logs_in(directory: Path, merged: Merged) -> tuple[AgentLog, ...]:
    """The logs that git holds of a change, without the work of reading its code."""
    messages = _commits_of(directory, merged)[1] if merged.is_merge else [merged.message]
    written = not merged.is_merge and any(map(may_be_log, merged.paths))
    own = logs_along(directory, merged.parent, merged.commit) if written else ()
    return (*own, *(it for it in _logs_beside(directory, merged, messages) if isinstance(it, AgentLog)))


def _commits_of(directory: Path, merged: Merged) -> tuple[list[str], list[str]]:
    """The authors and the messages, oldest first, so that the first author did not merely merge it."""
    span = (f"{merged.parent}..{merged.commit}",) if merged.is_merge else ("-1", merged.commit)
    listed = fields(run_git(directory, "log", "-z", "--reverse", "--format=%an <%ae>%n%B", *span, "--"))
    return [it.partition("\n")[0] for it in listed], [it.partition("\n")[2] for it in listed]


def _logs_beside(directory: Path, merged: Merged, messages: Sequence[str]) -> Iterator[AgentLog | Gap]:
    """Those that its diff need not show: of a branch's earlier commits, and in Entire's checkpoints."""

    def tip(ref: str) -> str | None:
        fetched = ref.replace("refs/heads/", "refs/remotes/origin/")
        return commit_named(directory, ref) or commit_named(directory, fetched)

    if merged.is_merge:
        yield from logs_along(directory, merged.parent, merged.commit)
    for checkpoint in checkpoints_in(messages):
        yield from logs_of_checkpoint(directory, tip, checkpoint) or [Gap("partial-log", NOT_FETCHED, checkpoint)]
