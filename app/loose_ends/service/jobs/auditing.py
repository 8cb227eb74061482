"""The job that takes a repository's audit a turn further: it plans it, reviews some changes, or enters the result.

Pull requests come first. A turn does not start while one waits for its review, and leaves them a share of the month.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import lru_cache

import sqlalchemy as sa
from sqlalchemy.orm import Session

from loose_ends.audit.cost import SharedBudget, expected, lines_for_guard
from loose_ends.audit.history import Known, Merged, history_of, logs_in
from loose_ends.audit.reviewing import Audit, follow_change, review_change, still_owed
from loose_ends.core.change import Change
from loose_ends.core.errors import InputError
from loose_ends.github.api.errors import Refused, Unavailable
from loose_ends.github.api.replies import Pull, PullReply, pull_of
from loose_ends.github.read.history import read_history
from loose_ends.github.read.logs import with_logs
from loose_ends.github.read.logs.search import Search
from loose_ends.github.read.settings import read_config
from loose_ends.guard import Budget, Guard, ModelError
from loose_ends.guard.models.types import Amount
from loose_ends.inputs.logs import join_logs
from loose_ends.inputs.redaction import Redactor
from loose_ends.service.context import Service
from loose_ends.service.store.audits import (
    StoredLogs,
    audit_pull,
    enter_in_ledger,
    merged_pulls,
    refresh_entries,
    request_turn,
)
from loose_ends.service.store.database import DATABASE_AWAY
from loose_ends.service.store.logs import add, additions, tag_key, uploads_for
from loose_ends.service.store.pulls import lock_pull
from loose_ends.service.store.queue import Job
from loose_ends.service.store.tables import AUDIT_NUMBER, UNFINISHED, AuditedChangeRow, AuditRow, ReviewRow
from loose_ends.service.telemetry import note, report_fault

_TURN_SECONDS = 20
_WAIT_SECONDS = 2
_LONGEST_WAIT = 30  # turns; a service that is never idle still gets on with it
_ATTEMPTS_IN_AN_OUTAGE = 20  # about an hour
_CAUSE_CHARACTERS = 500

_history_of = lru_cache(maxsize=4)(history_of)


def take_turn(service: Service, job: Job) -> None:
    with service.database.reading() as session:
        row, busy = _still_wanted(session, job), _pulls_are_waiting(session)
    if row is None:
        return
    if busy and row.waits < _LONGEST_WAIT:
        with _changing(service, job, row) as (session, stored):
            if stored:
                stored.waits += 1
                request_turn(session, stored, delay=_WAIT_SECONDS)
        return
    try:
        with _opened(service, row) as audit:
            (_plan if row.state == "planning" else _go_on)(service, job, row, audit)
    except DATABASE_AWAY:
        raise
    except Unavailable as error:
        if job.attempt < _ATTEMPTS_IN_AN_OUTAGE:
            raise
        _fail(service, job, row, str(error))
    except (Refused, InputError) as error:
        _fail(service, job, row, str(error))
    except Exception as error:
        report_fault(error, job=job.kind)
        _fail(service, job, row, "Loose Ends ran into a fault of its own.")


def update_entries(service: Service, job: Job) -> None:
    """After a decision on one of an audit's findings, or a lesson that bears on one."""
    with service.database.writing.begin() as session:
        if row := lock_pull(session, int(job.row)):
            refresh_entries(session, row)


def _pulls_are_waiting(session: Session) -> bool:
    return session.scalar(sa.select(ReviewRow.id).where(ReviewRow.state.in_(UNFINISHED)).limit(1)) is not None


@contextmanager
def _opened(service: Service, row: AuditRow) -> Iterator[Audit]:
    repository, repo = row.repository, row.repository.repo
    client, clones = service.client_for(repository), service.clones_for(repository)
    with clones.open(client, repo) as shallow:
        head = row.head or shallow.fetch_ref(f"refs/heads/{repo.default_branch}")
        if head is None:
            raise InputError(f"{repo.full_name} has no commits on {repo.default_branch}.")
        shallow.fetch_commits(head)
        config = read_config(client, clones, Pull(repo, AUDIT_NUMBER, head, head, "", repo.default_branch, ""), head)
    with service.database.reading() as session:
        stored = sa.select(AuditedChangeRow.commit, AuditedChangeRow.log_ids).filter_by(audit_id=row.id)
        logs = StoredLogs(service.database, dict(session.execute(stored).all()))
    with replace(clones, with_history=True).open(client, repo) as clone:
        clone.fetch_commits(head)
        history = _history_of(clone.directory, head, row.since)
        yield Audit(history, config, logs, tag_key(service.credentials, repository))


