"""What the reviews found, what became of it, and what it cost."""

import json
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Session

from loose_ends.core.money import dollars
from loose_ends.service.store.lessons import false_alarms
from loose_ends.service.store.tables import AUDIT_NUMBER, ListingRow, PullRow, RepositoryRow, ReviewRow, SpendingRow
from loose_ends.service.tabulating import table

_OF_FINDINGS = ("found", "shadow", "fixed", "deferred", "waived", "wrong", "open", "abandoned")
_OF_REPOSITORIES = ("pull_requests", *_OF_FINDINGS, "tokens")


@dataclass(frozen=True, slots=True)
class Stats:
    since: datetime
    by_rule: Mapping[str, Counter[str]]
    by_repository: Mapping[str, Counter[str]]
    costs: Mapping[str, float]  # of the calls whose price was known, for the repositories that made any

    @property
    def total(self) -> Counter[str]:
        return sum(self.by_repository.values(), Counter())

    def cost(self, *repositories: str) -> float | None:
        """None where tokens were spent and none of them had a price."""
        known = [self.costs[name] for name in repositories if name in self.costs]
        if not known and any(self.by_repository[name]["tokens"] for name in repositories):
            return None
        return round(math.fsum(known), 8)


def stats_since(session: Session, since: datetime) -> Stats:
    names = {row.id: row.repo.full_name for row in session.scalars(sa.select(RepositoryRow))}
    by_rule: defaultdict[str, Counter[str]] = defaultdict(Counter)
    by_repository: defaultdict[str, Counter[str]] = defaultdict(Counter)
    kind = (ListingRow.repository_id, ListingRow.rule, ListingRow.outcome, ListingRow.state, PullRow.state)
    found = sa.select(*kind, sa.func.count()).join(PullRow, PullRow.id == ListingRow.pull_id).group_by(*kind)
    for repository_id, rule, *fate, number in session.execute(found.where(ListingRow.found_at >= since)):
        for counts in (by_rule[rule], by_repository[names[repository_id]]):
            counts.update(dict.fromkeys(_counted_as(*fate), number))
    for repository_id, name in names.items():
        for rule, number in false_alarms(session, since, [repository_id]).items():
            by_rule[rule]["wrong"] += number
            by_repository[name]["wrong"] += number
    reviewed = sa.select(PullRow.repository_id, sa.func.count(PullRow.id.distinct())).join(ReviewRow)
    reviewed = reviewed.where(PullRow.number != AUDIT_NUMBER)
    spent = sa.select(SpendingRow.repository_id, sa.func.sum(SpendingRow.tokens))
    for figure, query in (
        ("pull_requests", reviewed.where(ReviewRow.started_at >= since).group_by(PullRow.repository_id)),
        ("tokens", spent.where(SpendingRow.spent_at >= since).group_by(SpendingRow.repository_id)),
    ):
        for repository_id, number in session.execute(query):
            by_repository[names[repository_id]][figure] += int(number)
    costs: defaultdict[str, float] = defaultdict(float)
    priced = sa.select(SpendingRow.repository_id, sa.func.sum(SpendingRow.cost_usd)).group_by(SpendingRow.repository_id)
    for repository_id, usd in session.execute(priced.where(SpendingRow.spent_at >= since)):
        if usd is not None:
            costs[names[repository_id]] += usd
    return Stats(since, _most_found_first(by_rule), _most_found_first(by_repository), dict(costs))


def as_table(stats: Stats) -> str:
    if not stats.by_repository:
        return f"Nothing has been reviewed since {stats.since:%Y-%m-%d}."
    blocks = [f"Since {stats.since:%Y-%m-%d}"]
    if stats.by_rule:
        rules = [_row(rule, counts, _OF_FINDINGS) for rule, counts in stats.by_rule.items()]
        blocks.append(table(_heading("Rule", _OF_FINDINGS), rules))
    groups = [(name, counts, stats.cost(name)) for name, counts in stats.by_repository.items()]
    groups.append(("Total", stats.total, stats.cost(*stats.by_repository)))
    rows = [
        _row(name, counts, _OF_REPOSITORIES, "unknown" if usd is None else dollars(usd)) for name, counts, usd in groups
    ]
    blocks.append(table(_heading("Repository", (*_OF_REPOSITORIES, "cost")), rows))
    return "\n\n".join(blocks)


def as_json(stats: Stats) -> str:
    document = {
        "version": 1,
        "since": f"{stats.since:%Y-%m-%d}",
        "total": {**_figures(stats.total, _OF_REPOSITORIES), "cost_usd": stats.cost(*stats.by_repository)},
        "rules": {rule: _figures(counts, _OF_FINDINGS) for rule, counts in stats.by_rule.items()},
        "repositories": {
            name: {**_figures(counts, _OF_REPOSITORIES), "cost_usd": stats.cost(name)}
            for name, counts in stats.by_repository.items()
        },
    }
    return json.dumps(document, indent=2)


def _counted_as(outcome: str, state: str, pull_state: str) -> Iterator[str]:
    yield "found"
    if outcome == "trial":
        yield "shadow"
    if state in ("fulfilled", "removed"):
        yield "fixed"
    elif state in ("deferred", "waived"):
        if outcome != "wrong":  # those are counted as lessons
            yield state
    else:
        yield "abandoned" if pull_state == "closed" else "open"


def _most_found_first(groups: Mapping[str, Counter[str]]) -> dict[str, Counter[str]]:
    return dict(sorted(groups.items(), key=lambda group: (-group[1]["found"], group[0])))


def _figures(counts: Counter[str], names: tuple[str, ...]) -> dict[str, int]:
    return {name: counts[name] for name in names}


def _row(group: str, counts: Counter[str], names: tuple[str, ...], *more: str) -> list[str | int]:
    return [group, *_figures(counts, names).values(), *more]


def _heading(title: str, names: tuple[str, ...]) -> tuple[str, ...]:
    return (title, *(name.replace("_", " ").capitalize() for name in names))
