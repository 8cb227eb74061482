"""An audit of a checkout: its changes side by side, each kept as it ends so that an interrupt loses nothing."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from functools import partial
from importlib.metadata import version
from threading import Thread

from platformdirs import user_cache_path
from pydantic import TypeAdapter, ValidationError

from loose_ends.audit.history import history_of, moment_named
from loose_ends.audit.reviewing import Audit, Followed, Part, Reviewed, follow_change, review_change, still_owed
from loose_ends.core.coverage import Gap, GuardUse
from loose_ends.core.errors import InputError
from loose_ends.core.finding import digest
from loose_ends.core.frozen import frozen
from loose_ends.core.settle import Report, settle
from loose_ends.guard import Guard
from loose_ends.guard.models.calls import DiskCache
from loose_ends.inputs.git.run import ask_git, commit_named
from loose_ends.local.checkout import Base, Checkout, NoBaseError, default_branch, find_base
from loose_ends.local.local_config import checkout_config
from loose_ends.local.past_runs import runs_by_change

_CALLS_AT_ONCE = 4
_MOST_PROCESSES = 8
_CHANGES_A_PROCESS = 10  # fewer are done before it has started
_PASSING = ("guard-failed", "unreadable", "log-unreadable")  # gaps that another try may not have


@frozen
class Kept:
    """What is known of one change."""

    reviewed: Reviewed
    followed: Followed | None = None
    head: str | None = None  # that it was followed to


_KEPT = TypeAdapter(Kept)


def plan_audit(checkout: Checkout, since: str, branch: str | None, settings_file: str | None) -> tuple[Audit, str]:
    """The audit, and its start in the report's words."""
    head = _head(checkout, branch)
    start: datetime | str | None = commit_named(checkout.top, since) or moment_named(since)
    if start is None:
        raise InputError(
            f"--since {since} is neither a revision of this checkout nor a date, such as 2026-01-31 or '3 months ago'."
        )
    if isinstance(start, str) and not ask_git(checkout.top, "merge-base", start, head):
        raise InputError(f"--since {since} shares no history with the branch that is audited.")
    history = history_of(checkout.top, head, start)
    runs, gaps = runs_by_change(checkout, history)
    config = checkout_config(checkout, Base(head, head), settings_file)
    audit = Audit(replace(history, gaps=(*history.gaps, *gaps)), config, runs)
    return audit, since if isinstance(start, str) else start.date().isoformat()


def _head(checkout: Checkout, branch: str | None) -> str:
    """The default branch, as it is checked out if it is. Another branch's work has not been merged."""
    if checkout.head is None and branch is None:
        raise InputError("This checkout has no commits yet.")
    if branch is None:
        try:
            default = default_branch(checkout)
        except NoBaseError:
            return str(checkout.head)
        if checkout.branch is None:
            return str(checkout.head)
        branch = ask_git(checkout.top, "rev-parse", "--symbolic-full-name", default)
        if branch.endswith(f"/{checkout.branch}"):
            return str(checkout.head)
    base = find_base(checkout, branch)
    assert base is not None
    return base.tip