def _plan(service: Service, job: Job, row: AuditRow, audit: Audit) -> None:
    history, guard = audit.history, _guard(service, row, audit)
    changes = [history.changes[position] for position in _unreviewed(service, row, audit)]
    cost = expected(guard, lines_for_guard(history.directory, changes, audit.config)) if guard else None
    with _changing(service, job, row) as (session, stored):
        if stored:
            stored.head, stored.changes, stored.state = history.head, len(changes), "running"
            stored.rules_alone = guard is None  # a model that is set later has been given no budget
            if cost and changes:
                stored.state, stored.expected_tokens, stored.expected_usd = "planned", round(cost.tokens), cost.usd
            else:
                request_turn(session, stored)


def _unreviewed(service: Service, row: AuditRow, audit: Audit) -> list[int]:
    """The newest first, so that a change's later logs are known. What had a review is on the ledger already."""
    with service.database.reading() as session:
        reviewed = {pull.known.merge_commit for pull in merged_pulls(session, row.repository_id) if pull.known}
    changes = list(enumerate(audit.history.changes))
    return [at for at, it in reversed(changes) if it.commit not in reviewed and it.commit not in audit.known_logs]


def _go_on(service: Service, job: Job, row: AuditRow, audit: Audit) -> None:
    waiting, deadline = _unreviewed(service, row, audit), time.monotonic() + _TURN_SECONDS
    while waiting:
        if not _review(service, job, row, audit, waiting.pop(0)):
            return
        with service.database.reading() as session:
            if time.monotonic() > deadline or _pulls_are_waiting(session):
                break
    if not waiting:
        _finish(service, job, row, audit)
        return
    with _changing(service, job, row) as (session, stored):
        if stored:
            stored.waits = 0
            request_turn(session, stored)


def _review(service: Service, job: Job, row: AuditRow, audit: Audit, position: int) -> bool:
    """False once the audit has been stopped or replaced."""
    merged = audit.history.changes[position]
    pull = _pull_of(service, row, merged)
    found = _logs_on_github(service, row, pull) if pull else Change()
    logs = join_logs([*found.logs, *logs_in(audit.history.directory, merged)])
    spent = Amount(row.spent_tokens, row.spent_usd)
    budget = SharedBudget(row.budget_usd, row.budget_tokens, "it in a new audit, which pays for nothing twice", spent)
    guard = None if row.rules_alone else _guard(service, row, audit)
    if guard and guard.budget:
        guard = replace(guard, budget=_WithinTheMonth(budget, guard.budget))
    assert audit.key and isinstance(audit.known_logs, StoredLogs)
    with_own = replace(audit, known_logs=replace(audit.known_logs, at_hand={merged.commit: logs}))
    reviewed = review_change(with_own, position, guard, _as_on_github(pull, found))
    followed = follow_change(with_own, position, reviewed, guard)
    added = additions(logs, {}, key=audit.key, vocabulary=audit.config.vocabulary, repository_id=row.repository_id)
    with _changing(service, job, row) as (session, stored):
        if stored is None or session.get(AuditedChangeRow, (row.id, merged.commit)) is not None:
            return False
        for log, _ in added.rows:
            log.pull_id = audit_pull(session, row.repository).id
        add(session, added)
        session.flush()
        ids = audit.known_logs.ids[merged.commit] = [log.id for log, _ in added.rows]
        session.add(
            AuditedChangeRow(audit_id=row.id, commit=merged.commit, reviewed=reviewed, followed=followed, log_ids=ids)
        )
        stored.done += 1
        stored.spent_tokens = row.spent_tokens = round(budget.spent.tokens)
        stored.spent_usd = row.spent_usd = budget.spent.usd or 0
    return True


