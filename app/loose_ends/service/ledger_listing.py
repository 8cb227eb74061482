"""What is still owed across repositories, as `loose-ends ledger` lists it."""

import csv
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from io import StringIO

import sqlalchemy as sa
from sqlalchemy.orm import Session

from loose_ends.core.finding import SEVERITY_RANK, Decision
from loose_ends.reports.json_report import decision_as_json, finding_as_json
from loose_ends.reports.wording import place
from loose_ends.service.store.decisions import decisions_in
from loose_ends.service.store.entries import OWED, is_debt, is_late
from loose_ends.service.store.tables import DecisionRow, EntryRow, RepositoryRow
from loose_ends.service.tabulating import table

_CSV_COLUMNS = (
    *("repository", "pull_request", "pull_request_state", "id", "state", "severity", "rule", "subject", "action"),
    *("place", "found_at", "closed_by", "decisions", "owner", "due_at", "late"),
)
_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r")


@dataclass(frozen=True, slots=True)
class Item:
    repository: str
    entry: EntryRow
    decisions: tuple[Decision, ...]  # oldest first


def ledger_items(session: Session, repository: str | None, *, settled_too: bool) -> list[Item]:
    """A debt that a release pull request carried along is listed once, under the first merged one that had it."""
    decisions = cache(partial(decisions_in, session))
    entries = sa.select(EntryRow) if settled_too else sa.select(EntryRow).where(EntryRow.state.in_(OWED))
    items: dict[object, Item] = {}
    oldest_first = session.scalars(entries.order_by(EntryRow.pull_id, EntryRow.id))
    for entry in sorted(oldest_first, key=lambda entry: entry.pull.state != "merged"):
        name, finding = entry.pull.repository.repo.full_name, entry.finding
        if repository and not _is_named(name, repository):
            continue
        made = tuple(_decisions_on(entry, decisions(entry.pull.repository_id)))
        if is_debt(entry) or (settled_too and (made or entry.closed_by)):
            same_debt = (entry.pull.repository_id, finding.identity, finding.fingerprint, finding.created_by.log)
            items.setdefault((same_debt, entry.state), Item(name, entry, made))
    return sorted(items.values(), key=_place_in_list)


def repositories_named(session: Session, repository: str) -> list[int]:
    return [row.id for row in session.scalars(sa.select(RepositoryRow)) if _is_named(row.repo.full_name, repository)]


def _is_named(full_name: str, owner_or_repository: str) -> bool:
    return owner_or_repository.lower() in (full_name.lower(), full_name.lower().partition("/")[0])


def _place_in_list(item: Item) -> tuple[str, bool, int, int, str]:
    entry = item.entry
    return item.repository, not is_late(entry), -SEVERITY_RANK[entry.finding.severity], entry.pull_id, entry.id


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


def as_csv(items: Sequence[Item]) -> str:
    writer = csv.DictWriter(text := StringIO(), _CSV_COLUMNS, extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    for item in items:
        finding = item.entry.finding
        cells = {**_whereabouts(item), **finding_as_json(finding), "state": item.entry.state}
        cells |= {"place": place(finding.created_by), "decisions": "\n".join(map(_described, item.decisions))}
        writer.writerow({column: _as_text(value) for column, value in cells.items()})
    return text.getvalue().removesuffix("\n")


def _decisions_on(entry: EntryRow, rows: Sequence[DecisionRow]) -> Iterator[Decision]:
    """All that were made on it in its own pull request, and the one that followed its code from another."""
    finding = entry.finding
    for row in rows:
        decision = row.decision
        own = row.pull_id == entry.pull_id and decision.finding == finding.id
        if (own and not decision.proposed) or decision == finding.decision:
            yield decision


def _whereabouts(item: Item) -> dict[str, object]:
    return {
        "repository": item.repository,
        "pull_request": item.entry.pull.number,
        "pull_request_state": item.entry.pull.state,
        "found_at": f"{item.entry.found_at:%Y-%m-%dT%H:%M:%SZ}",
        "closed_by": item.entry.closed_by,
        "owner": item.entry.owner,
        "due_at": item.entry.due_at and f"{item.entry.due_at:%Y-%m-%dT%H:%M:%SZ}",
        "late": is_late(item.entry),
    }


def _table_rows(item: Item) -> Iterator[tuple[str, ...]]:
    entry, finding = item.entry, item.entry.finding
    pull = f"{item.repository}#{entry.pull.number} ({entry.pull.state})"
    what = f"{finding.subject} ({place(finding.created_by)})"
    due = f"{entry.due_at:%Y-%m-%d}{' LATE' * is_late(entry)}" if entry.due_at else ""
    yield pull, entry.id, finding.severity, entry.state, f"{entry.found_at:%Y-%m-%d}", entry.owner or "", due, what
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
