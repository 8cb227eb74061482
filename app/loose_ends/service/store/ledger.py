"""Reading the ledger: filtered, paged and counted in SQL, from the index that `listings` keeps."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from functools import reduce
from operator import add
from typing import Any, get_args

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import TSQUERY
from sqlalchemy.orm import Session
from sqlalchemy.sql.operators import custom_op

from loose_ends.core.finding import Decision
from loose_ends.service.store.columns import now
from loose_ends.service.store.listings import ANY_READER, PRIVATE_READER, SETTLED, WRITER, is_sqlite, week_of, words_in
from loose_ends.service.store.tables import DecisionRow, EntryRow, LessonRow, ListingRow, Outcome, TallyRow

Scope = Mapping[int, int]  # by a repository's id: the narrowest audience that the reader belongs to there
Place = tuple[int, int]  # of a listing in the order: its rank and id
Condition = sa.ColumnElement[bool]

OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)
_MOST_WORDS = 10
_FEW = 2000
_WORDS = sa.table("listing_words", sa.column("rowid"), sa.column("listing_words"))


@dataclass(frozen=True, slots=True)
class Filters:
    severity: str = ""
    rule: str = ""
    owner: str = ""
    search: str = ""  # each of its words has to start a word of the finding
    older_than: int = 0  # days
    late: bool = False


@dataclass(frozen=True, slots=True)
class Item:
    entry: EntryRow
    owner: str
    outcome: Outcome
    decisions: tuple[Decision, ...]  # oldest first

    @property
    def repository(self) -> str:
        return self.entry.pull.repository.repo.full_name

    @property
    def late(self) -> bool:
        return self.outcome == "owed" and self.entry.due_at is not None and self.entry.due_at < now()


def matching(session: Session, scope: Scope, filters: Filters, view: str | None = "owed") -> list[Condition]:
    """Without a `view`, those of every view."""
    conditions = _within(scope, ListingRow)
    conditions += [getattr(ListingRow, name) == it for name in ("severity", "rule") if (it := getattr(filters, name))]
    if filters.owner:
        conditions.append(ListingRow.owner == _as_stored(session, scope, filters.owner))
    if filters.late:
        conditions.append(is_late())
    lookups = []  # each test that has an index of its own, with the ids that this gives
    if filters.older_than:
        before = now() - timedelta(days=filters.older_than)
        if view and view != "owed":  # ranked by when they were found, or settled
            conditions.append(ListingRow.rank >= -int(before.timestamp()))
        else:
            old = sa.select(ListingRow.id).where(ListingRow.found_at < before)
            lookups.append((_unindexed(session, ListingRow.found_at) < before, old))
    if filters.search.strip():
        lookups.append(_search(session, words_in(filters.search)[:_MOST_WORDS]))
    conditions += [test for test, _ in lookups]
    # A few hits are fetched and sorted. Where there are many, reading in order soon fills a page.
    # Postgres chooses between the two from its statistics, which SQLite lacks.
    for _, hits in lookups if view and is_sqlite(session) else ():
        if len(ids := session.scalars(hits.limit(_FEW)).all()) < _FEW:
            return [*conditions, ListingRow.id.in_(ids), _unindexed(session, ListingRow.view) == view]
    return [*conditions, ListingRow.view == view] if view else conditions


def is_late() -> Condition:
    return (ListingRow.view == "owed") & (ListingRow.rank < int(now().timestamp()))


def places(
    session: Session, view: str, conditions: Sequence[Condition], limit: int, after: Place | None = None
) -> list[Place]:
    """What is owed comes by its due date, and the rest newest first."""
    query = sa.select(ListingRow.rank, ListingRow.id).where(*conditions)
    if after:
        query = query.where(sa.tuple_(ListingRow.rank, ListingRow.id) > after)
    return [(rank, key) for rank, key in session.execute(query.order_by(ListingRow.rank, ListingRow.id).limit(limit))]


def items_at(session: Session, ids: Sequence[int]) -> list[Item]:
    own = (EntryRow.pull_id == ListingRow.pull_id) & (EntryRow.id == ListingRow.finding_id)
    query = sa.select(ListingRow.id, EntryRow, ListingRow.owner, ListingRow.outcome).select_from(ListingRow)
    asked = query.join(EntryRow, own).where(ListingRow.id.in_(ids))
    rows = {key: (entry, owner, outcome) for key, entry, owner, outcome in session.execute(asked)}
    made: defaultdict[tuple[int, str | None], list[Decision]] = defaultdict(list)
    in_pulls = DecisionRow.pull_id.in_({entry.pull_id for entry, _, _ in rows.values()})
    decisions = sa.select(DecisionRow.pull_id, DecisionRow.decision).where(in_pulls).order_by(DecisionRow.id)
    for pull_id, decision in session.execute(decisions):
        if not decision.proposed:
            made[pull_id, decision.finding].append(decision)
    found = (rows[key] for key in ids if key in rows)
    return [Item(it, owner, outcome, _history(it, made[it.pull_id, it.id])) for it, owner, outcome in found]


def by_rule(session: Session, scope: Scope) -> dict[str, Counter[str]]:
    """How many of each rule's findings had each outcome."""
    return _summed(session, TallyRow.key, *_within(scope, TallyRow), TallyRow.facet == "rule")


