"""People's decisions. Each is kept for ever, and follows its code through the repository's pull requests."""

from collections.abc import Sequence

import sqlalchemy as sa
from sqlalchemy.orm import Session

from loose_ends.core.decisions import Target
from loose_ends.core.finding import Decision
from loose_ends.core.settle import Report, settle
from loose_ends.service.store.entries import author_of
from loose_ends.service.store.lessons import forget_overruled, learn, with_lessons
from loose_ends.service.store.pulls import open_pulls_of, request_refresh
from loose_ends.service.store.reviews import shown_review
from loose_ends.service.store.tables import DecisionRow, EntryRow, PullRow, ReviewRow


def report_of(session: Session, review: ReviewRow) -> Report | None:
    """The review as it stands after every decision. None until it has a result."""
    if review.ledger is None or review.config is None:
        return None
    logs = {finding.created_by.log for finding in review.ledger.findings}
    rows = decisions_in(session, review.pull.repository_id)
    decisions = [row.decision for row in rows if reaches(row, review.pull_id, logs)]
    config = with_lessons(session, review, review.config)
    return settle(review.ledger, config, decisions, Target(review.pull.number, review.base_ref))


def first_authors(session: Session, pull: PullRow, report: Report) -> dict[str, str]:
    """Who opened the earliest pull request that held each finding's code. It stays theirs in anybody else's."""
    ids = {key for finding in report.findings for key in (finding.id, finding.identity)}
    earlier = sa.select(EntryRow).join(PullRow).where(PullRow.repository_id == pull.repository_id, EntryRow.id.in_(ids))
    authors = {
        (entry.finding.identity, entry.finding.fingerprint): author_of(entry.finding, entry.pull.known)
        for entry in session.scalars(earlier.order_by(PullRow.number.desc()))
        if entry.pull.known
    }
    return {it.id: author for it in report.findings if (author := authors.get((it.identity, it.fingerprint)))}


def decisions_in(session: Session, repository_id: int) -> list[DecisionRow]:
    """Oldest first, by when they were made: their deliveries can come in any order."""
    rows = session.scalars(sa.select(DecisionRow).join(PullRow).where(PullRow.repository_id == repository_id))
    return sorted(rows, key=lambda row: (row.decision.at or "", row.id))


def reaches(row: DecisionRow, pull_id: int, logs: set[str | None]) -> bool:
    """The same command in another run is another deed, and an incomplete review is accepted only where it stands."""
    return row.pull_id == pull_id or (row.decision.verb != "accept" and (row.log is None or row.log in logs))


def is_recorded(session: Session, pull: PullRow, command: str) -> bool:
    return session.scalar(sa.select(DecisionRow.id).filter_by(pull_id=pull.id, command=command).limit(1)) is not None


def record_decisions(
    session: Session, pull: PullRow, command: str, decisions: Sequence[Decision], report: Report
) -> None:
    logs: dict[str | None, str | None] = {finding.id: finding.created_by.log for finding in report.findings}
    session.add_all(
        DecisionRow(pull_id=pull.id, command=command, decision=decision, log=logs.get(decision.finding))
        for decision in decisions
    )
    learn(session, pull, decisions, report)
    made_here = [row.decision for row in decisions_in(session, pull.repository_id) if row.pull_id == pull.id]
    forget_overruled(session, pull, made_here)
    _refresh_all_affected(session, pull, decisions)


def _refresh_all_affected(session: Session, pull: PullRow, decisions: Sequence[Decision]) -> None:
    """This pull request, and the others that hold the same code."""
    covered = {decision.fingerprint for decision in decisions}
    affected = {pull.id: pull}
    for other in open_pulls_of(session, pull.repository):
        review = shown_review(session, other)
        if review and review.ledger and any(finding.fingerprint in covered for finding in review.ledger.findings):
            affected[other.id] = other
    merged = sa.select(EntryRow).join(PullRow).where(PullRow.repository_id == pull.repository_id)
    for entry in session.scalars(merged.where(PullRow.state == "merged", EntryRow.closed_by.is_(None))):
        if entry.finding.fingerprint in covered:
            affected[entry.pull_id] = entry.pull
    for _, each in sorted(affected.items()):
        request_refresh(session, each)