class Run:
    def __init__(self, audit: Audit, guard: Guard | None) -> None:
        self._audit, self._guard = audit, guard
        self._kept = DiskCache(user_cache_path("loose-ends") / "audit")
        config = replace(audit.config, decisions=(), required=frozenset())
        model = guard and (guard.provider, guard.address, guard.model, guard.effort, guard.profile)
        self._setup = digest(version("loose-ends"), repr((config, sorted(audit.config.required), model)))
        # Later logs can close a debt, so new ones count as a new head.
        self._head = digest(audit.history.head, *map(self._logs_digest, sorted(audit.known_logs)))
        self._parts = {at: part for at in range(len(audit.history.changes)) if (part := self._recalled(at))}

    @property
    def unreviewed(self) -> list[int]:
        return [at for at in range(len(self._audit.history.changes)) if at not in self._parts]

    @property
    def unfinished(self) -> list[int]:
        """The newest first: where a budget runs out, those are the likeliest to be owed still."""
        return [at for at in reversed(range(len(self._audit.history.changes))) if not self._is_finished(at)]

    def finish(self, guard: Guard | None, jobs: int | None, advance: Callable[[], None]) -> None:
        """`guard` is the run's own, with its budget."""
        waiting = self.unfinished
        with _workers(self._audit, guard, jobs, len(waiting)) as start:
            started = {start(at, self._parts[at].reviewed if at in self._parts else None): at for at in waiting}
            for future in as_completed(started):
                self._keep(started[future], Kept(*future.result(), self._head))
                advance()

    def report(self, since: str, notes: Sequence[Gap] = ()) -> Report:
        parts = {at: (part.reviewed, part.followed or Followed()) for at, part in self._parts.items()}
        ledger = still_owed(self._audit, since, parts)
        gaps = (gap for gap in ledger.coverage.gaps if not any(gap.kind == note.kind for note in notes))
        return settle(replace(ledger, coverage=replace(ledger.coverage, gaps=(*gaps, *notes))), self._audit.config)

    def _is_finished(self, at: int) -> bool:
        part = self._parts.get(at)
        return part is not None and (part.head == self._head or not part.reviewed.ledger.findings)

    def _keep(self, at: int, part: Kept) -> None:
        self._parts[at] = part
        if any(gap.kind in _PASSING for gap in part.reviewed.ledger.coverage.gaps):
            return
        # What a later run takes from here costs that run nothing.
        ledger, followed = part.reviewed.ledger, part.followed or Followed()
        ledger = replace(ledger, coverage=replace(ledger.coverage, guard=_as_cached(ledger.coverage.guard)))
        kept = Kept(replace(part.reviewed, ledger=ledger))
        if not followed.gaps:
            kept = Kept(kept.reviewed, replace(followed, use=_as_cached(followed.use)), part.head)
        self._kept.put(self._key(at), _KEPT.dump_json(kept).decode())

    def _recalled(self, at: int) -> Kept | None:
        try:
            return _KEPT.validate_json(self._kept.get(self._key(at)) or "")
        except ValidationError:
            return None

    def _key(self, at: int) -> str:
        commit = self._audit.history.changes[at].commit
        return digest(self._setup, commit, self._logs_digest(commit))

    def _logs_digest(self, commit: str) -> str:
        return digest(*(f"{log.name} {len(log.steps)}" for log in self._audit.known_logs.get(commit, ())))


def _as_cached(use: GuardUse | None) -> GuardUse | None:
    if use is None:
        return None
    return GuardUse(use.model, use.provider, cached_calls=use.calls + use.cached_calls, dropped=use.dropped)


def _work(audit: Audit, guard: Guard | None, at: int, reviewed: Reviewed | None) -> Part:
    reviewed = reviewed or review_change(audit, at, guard)
    return reviewed, follow_change(audit, at, reviewed, guard)


_Start = Callable[[int, Reviewed | None], Future[Part]]


@contextmanager
def _workers(audit: Audit, guard: Guard | None, jobs: int | None, changes: int) -> Iterator[_Start]:
    """The rules need cores, so processes. The guard needs patience and one budget, so threads."""
    processes = jobs or min(os.cpu_count() or 1, _MOST_PROCESSES, changes // _CHANGES_A_PROCESS)
    pool: Executor
    if guard or processes < 2:
        pool = ThreadPoolExecutor((jobs or _CALLS_AT_ONCE) if guard else 1)
        work = partial(_work, audit, guard)
    else:
        os.environ["PYTHONSAFEPATH"] = "1"  # or a new process would import from the working folder, which is audited
        pool = ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), _begin, (audit,))
        work = partial(_work_in_process)
    try:
        yield partial(pool.submit, work)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


_of_process: dict[str, Audit] = {}


def _begin(audit: Audit) -> None:
    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    _of_process["audit"] = audit
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # the parent says what happened
    Thread(target=end_with_parent, daemon=True).start()


def _work_in_process(at: int, reviewed: Reviewed | None) -> Part:
    return _work(_of_process["audit"], None, at, reviewed)
