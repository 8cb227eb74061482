"""The ledger's page, and its export."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields
from datetime import date
from itertools import count
from urllib.parse import urlencode

from fastapi import APIRouter, Response
from fastapi.responses import StreamingResponse
from sqlalchemy.orm import Session

from loose_ends.service.dashboard.rendering import HEADERS, notice
from loose_ends.service.dashboard.visits import Detour, SignedIn, Visit, page
from loose_ends.service.ledger_listing import as_csv
from loose_ends.service.store import ledger
from loose_ends.service.store.listings import SETTLED

VIEWS = {"owed": "Owed", "review": "In review", "minor": "Minor", "trial": "On trial", "settled": "Settled"}
_PAGE = 25
_COUNTED = 200  # matches that are looked for, where no tally has their number
_EXPORTED_AT_ONCE = 500
_WEEKS = 12
_FORMS = {
    "view": "|".join(VIEWS),
    "severity": "high|medium|low",
    "age": r"[0-9]{1,4}",
    "late": "1",
    "after": r"-?[0-9]{1,15}_[0-9]{1,15}",
}

routes = APIRouter()


@dataclass(frozen=True, slots=True)
class Query:
    """The address's part after the question mark."""

    view: str = "owed"
    repo: str = ""
    q: str = ""
    severity: str = ""
    rule: str = ""
    owner: str = ""
    age: str = ""
    late: str = ""
    after: str = ""

    @property
    def filters(self) -> ledger.Filters:
        return ledger.Filters(self.severity, self.rule, self.owner, self.q, int(self.age or 0), bool(self.late))

    @property
    def narrowing(self) -> set[str]:
        return {name for name in ("q", "severity", "rule", "owner", "age", "late") if getattr(self, name)}

    def link(self, path: str = "/ledger", **changes: str) -> str:
        changes = {"after": "", **changes}
        values = ((it, changes.get(it.name, getattr(self, it.name))) for it in fields(self))
        given = {it.name: value for it, value in values if value != it.default}
        return f"{path}?{urlencode(given, safe='/')}" if given else path


@dataclass(frozen=True, slots=True)
class Chart:
    weeks: list[tuple[date, int, int]]
    top: int  # of the scale: round, and even, so that its middle is a whole number


def chart_of(session: Session, scope: ledger.Scope) -> Chart:
    weeks = ledger.weekly(session, scope, _WEEKS)
    most = max(max(opened, closed) for _, opened, closed in weeks)
    return Chart(
        weeks, next(top for power in count() for step in (2, 4, 6, 8, 10) if (top := step * 10**power) >= most)
    )


def in_view(counts: Mapping[str, int], view: str) -> int:
    return sum(counts[outcome] for outcome in (SETTLED if view == "settled" else (view,)))


@routes.get("/ledger")
def ledger_page(visit: SignedIn) -> Response:
    query = _query_of(visit)
    scope = visit.scope(query.repo)
    rank, _, key = query.after.partition("_")
    after = (int(rank), int(key)) if key else None
    with visit.service.database.reading() as session:
        totals = sum(ledger.by_repository(session, scope).values(), Counter[str]())
        choices = {facet: ledger.choices(session, scope, facet, query.view) for facet in ("severity", "rule", "owner")}
        matches = _tallied(query, totals, choices)
        conditions = ledger.matching(session, scope, query.filters, query.view)
        counting = matches is None and not after
        places = ledger.places(session, query.view, conditions, (_COUNTED if counting else _PAGE) + 1, after)
        items = ledger.items_at(session, [key for _, key in places[:_PAGE]])
        chart = chart_of(session, scope)
    if counting:
        matches = len(places)
    return page(
        visit,
        "ledger",
        query=query,
        overview=Query(repo=query.repo),
        views=[(view, label, in_view(totals, view)) for view, label in VIEWS.items()],
        totals=totals,
        choices=choices,
        chart=chart,
        items=items,
        matches=_COUNTED if counting and len(places) > _COUNTED else matches,
        at_least=counting and len(places) > _COUNTED,
        following="{}_{}".format(*places[_PAGE - 1]) if len(places) > _PAGE else None,
    )


@routes.get("/ledger.csv")
def export(visit: SignedIn) -> Response:
    """All that the filters let through, and not only a page."""
    query = _query_of(visit)

    def parts() -> Iterator[bytes]:
        yield f"{as_csv([])}\n".encode()
        after = None
        while True:
            with visit.service.database.reading() as session:
                conditions = ledger.matching(session, visit.scope(query.repo), query.filters, query.view)
                places = ledger.places(session, query.view, conditions, _EXPORTED_AT_ONCE, after)
                items = ledger.items_at(session, [key for _, key in places])
            if not items:
                return
            yield f"{as_csv(items, heading=False)}\n".encode(errors="replace")
            after = places[-1]

    headers = {**HEADERS, "Content-Disposition": f'attachment; filename="loose-ends-{query.view}.csv"'}
    return StreamingResponse(parts(), media_type="text/csv", headers=headers)


def _query_of(visit: Visit) -> Query:
    asked = visit.request.query_params
    given = {it.name: value for it in fields(Query) if (value := asked.get(it.name, "").replace("\0", "").strip())}
    for name, form in _FORMS.items():
        if name in given and not re.fullmatch(form, given[name]):
            raise Detour(notice(400, "That address is not valid", f"Its `{name}` cannot be `{given[name][:50]}`."))
    return Query(**given)


def _tallied(query: Query, totals: Counter[str], choices: Mapping[str, Mapping[str, int]]) -> int | None:
    """The number of matches, where a tally has it."""
    match sorted(query.narrowing):
        case []:
            return in_view(totals, query.view)
        case ["late"] if query.view == "owed":
            return totals["late"]
        case [facet] if facet in choices:
            return choices[facet].get(getattr(query, facet))
    return None