def _guard(service: Service, row: AuditRow, audit: Audit) -> Guard | None:
    return service.guard_for(row.repository) if audit.config.settings.guard != "off" else None


def _pull_of(service: Service, row: AuditRow, merged: Merged) -> Pull | None:
    """Anyone can write a number in a commit's subject, so GitHub has to confirm it."""
    repo = row.repository.repo
    reply = (
        service.client_for(row.repository).find(f"{repo.api}/pulls/{merged.pull}", PullReply) if merged.pull else None
    )
    return pull_of(repo, reply) if reply and reply.merge_commit_sha == merged.commit else None


def _logs_on_github(service: Service, row: AuditRow, pull: Pull) -> Change:
    client, clones = service.client_for(row.repository), service.clones_for(row.repository)
    with service.database.reading() as session:
        uploads = () if pull.fork else tuple(uploads_for(session, row.repository_id, pull.head_ref).values())
    with clones.open(client, pull.repo) as clone:
        history = read_history(client, pull)
        clone.fetch_commits(history.merge_base_commit.sha)
        return with_logs(Change(), Search(clones, clone, pull, history, uploads))


def _as_on_github(pull: Pull | None, found: Change) -> Known | None:
    if pull is None:
        return None
    owner = (pull.merged_by if pull.by_bot else None) or pull.author
    return Known(pull.author, owner, pull.head_ref, f"{pull.title}\n\n{pull.body}".strip(), found.gaps)


def _finish(service: Service, job: Job, row: AuditRow, audit: Audit) -> None:
    positions = {merged.commit: position for position, merged in enumerate(audit.history.changes)}
    with service.database.reading() as session:
        rows = session.scalars(sa.select(AuditedChangeRow).filter_by(audit_id=row.id))
        parts = {positions[it.commit]: (it.reviewed, it.followed) for it in rows}
    ledger = still_owed(audit, row.since.date().isoformat(), parts)
    marked = (replace(it, private=it.private or it.rule in audit.config.private_rules) for it in ledger.findings)
    with _changing(service, job, row) as (session, stored):
        if stored:
            stored.changes = stored.done
            enter_in_ledger(session, stored, replace(ledger, findings=tuple(marked)), audit.config)
    note("audited", repository=row.repository.repo.full_name, changes=len(parts), owed=len(ledger.findings))


def _fail(service: Service, job: Job, row: AuditRow, cause: str) -> None:
    with _changing(service, job, row) as (_, stored):
        if stored:
            stored.state = "stopped"
            stored.fault = Redactor().redact(cause)[:_CAUSE_CHARACTERS]


@contextmanager
def _changing(service: Service, job: Job, row: AuditRow) -> Iterator[tuple[Session, AuditRow | None]]:
    with service.database.writing.begin() as session:
        if _still_wanted(session, job):
            audit_pull(session, row.repository)
        yield session, _still_wanted(session, job)


def _still_wanted(session: Session, job: Job) -> AuditRow | None:
    row = session.get(AuditRow, int(job.row), populate_existing=True)
    wanted = row and row.turn == job.revision and row.state in ("planning", "running")
    return row if row and wanted and row.repository.removed_at is None else None


@dataclass
class _WithinTheMonth:
    """The audit's own budget, and the monthly ones up to where they warn. The rest is for pull requests."""

    own: SharedBudget
    month: Budget
    _in_own: dict[int, int] = field(default_factory=dict)

    def remaining(self) -> Amount:
        own, month = self.own.remaining(), self.month.remaining()
        return Amount(min(own.tokens, month.tokens), min(own.usd or 0, month.usd or 0))

    def reserve(self, prompt: Amount, reply: Amount) -> int:
        if self.month.warnings():
            raise ModelError("A monthly cap is nearly used up, and the rest of it is kept for pull requests.")
        own = self.own.reserve(prompt, reply)
        try:
            reservation = self.month.reserve(prompt, reply)
        except ModelError:
            self.own.settle(own, Amount(0, None))
            raise
        self._in_own[reservation] = own
        return reservation

    def settle(self, reservation: int, spent: Amount) -> None:
        self.own.settle(self._in_own.pop(reservation), spent)
        self.month.settle(reservation, spent)

    def warnings(self) -> tuple[str, ...]:
        return ()
