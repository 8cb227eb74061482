"""Keeping the ledger's index: a listing for each entry, and tallies of the listings.

Both follow from the entries. They exist so that no page has to read every finding.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import date, datetime, timedelta
from itertools import groupby
from typing import get_args

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.orm import Session, sessionmaker

from loose_ends.core.finding import digest
from loose_ends.reports.markup import Site
from loose_ends.reports.privacy import finding_for
from loose_ends.service.store.columns import now
from loose_ends.service.store.entries import author_of
from loose_ends.service.store.tables import OWED, DecisionRow, EntryRow, ListingRow, Outcome, PullRow, TallyRow

SETTLED: tuple[Outcome, ...] = ("fixed", "paid", "waived", "wrong", "abandoned")
# Who may see a listing: whoever can read the repository; they, if it is private; only those who can write.
ANY_READER, PRIVATE_READER, WRITER = range(3)
UNDATED = 10**12  # added to the rank of what is owed and has no date yet, which puts it last
FOR_THE_PUBLIC = Site(show_logs=False, public=True)

_WORD = re.compile(r"[^\W_]+")
_LONGEST_WORD = 40
_LISTING_LOCK = 0x4C697374
_PULLS_AT_ONCE = 200
_CHANGED = "pulls to relist"

Changes = defaultdict[tuple[str, str, int], Counter[str]]  # by facet, key and audience


def words_in(text: str) -> list[str]:
    return list(dict.fromkeys(word[:_LONGEST_WORD] for word in _WORD.findall(text.casefold())))


def week_of(moment: datetime) -> date:
    return moment.date() - timedelta(days=moment.weekday())


def keep_listed(sessions: sessionmaker[Session]) -> None:
    """Has each transaction relist the pull requests whose state or entries it changed, so that no writer can forget."""

    @sa.event.listens_for(sessions, "before_flush")
    def notice(session: Session, *_: object) -> None:
        for row in (*session.new, *session.dirty):
            if isinstance(row, EntryRow) and session.is_modified(row):
                session.info.setdefault(_CHANGED, set()).add(row.pull_id or row.pull.id)
            elif isinstance(row, PullRow) and row.id and sa.inspect(row).attrs.state.history.has_changes():
                session.info.setdefault(_CHANGED, set()).add(row.id)

    @sa.event.listens_for(sessions, "before_commit")
    def catch_up(session: Session) -> None:
        session.flush()
        if changed := session.info.pop(_CHANGED, None):
            _relist_pulls(session, PullRow.id.in_(changed))


def relist_everything(session: Session) -> None:
    for table in (ListingRow, TallyRow):
        session.execute(sa.delete(table))
    _relist_pulls(session, sa.true())


def _relist_pulls(session: Session, which: sa.ColumnElement[bool]) -> None:
    pulls = sa.select(PullRow.repository_id, PullRow.id).where(which).order_by(PullRow.repository_id, PullRow.id)
    for repository_id, own in groupby(session.execute(pulls).all(), lambda pull: pull.repository_id):
        ids = [pull.id for pull in own]
        for start in range(0, len(ids), _PULLS_AT_ONCE):
            _relist(session, repository_id, ids[start : start + _PULLS_AT_ONCE])
    session.flush()


def _relist(session: Session, repository_id: int, ids: Sequence[int]) -> None:
    if not is_sqlite(session):  # pull requests share tallies, and can hold the same debt
        session.execute(sa.select(sa.func.pg_advisory_xact_lock(_LISTING_LOCK, sa.cast(repository_id, sa.Integer))))
    listed = session.scalars(sa.select(ListingRow).where(ListingRow.pull_id.in_(ids)))
    old = {(row.pull_id, row.finding_id): row for row in listed}
    made = session.scalars(sa.select(DecisionRow).where(DecisionRow.pull_id.in_(ids)))
    decided = {(row.pull_id, row.decision.finding) for row in made if not row.decision.proposed}
    changes: Changes = defaultdict(Counter)
    twins = {row.twin for row in old.values()}
    # Read again: whoever held the lock may have changed them since this transaction did.
    entries = sa.select(EntryRow).where(EntryRow.pull_id.in_(ids)).execution_options(populate_existing=True)
    for entry in session.scalars(entries).all():
        if row := old.get((entry.pull_id, entry.id)):
            _count(changes, row, -1)
        else:
            session.add(row := ListingRow(repository_id=repository_id, pull_id=entry.pull_id, finding_id=entry.id))
        _describe(row, entry, decided=(entry.pull_id, entry.id) in decided)
        _count(changes, row, 1)
        twins.add(row.twin)
    _list_twins_once(session, [twin for twin in twins if twin], changes)
    _apply(session, repository_id, changes)


def erase_deleted_words(session: Session) -> None:
    """SQLite's search index only marks what is deleted."""
    if is_sqlite(session):
        session.execute(sa.text("INSERT INTO listing_words (listing_words) VALUES ('optimize')"))


def is_sqlite(session: Session) -> bool:
    return session.get_bind().dialect.name == "sqlite"


