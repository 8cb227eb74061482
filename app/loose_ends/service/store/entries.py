"""The lasting ledger: an entry for each finding that a pull request was ever told of."""

from collections.abc import Sequence

import sqlalchemy as sa
from sqlalchemy.orm import Session

from loose_ends.core.settle import Report
from loose_ends.service.store.tables import EntryRow, PullRow

OWED = ("open", "unverified", "deferred")


def record_entries(session: Session, pull: PullRow, report: Report) -> None:
    entries = {entry.id: entry for entry in session.scalars(sa.select(EntryRow).filter_by(pull_id=pull.id))}
    for finding in report.findings:
        entry = entries.pop(finding.id, None)
        if entry is None:
            if finding.state != "fulfilled" or finding.decision:  # what was done from the start was never a loose end
                session.add(EntryRow(pull_id=pull.id, id=finding.id, finding=finding, state=finding.state))
        elif entry.closed_by is None:
            entry.finding, entry.state = finding, finding.state
    if report.coverage.undisturbed:
        for gone in entries.values():
            if gone.state in OWED:
                gone.state = "removed"


def debts_of(session: Session, repository_id: int) -> Sequence[EntryRow]:
    """What merged pull requests still owe."""
    merged = sa.select(EntryRow).join(PullRow).where(PullRow.repository_id == repository_id, PullRow.state == "merged")
    return session.scalars(merged.where(EntryRow.state.in_(OWED)).order_by(EntryRow.pull_id, EntryRow.id)).all()


def is_debt(entry: EntryRow) -> bool:
    """Deferred, or merged while it was still asked for."""
    finding, pull_state = entry.finding, entry.pull.state
    if entry.state not in OWED or finding.shadow:
        return False
    if entry.state == "deferred":
        # Closing a pull request takes its code away, but not what its agent did.
        return pull_state != "closed" or finding.created_by.log is not None
    return pull_state == "merged" and (finding.severity != "low" or finding.blocking)
