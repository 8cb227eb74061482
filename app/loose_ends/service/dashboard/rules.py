"""How each rule fares, what has been learned, and what the guard has cost."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import sqlalchemy as sa
from fastapi import APIRouter, Response
from sqlalchemy.orm import Session

from loose_ends.config import default_config
from loose_ends.service.dashboard.ledger import Query
from loose_ends.service.dashboard.visits import Access, SignedIn, Visit, page
from loose_ends.service.store import ledger
from loose_ends.service.store.columns import now
from loose_ends.service.store.tables import LessonRow, PullRow, RepositoryRow, SpendingRow

_LESSONS = 25

routes = APIRouter()


@dataclass(frozen=True, slots=True)
class Spend:
    name: str
    tokens: int
    usd: float | None  # None where no call had a price
    most_tokens: int | None
    most_usd: float | None


@routes.get("/rules")
def rules_page(visit: SignedIn, repo: str = "", lessons: str = "") -> Response:
    scope = visit.scope(repo)
    chosen = [access for key, access in visit.by_id.items() if key in scope]
    before = int(lessons) if lessons.isdecimal() and len(lessons) < 16 else None
    with visit.service.database.reading() as session:
        counts = ledger.by_rule(session, scope)
        learned = _lessons(session, chosen, before)
        spends = spends_of(session, visit, chosen)
    return page(
        visit,
        "rules",
        overview=Query(repo=repo),
        rules=_most_first({rule: it for rule, it in counts.items() if it.total() > it["trial"]}),
        trials=_most_first({rule: Counter(trial=it["trial"]) for rule, it in counts.items() if it["trial"]}),
        titles=_titles(),
        lessons=learned[:_LESSONS],
        older=learned[_LESSONS - 1].id if len(learned) > _LESSONS else None,
        spends=spends,
    )


def spends_of(session: Session, visit: Visit, chosen: Sequence[Access]) -> list[Spend]:
    """This month's: a repository's for those who can write to it, and its installation's for its admins."""
    settings, month = visit.service.settings, now().replace(day=1, hour=0, minute=0, second=0, microsecond=0)
    keys = (RepositoryRow.installation_id, RepositoryRow.id)
    sums = sa.select(*keys, sa.func.sum(SpendingRow.tokens), sa.func.sum(SpendingRow.cost_usd)).join(SpendingRow)
    theirs = RepositoryRow.installation_id.in_({access.installation for access in chosen if access.writes})
    rows = session.execute(sums.where(theirs, SpendingRow.spent_at >= month).group_by(*keys)).all()
    spends = []
    for installation, owner in {
        it.installation: it.name.partition("/")[0] for it in chosen if it.role == "admin"
    }.items():
        own = [(int(tokens), usd) for key, _, tokens, usd in rows if key == installation]
        tokens, priced = sum(tokens for tokens, _ in own), [usd for _, usd in own if usd is not None]
        usd = sum(priced) if priced or not tokens else None
        if tokens or visit.service.guard:
            spends.append(Spend(f"All of {owner}", tokens, usd, settings.guard_month_tokens, settings.guard_month_usd))
    names = {access.id: access.name for access in chosen if access.writes}
    each = [
        Spend(names[key], int(n), usd, None, settings.guard_repository_month_usd)
        for _, key, n, usd in rows
        if key in names
    ]
    return [*spends, *sorted(each, key=lambda spend: -spend.tokens)]


def _lessons(session: Session, chosen: Sequence[Access], before: int | None) -> Sequence[LessonRow]:
    """Newest first. One from a log, or on a private pack's rule, goes only where its finding may."""
    scope = {access.id: access.audience for access in chosen if access.id}
    query = sa.select(LessonRow).join(PullRow).where(PullRow.repository_id.in_(list(scope)))
    query = query.where(LessonRow.revoked_at.is_(None), ledger.may_see_lesson(scope))
    if before:
        query = query.where(LessonRow.id < before)
    return session.scalars(query.order_by(LessonRow.id.desc()).limit(_LESSONS + 1)).all()


def _most_first(counts: dict[str, Counter[str]]) -> list[tuple[str, Counter[str]]]:
    return sorted(counts.items(), key=lambda rule: (-rule[1].total(), rule[0]))


@cache
def _titles() -> dict[str, str]:
    return {rule.id: rule.title for rule in default_config().rules}
