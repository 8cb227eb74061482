"""The lasting ledger: an entry for each finding that a pull request was ever told of."""

from collections.abc import Sequence
from datetime import datetime, timedelta

import sqlalchemy as sa
from sqlalchemy.orm import Session

from loose_ends.core.finding import Finding
from loose_ends.core.settings import Due
from loose_ends.core.settle import Report
from loose_ends.github.api.replies import Pull
from loose_ends.service.store.columns import now
from loose_ends.service.store.tables import OWED, EntryRow, PullRow


def record_entries(session: Session, pull: PullRow, report: Report) -> None:
    entries = {entry.id: entry for entry in session.scalars(sa.select(EntryRow).filter_by(pull_id=pull.id))}
    for finding in report.findings:
        entry = entries.pop(finding.id, None)
        if entry is None and (finding.state != "fulfilled" or finding.decision):  # else it was never a loose end
            session.add(entry := EntryRow(pull_id=pull.id, id=finding.id, found_at=_opened_at(finding) or now()))
        if entry and entry.closed_by is None:
            entry.finding, entry.state = finding, finding.state
            entry.rule, entry.severity = finding.rule, finding.severity
            entry.logs_unquoted = report.settings.quote_logs == "never"
            if pull.known and pull.known.merged:
                _assign(entry, pull.known, report.settings.due)
    if report.coverage.undisturbed:
        for gone in entries.values():
            if gone.state in OWED:
                gone.state = "removed"


def _assign(entry: EntryRow, pull: Pull, due: Due) -> None:
    """To whoever deferred it, else the author, else the person who merged a bot's work."""
    finding = entry.finding
    if _is_owed_after_merge(finding):
        deferred_by = finding.decision.by if finding.decision and finding.state == "deferred" else None
        entry.owner = deferred_by or (pull.merged_by if pull.by_bot else None) or author_of(finding, pull)
        days = timedelta(days=due.high if finding.severity == "high" else due.medium)
        entry.due_at = entry.due_at or (_opened_at(finding) or pull.merged_at or now()) + days
    elif finding.owed:  # a lesson has folded it since
        entry.owner = entry.due_at = None


def author_of(finding: Finding, pull: Pull) -> str:
    return finding.opened.author if finding.opened else pull.author


def _opened_at(finding: Finding) -> datetime | None:
    return datetime.fromisoformat(finding.opened.at) if finding.opened else None


def _is_owed_after_merge(finding: Finding) -> bool:
    asked_for = finding.outstanding and (finding.severity != "low" or finding.blocking)
    return (asked_for or finding.state == "deferred") and not finding.shadow


def debts_of(session: Session, repository_id: int) -> Sequence[EntryRow]:
    """What merged pull requests still owe."""
    merged = sa.select(EntryRow).join(PullRow).where(PullRow.repository_id == repository_id, PullRow.state == "merged")
    return session.scalars(merged.where(EntryRow.state.in_(OWED)).order_by(EntryRow.pull_id, EntryRow.id)).all()