def _describe(row: ListingRow, entry: EntryRow, *, decided: bool) -> None:
    finding, pull, outcome = entry.finding, entry.pull, _outcome(entry)
    origin, decision = finding.created_by, finding.decision
    entry.closed_at = (entry.closed_at or now()) if outcome in SETTLED else None
    row.outcome, row.view, row.audience = outcome, _view(outcome), _audience(entry)
    row.rule, row.severity, row.state = finding.rule, finding.severity, entry.state
    row.found_at, row.closed_at = entry.found_at, entry.closed_at
    deferred_by = decision.by if decision and entry.state == "deferred" else None
    row.owner = entry.owner or deferred_by or (author_of(finding, pull.known) if pull.known else "")
    row.decided = decided or entry.closed_by is not None or bool(decision and decision.finding)
    if outcome == "owed":
        row.rank = int(entry.due_at.timestamp() if entry.due_at else UNDATED + entry.found_at.timestamp())
    else:
        row.rank = -int((entry.closed_at or entry.found_at).timestamp())
    same = (str(pull.repository_id), finding.identity, finding.fingerprint, origin.log or "", entry.state, row.view)
    row.twin = digest(*same) if outcome == "owed" or (row.decided and outcome in SETTLED) else None
    reason = decision.reason if decision else None
    said = (finding.subject, finding.action, origin.path or origin.log, origin.quote, reason)
    words = words_in(" ".join(filter(None, (entry.id, finding.rule, row.owner, *said))))
    row.words = "".join(f" {word}" for word in words)


def _outcome(entry: EntryRow) -> Outcome:
    finding, pull_state = entry.finding, entry.pull.state
    if finding.shadow:
        return "trial"
    if entry.state == "waived":
        return "wrong" if finding.decision and finding.decision.verb == "wrong" else "waived"
    if entry.state not in OWED:
        return "paid" if entry.closed_by or entry.due_at else "fixed"
    if entry.state == "deferred":
        # Closing a pull request takes its code away, but not what its agent did.
        return "owed" if pull_state != "closed" or finding.created_by.log else "abandoned"
    if pull_state == "closed":
        return "abandoned"
    if finding.severity == "low" and not finding.blocking:
        return "minor"
    return "owed" if pull_state == "merged" else "review"


def _view(outcome: Outcome) -> str:
    return "settled" if outcome in SETTLED else outcome


def _audience(entry: EntryRow) -> int:
    finding = entry.finding
    if any(it and it.log for it in (finding.created_by, finding.fulfilled_by, *finding.related)):
        return WRITER if entry.logs_unquoted else PRIVATE_READER
    return ANY_READER if finding_for(finding, FOR_THE_PUBLIC).risk == finding.risk else PRIVATE_READER


def _list_twins_once(session: Session, twins: Collection[str], changes: Changes) -> None:
    """A debt that a release pull request carried along is listed under the first merged one that had it."""
    holders = sa.select(ListingRow).join(PullRow, PullRow.id == ListingRow.pull_id).where(ListingRow.twin.in_(twins))
    seen = set()
    for row in session.scalars(holders.order_by(PullRow.state != "merged", PullRow.id, ListingRow.finding_id)).all():
        view = "repeat" if row.twin in seen else _view(row.outcome)
        seen.add(row.twin)
        if view != row.view:
            _count(changes, row, -1)
            row.view = view
            _count(changes, row, 1)


def _count(changes: Changes, row: ListingRow, step: int) -> None:
    if row.view != "repeat":
        for facet, key in _facets(row):
            changes[facet, key, row.audience][row.outcome] += step


def _facets(row: ListingRow) -> Iterator[tuple[str, str]]:
    yield from (("severity", row.severity), ("rule", row.rule), ("owner", row.owner))
    if row.outcome == "owed":
        yield "due", str(date.max if row.rank >= UNDATED else date(1970, 1, 1) + timedelta(seconds=row.rank))
    if row.outcome in ("owed", "review", "paid") or (row.closed_at and row.severity != "low"):
        yield "opened", str(week_of(row.found_at))
        if row.closed_at:
            yield "closed", str(week_of(row.closed_at))


def _apply(session: Session, repository_id: int, changes: Changes) -> None:
    outcomes, columns = get_args(Outcome), TallyRow.__table__.c
    rows = [
        {"repository_id": repository_id, "facet": facet, "key": key, "audience": audience}
        | {outcome: steps[outcome] for outcome in outcomes}
        for (facet, key, audience), steps in changes.items()
        if any(steps.values())
    ]
    if not rows:
        return
    insert = (sqlite.insert if is_sqlite(session) else postgresql.insert)(TallyRow)
    added = {outcome: columns[outcome] + insert.excluded[outcome] for outcome in outcomes}
    keys = [column.name for column in TallyRow.__table__.primary_key]
    session.connection().execute(insert.on_conflict_do_update(index_elements=keys, set_=added), rows)
    session.execute(sa.delete(TallyRow).filter_by(repository_id=repository_id, **dict.fromkeys(outcomes, 0)))
