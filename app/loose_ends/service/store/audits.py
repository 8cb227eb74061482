"""A repository's audit: asked for, reviewed a change at a time, and entered in the ledger.

Its findings hang from a pull request of the number 0, which stands for all that was merged without a review. So they
are listed, decided on and closed by later merges like any others.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Session

from loose_ends.core.agent_log import AgentLog
from loose_ends.core.coverage import Coverage
from loose_ends.core.finding import Finding
from loose_ends.core.ledger import Ledger
from loose_ends.core.settings import Config
from loose_ends.github.api.replies import Pull
from loose_ends.service.store.database import Database
from loose_ends.service.store.decisions import report_of
from loose_ends.service.store.entries import record_entries
from loose_ends.service.store.logs import logs_with_ids
from loose_ends.service.store.pulls import record_pull, remember
from loose_ends.service.store.queue import Job, enqueue
from loose_ends.service.store.reviews import previous_ledger, shown_review
from loose_ends.service.store.tables import (
    AUDIT_NUMBER,
    OWED,
    AuditedChangeRow,
    AuditRow,
    EntryRow,
    LogRow,
    PullRow,
    RepositoryRow,
    ReviewRow,
)


def audit_of(session: Session, repository_id: int | None) -> AuditRow | None:
    return session.scalar(sa.select(AuditRow).filter_by(repository_id=repository_id))


def audit_pull(session: Session, repository: RepositoryRow) -> PullRow:
    """Locked. Whoever changes the audit takes this lock first."""
    row = record_pull(session, repository, AUDIT_NUMBER)
    row.state = "merged"
    return row


def audited_since(session: Session, repository_id: int | None) -> datetime | None:
    """Where the audit that is on the ledger starts."""
    own = sa.select(ReviewRow.ledger).join(PullRow).filter_by(repository_id=repository_id, number=AUDIT_NUMBER)
    ledger = session.scalar(own)
    audit = ledger.coverage.audit if ledger else None
    return datetime.fromisoformat(f"{audit.since}T00:00Z") if audit else None


def request_audit(session: Session, repository: RepositoryRow, since: datetime, by: str) -> AuditRow:
    """Its findings will replace the last audit's, so it reaches back at least as far. One under way is dropped."""
    audit_pull(session, repository)
    session.execute(sa.delete(AuditRow).filter_by(repository_id=repository.id))
    since = min(since, audited_since(session, repository.id) or since)
    session.add(row := AuditRow(repository=repository, since=since, by=by))
    session.flush()
    request_turn(session, row)
    return row


def request_turn(session: Session, audit: AuditRow, *, delay: float = 0) -> None:
    """Only the job that was asked for last counts, so one that runs twice does not double the rest."""
    audit.turn += 1
    enqueue(session, Job("audit", audit.repository.installation_id, str(audit.id), revision=audit.turn), delay=delay)


def merged_pulls(session: Session, repository_id: int) -> list[PullRow]:
    """Those that the service has reviewed."""
    merged = sa.select(PullRow).filter_by(repository_id=repository_id, state="merged")
    return [row for row in session.scalars(merged) if not row.is_audit and row.known]


@dataclass(frozen=True)
class StoredLogs(Mapping[str, Sequence[AgentLog]]):
    """By the commit of their change. Few findings need them, so they are read when asked for."""

    database: Database
    ids: dict[str, Sequence[int]]
    at_hand: Mapping[str, Sequence[AgentLog]] = field(default_factory=dict)  # of the change under review

    def __getitem__(self, commit: str) -> Sequence[AgentLog]:
        if commit in self.at_hand or not self.ids[commit]:
            return self.at_hand.get(commit, ())
        with self.database.reading() as session:
            return tuple(logs_with_ids(session, self.ids[commit]).values())

    def __iter__(self) -> Iterator[str]:
        return iter({*self.ids, *self.at_hand})

    def __len__(self) -> int:
        return len({*self.ids, *self.at_hand})


def enter_in_ledger(session: Session, audit: AuditRow, ledger: Ledger, config: Config) -> None:
    assert ledger.base and ledger.head
    repo, row = audit.repository.repo, audit_pull(session, audit.repository)
    branch = repo.default_branch
    remember(row, Pull(repo, AUDIT_NUMBER, ledger.head, ledger.base, branch, branch, "", state="closed", merged=True))
    ledger = _in_place_of_the_last(session, row, ledger)
    session.execute(sa.delete(ReviewRow).filter_by(pull_id=row.id))
    # Without a head, so that no event or check run about that commit is taken to concern it.
    review = ReviewRow(pull=row, head="", base_ref=branch, state="done", published_state="done")
    review.was_current, review.ledger = True, ledger
    review.config = replace(config, rules=(), vocabulary=(), lessons=())
    session.add(review)
    refresh_entries(session, row)
    _keep_only_cited_logs(session, audit, row, ledger)
    session.execute(sa.delete(AuditedChangeRow).filter_by(audit_id=audit.id))
    audit.state = "done"
    # What was merged meanwhile may have closed some of it.
    for later in merged_pulls(session, audit.repository_id):
        if later.known and later.known.merged_at and later.known.merged_at >= audit.started_at:
            enqueue(session, Job("merge", audit.repository.installation_id, str(later.id)))


def _in_place_of_the_last(session: Session, row: PullRow, ledger: Ledger) -> Ledger:
    """Closes what the last audit found and this one does not. What this one could not have found stays."""
    found, kept = {finding.id for finding in ledger.findings}, []
    last = {finding.id: finding for finding in (previous_ledger(session, row) or Ledger()).findings}
    for entry in session.scalars(sa.select(EntryRow).filter_by(pull_id=row.id)):
        if entry.id in found:
            entry.closed_by = None  # it has been opened again
        elif entry.id in last and entry.closed_by is None and _out_of_reach(entry.finding, ledger.coverage):
            kept.append(last[entry.id])
        elif entry.state in OWED:
            entry.state = "removed"
    return replace(ledger, findings=(*ledger.findings, *kept))


def _out_of_reach(finding: Finding, coverage: Coverage) -> bool:
    origin = finding.created_by
    if "guard" in finding.found_by and coverage.audit and coverage.audit.by_rules_alone:
        return True
    if origin.log:
        return all(log.name != origin.log for log in coverage.logs)
    return any(gap.incomplete and gap.kind != "unread" and gap.path == origin.path for gap in coverage.gaps)


def refresh_entries(session: Session, row: PullRow) -> None:
    review = shown_review(session, row)
    if review and (report := report_of(session, review)):
        record_entries(session, row, report)


def _keep_only_cited_logs(session: Session, audit: AuditRow, row: PullRow, ledger: Ledger) -> None:
    commits = {finding.opened.commit for finding in ledger.findings if finding.opened and finding.created_by.log}
    own = sa.select(AuditedChangeRow.log_ids).filter_by(audit_id=audit.id).where(AuditedChangeRow.commit.in_(commits))
    cited = [log_id for ids in session.scalars(own) for log_id in ids]
    session.execute(sa.delete(LogRow).filter_by(pull_id=row.id).where(LogRow.id.not_in(cited)))
