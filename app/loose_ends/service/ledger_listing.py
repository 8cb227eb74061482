"""What is still owed across repositories, as `loose-ends ledger` lists it."""

import csv
import json
from collections.abc import Iterator, Sequence
from io import StringIO

import sqlalchemy as sa
from sqlalchemy.orm import Session

from loose_ends.core.finding import SEVERITY_RANK, Decision
from loose_ends.reports.json_report import decision_as_json, finding_as_json
from loose_ends.reports.wording import place
from loose_ends.service.store.ledger import Filters, Item, everything_in, is_late, items_at, matching
from loose_ends.service.store.tables import OWED, ListingRow, RepositoryRow
from loose_ends.service.tabulating import table

_READ_AT_ONCE = 500
_CSV_COLUMNS = (
    *("repository", "pull_request", "pull_request_state", "id", "state", "severity", "rule", "subject", "action"),
    *("place", "found_at", "closed_by", "decisions", "owner", "due_at", "late"),
)
_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r")


def ledger_items(
    session: Session, repositories: Sequence[int], filters: Filters, *, settled_too: bool, limit: int | None, page: int
) -> list[Item]:
    """In the order of `repositories`; within one, what is late comes first, and then what is most severe."""
    if not repositories:
        return []
    listed = ListingRow.view == "owed"
    if settled_too:
        listed |= ListingRow.decided & (ListingRow.view != "repeat")
    order = (
        sa.case({key: place for place, key in enumerate(repositories)}, value=ListingRow.repository_id),
        is_late().desc(),
        sa.case(SEVERITY_RANK, value=ListingRow.severity).desc(),
        *(ListingRow.pull_id, ListingRow.finding_id),
    )
    query = sa.select(ListingRow.id).where(listed, *matching(session, everything_in(repositories), filters, None))
    ids = session.scalars(query.order_by(*order).limit(limit).offset((limit or 0) * (page - 1))).all()
    starts = range(0, len(ids), _READ_AT_ONCE)
    return [item for start in starts for item in items_at(session, ids[start : start + _READ_AT_ONCE])]


def repositories_named(session: Session, name: str | None) -> list[int]:
    """By name: an owner's, one, or without a name all."""
    rows = sorted(session.scalars(sa.select(RepositoryRow)), key=lambda row: row.repo.full_name)
    return [row.id for row in rows if is_named(row.repo.full_name, name)]


def is_named(full_name: str, owner_or_repository: str | None) -> bool:
    return not owner_or_repository or f"{full_name}/".lower().startswith(f"{owner_or_repository}/".lower())


def as_table(items: Sequence[Item]) -> str:
    if not items:
        return "Nothing is owed."
    heading = ("Pull request", "Id", "Severity", "State", "Found", "Owner", "Due", "What")
    return table(heading, [row for item in items for row in _table_rows(item)])


def as_json(items: Sequence[Item]) -> str:
    entries = [
        {
            **_whereabouts(item),
            **finding_as_json(item.entry.finding),
            "state": item.entry.state,
            "decisions": list(map(decision_as_json, item.decisions)),
        }
        for item in items
    ]
    return json.dumps({"version": 1, "findings": entries}, indent=2)


def as_csv(items: Sequence[Item], *, heading: bool = True) -> str:
    writer = csv.DictWriter(text := StringIO(), _CSV_COLUMNS, extrasaction="ignore", lineterminator="\n")
    if heading:
        writer.writeheader()
    for item in items:
        finding = item.entry.finding
        cells = {**_whereabouts(item), **finding_as_json(finding), "state": item.entry.state}
        cells |= {"place": place(finding.created_by), "decisions": "\n".join(map(_described, item.decisions))}
        writer.writerow({column: _as_text(value) for column, value in cells.items()})
    return text.getvalue().removesuffix("\n")


def _whereabouts(item: Item) -> dict[str, object]:
    return {
        "repository": item.repository,
        "pull_request": opened.pull if (opened := item.entry.finding.opened) else item.entry.pull.number,
        "pull_request_state": item.entry.pull.state,
        "found_at": f"{item.entry.found_at:%Y-%m-%dT%H:%M:%SZ}",
        "closed_by": item.entry.closed_by,
        "owner": item.owner or None,
        "due_at": item.entry.due_at and f"{item.entry.due_at:%Y-%m-%dT%H:%M:%SZ}",
        "late": item.late,
    }


def _table_rows(item: Item) -> Iterator[tuple[str, ...]]:
    entry, finding = item.entry, item.entry.finding
    pull = f"{item.repository}{entry.pull.label} ({entry.pull.state})"
    what = f"{finding.subject} ({place(finding.created_by)})"
    due = f"{entry.due_at:%Y-%m-%d}{' LATE' * item.late}" if entry.due_at else ""
    yield pull, entry.id, finding.severity, entry.state, f"{entry.found_at:%Y-%m-%d}", item.owner, due, what
    notes = [*([finding.action] if entry.state in OWED else []), *map(_described, item.decisions)]
    if entry.closed_by:
        proof = f" at {place(finding.fulfilled_by)}" if finding.fulfilled_by else ""
        notes.append(f"{entry.state} by #{entry.closed_by}{proof}")
    yield from ((*[""] * 7, note) for note in notes)


def _described(decision: Decision) -> str:
    said = f"{decision.verb} by {decision.by} on {(decision.at or '')[:10]}"
    return f"{said}: {decision.reason}" if decision.reason else said


def _as_text(value: object) -> object:
    """A spreadsheet would run such a cell."""
    return f"'{value}" if isinstance(value, str) and value.lstrip(" \n").startswith(_STARTS_A_FORMULA) else value
