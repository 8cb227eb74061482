"""Finds the agents' runs on this machine that belong to the work in a checkout."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from io import BytesIO
from pathlib import Path

from loose_ends.core.agent_log import AgentLog
from loose_ends.core.coverage import Gap
from loose_ends.core.errors import InputError
from loose_ends.core.frozen import frozen
from loose_ends.inputs.git.run import ask_git
from loose_ends.inputs.logs import join_logs, parse_log, read_log
from loose_ends.local.agent_folders import checkout_of, log_files
from loose_ends.local.checkout import Base, Checkout

_SOURCE = "auto"
TRUNKS = frozenset({"main", "master", "trunk", "develop"})
_AIDER = ".aider.chat.history.md"
_AIDER_SESSION = re.compile(rb"^# aider chat started at (\d{4}-\d\d-\d\d \d\d:\d\d:\d\d)", re.MULTILINE)
_MOVES_TO = re.compile(r"""(?:\bcd|\bpushd|\bgit -C) +(?:"([^"\n]+)"|'([^'\n]+)'|([^\s;&|)]+))""")
_REFLOG = re.compile(r"@\{(\d+)\} (?:checkout: moving from (\S+) to)?")


@frozen
class Runs:
    logs: tuple[AgentLog, ...]
    gaps: tuple[Gap, ...]  # logs of this checkout that cannot be read


def find_runs(checkout: Checkout, base: Base | None, paths: Collection[str]) -> Runs:
    """Runs since the work began that were on its branch, or on the trunk and edited one of the changed `paths`."""
    since = _work_began(checkout, base)
    departures = sorted(move for move in _reflog(checkout, "HEAD") if move[1])
    logs, gaps = [], []
    for file in [*log_files(checkout.top, since), *_aider_history(checkout, since)]:
        try:
            log = _aider_sessions(file, since) if file.name == _AIDER else read_log(file)
        except InputError as error:
            gaps.append(Gap("log-unreadable", str(error)))
            continue
        left_next = next((branch for time, branch in departures if time > file.stat().st_mtime), checkout.branch)
        if (log.steps or log.skipped) and _belongs(log, {*log.branches} or {left_next}, checkout, paths):
            logs.append(replace(log, name=short_name(file, checkout), source=_SOURCE))
    return Runs(join_logs([*_moved_here(checkout, since), *logs]), tuple(gaps))


def _moved_here(checkout: Checkout, since: float) -> Iterator[AgentLog]:
    """Runs that began in another checkout of this repository, and went on in this worktree."""
    listed = ask_git(checkout.top, "worktree", "list", "--porcelain").splitlines()
    main, *others = [Path(line[9:]) for line in listed if line.startswith("worktree ")] or [checkout.top]
    if main == checkout.top:
        return
    for origin in (top for top in (main, *others) if top != checkout.top):
        for file in log_files(origin, since, filed_under=checkout.top):
            with suppress(InputError):  # nothing shows that it was ever here
                log = read_log(file)
                if checkout.top in _checkouts_visited(log, origin):
                    yield replace(log, name=short_name(file, checkout), source=_SOURCE)


def _checkouts_visited(log: AgentLog, origin: Path) -> Iterator[Path | None]:
    """Where its steps ran, changed to or wrote."""
    places: set[tuple[str, str]] = set()
    for step in log.steps:
        moves = ("".join(groups) for groups in _MOVES_TO.findall(step.command or ""))
        places |= {(step.cwd or "", path) for path in ("", *moves, *(edit.path for edit in step.edits))}
    for cwd, path in places:
        with suppress(OSError, ValueError, RuntimeError):  # a log can hold any text in place of a path
            yield checkout_of((origin / cwd / Path(path).expanduser()).resolve())


def _work_began(checkout: Checkout, base: Base | None) -> float:
    """The base's time, unless the branch is older: a rebase moves the base past the runs that did the work."""
    if base is None:
        return 0
    times = ask_git(checkout.top, "log", "-1", "--format=%ct", base.start).split()
    times += ask_git(checkout.top, "log", "--format=%at", f"{base.start}..HEAD").split()
    own_branch = checkout.branch is not None and checkout.branch not in TRUNKS and base.start != checkout.head
    created = [time for time, _ in _reflog(checkout, f"refs/heads/{checkout.branch}")] if own_branch else []
    return min([*map(int, times), *created], default=0)


def _reflog(checkout: Checkout, ref: str) -> list[tuple[int, str]]:
    """Each entry's time and, where it is a switch, the branch that was left."""
    entries = (
        ask_git(checkout.top, "log", "--walk-reflogs", "--date=unix", "--format=%gd %gs", ref, "--")
        if checkout.head
        else ""
    )
    return [(int(time), left) for time, left in _REFLOG.findall(entries)]


def _belongs(log: AgentLog, branches: set[str | None], checkout: Checkout, paths: Collection[str]) -> bool:
    if checkout.branch is None or checkout.branch in branches:
        return True
    # Some agents record only the branch that they started on.
    switch = re.compile(rf"git (?:checkout|switch)(?: -[\w-]+)* ['\"]?{re.escape(checkout.branch)}(?![\w/.-])")
    if checkout.branch not in TRUNKS and any(switch.search(step.command or "") for step in log.steps):
        return True
    edited = {Path(step.cwd or checkout.top, edit.path) for step in log.steps for edit in step.edits}
    return branches <= TRUNKS and any(checkout.top / path in edited for path in paths)


def _aider_history(checkout: Checkout, since: float) -> Iterator[Path]:
    return (file for file in checkout.top.glob(_AIDER) if file.stat().st_mtime >= since)


def _aider_sessions(file: Path, since: float) -> AgentLog:
    """One file holds every session. Those from that time on count, or else the last, which was then still open."""
    history = file.read_bytes()
    sessions = list(_AIDER_SESSION.finditer(history))
    began = datetime.fromtimestamp(since).strftime("%Y-%m-%d %H:%M:%S").encode()
    recent = [session for session in sessions if session[1] >= began] or sessions[-1:]
    return parse_log(BytesIO(history[recent[0].start() if recent else 0 :]), file.name)


def short_name(file: Path, checkout: Checkout) -> str:
    if file.is_relative_to(checkout.top):
        return file.relative_to(checkout.top).as_posix()
    return f"~/{file.relative_to(Path.home()).as_posix()}" if file.is_relative_to(Path.home()) else str(file)