def choices(session: Session, scope: Scope, facet: str, view: str) -> dict[str, int]:
    """The severities, rules or owners that a view holds, each with its number of findings."""
    return _totals(session, scope, facet, SETTLED if view == "settled" else (view,))


def by_repository(session: Session, scope: Scope) -> dict[int, Counter[str]]:
    """The outcomes, and how much of what is owed is `high` and `late`."""
    within, moment = _within(scope, TallyRow), now()
    counts = _summed(session, TallyRow.repository_id, *within, TallyRow.facet == "severity")
    owed = sa.select(TallyRow.repository_id, sa.func.sum(TallyRow.owed)).where(*within).group_by(TallyRow.repository_id)
    high = dict(session.execute(owed.where(TallyRow.facet == "severity", TallyRow.key == "high")).all())
    later = dict(session.execute(owed.where(TallyRow.facet == "due", TallyRow.key > str(moment.date()))).all())
    midnight = datetime.combine(moment.date() + timedelta(days=1), time.min, UTC)
    due_today = ListingRow.rank.between(int(moment.timestamp()), int(midnight.timestamp()) - 1)
    listed = sa.select(ListingRow.repository_id, sa.func.count()).group_by(ListingRow.repository_id)
    today = dict(session.execute(listed.where(*_within(scope, ListingRow), ListingRow.view == "owed", due_today)).all())
    for key, count in counts.items():
        count["high"], count["late"] = high.get(key, 0), count["owed"] - later.get(key, 0) - today.get(key, 0)
    return counts


def weekly(session: Session, scope: Scope, weeks: int) -> list[tuple[date, int, int]]:
    """Each week's Monday, with how many findings were opened and closed in it. Minor ones and trials are left out."""
    mondays = [week_of(now()) - timedelta(weeks=back) for back in reversed(range(weeks))]
    opened, closed = (_totals(session, scope, facet, OUTCOMES, str(mondays[0])) for facet in ("opened", "closed"))
    return [(day, opened.get(str(day), 0), closed.get(str(day), 0)) for day in mondays]


def may_see_lesson(scope: Scope) -> Condition:
    taught_by = LessonRow.lesson["value", "decision", "finding"].as_string()
    own = (ListingRow.pull_id == LessonRow.pull_id, ListingRow.finding_id == taught_by)
    return sa.exists().where(*own, *_within(scope, ListingRow))


def _totals(session: Session, scope: Scope, facet: str, outcomes: Sequence[str], since: str = "") -> dict[str, int]:
    number = reduce(add, (getattr(TallyRow, outcome) for outcome in outcomes))
    sums = sa.select(TallyRow.key, sa.func.sum(number)).where(*_within(scope, TallyRow), TallyRow.facet == facet)
    return dict(session.execute(sums.where(TallyRow.key >= since, number > 0).group_by(TallyRow.key)).all())


def _summed(session: Session, group: Any, *conditions: Condition) -> defaultdict[Any, Counter[str]]:
    sums = sa.select(group, *(sa.func.sum(getattr(TallyRow, outcome)) for outcome in OUTCOMES))
    counts: defaultdict[Any, Counter[str]] = defaultdict(Counter)
    for key, *numbers in session.execute(sums.where(*conditions).group_by(group)):
        counts[key].update(dict(zip(OUTCOMES, numbers, strict=True)))
    return counts


def _within(scope: Scope, table: type[ListingRow] | type[TallyRow]) -> list[Condition]:
    conditions: list[Condition] = [table.repository_id.in_(list(scope))]
    for audience in (ANY_READER, PRIVATE_READER):
        if limited := [key for key, narrowest in scope.items() if narrowest == audience]:
            conditions.append((table.audience <= audience) | table.repository_id.not_in(limited))
    return conditions


def everything_in(repository_ids: Sequence[int]) -> Scope:
    return dict.fromkeys(repository_ids, WRITER)


def _as_stored(session: Session, scope: Scope, login: str) -> str:
    """GitHub's logins ignore case."""
    login = login.removeprefix("@")
    same = sa.func.lower(TallyRow.key) == login.lower()
    owners = sa.select(TallyRow.key).where(*_within(scope, TallyRow), TallyRow.facet == "owner", same)
    return session.scalar(owners.limit(1)) or login


def _search(session: Session, words: Sequence[str]) -> tuple[Condition, sa.Select[Any]]:
    hits = sa.select(_WORDS.c.rowid).where(_WORDS.c.listing_words.match(" ".join(f'"{word}"*' for word in words)))
    if not words:
        return sa.false(), sa.select(ListingRow.id).where(sa.false())
    if is_sqlite(session):
        return sa.and_(*(sa.func.instr(ListingRow.words, f" {word}") > 0 for word in words)), hits
    return ListingRow.words.bool_op("@@")(sa.cast(" & ".join(f"{word}:*" for word in words), TSQUERY)), hits


def _unindexed(session: Session, column: Any) -> Any:
    """SQLite uses no index for a column with a plus before it."""
    return (
        sa.UnaryExpression(column.expression, operator=custom_op("+"), type_=column.type)
        if is_sqlite(session)
        else column
    )


def _history(entry: EntryRow, own: Sequence[Decision]) -> tuple[Decision, ...]:
    """All that were made on it in its own pull request, and the one that followed its code from another."""
    standing = entry.finding.decision
    followed = [standing] if standing and standing.finding and standing.pull != entry.pull.number else []
    return tuple(sorted([*followed, *own], key=lambda decision: decision.at or ""))
