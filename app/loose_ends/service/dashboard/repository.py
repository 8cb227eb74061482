"""The list of repositories, and each one's page."""

from base64 import b64decode
from collections import Counter
from collections.abc import Mapping

import sqlalchemy as sa
from fastapi import APIRouter, Response
from sqlalchemy.orm import Session

from loose_ends.config.loading import read_layers
from loose_ends.config.settings_file import origins
from loose_ends.config.yaml_text import one_line
from loose_ends.core.errors import InputError
from loose_ends.core.settings import SETTINGS_PATH
from loose_ends.github.api.client import Client, Reply
from loose_ends.inputs.files.text import decode
from loose_ends.service.dashboard.ledger import Query, chart_of
from loose_ends.service.dashboard.rules import spends_of
from loose_ends.service.dashboard.visits import Access, SignedIn, page
from loose_ends.service.store import ledger
from loose_ends.service.store.listings import ANY_READER
from loose_ends.service.store.tables import AUDIT_NUMBER, PullRow

_MOST_URGENT = 5
_PULLS = 15

routes = APIRouter()


class _File(Reply):
    content: str = ""


@routes.get("/repositories")
def repositories_page(visit: SignedIn) -> Response:
    with visit.service.database.reading() as session:
        counts = ledger.by_repository(session, visit.scope())
    rows = [(access, counts.get(access.id or 0, Counter[str]())) for access in visit.repositories]
    return page(visit, "repositories", rows=sorted(rows, key=lambda row: (-row[1]["late"], -row[1]["owed"])))


@routes.get("/r/{owner}/{name}")
def repository_page(visit: SignedIn, owner: str, name: str) -> Response:
    access = visit.repository(owner, name)
    scope = visit.scope(access.name)
    with visit.service.database.reading() as session:
        totals = sum(ledger.by_repository(session, scope).values(), Counter[str]())
        places = ledger.places(session, "owed", ledger.matching(session, scope, ledger.Filters()), _MOST_URGENT)
        shown = {
            "totals": totals,
            "chart": chart_of(session, scope),
            "items": ledger.items_at(session, [key for _, key in places]),
            "pulls": _latest_pulls(session, access),
            "spends": spends_of(session, visit, [access]),
        }
    settings, notes = _settings(visit.service.app.installation(access.installation), access)
    return page(
        visit, "repository", access=access, overview=Query(repo=access.name), settings=settings, notes=notes, **shown
    )


def _latest_pulls(session: Session, access: Access) -> list[PullRow]:
    own = sa.select(PullRow).filter_by(repository_id=access.id).where(PullRow.known.is_not(None))
    own = own.where(PullRow.number != AUDIT_NUMBER)
    return list(session.scalars(own.order_by(PullRow.number.desc()).limit(_PULLS)))


def _settings(client: Client, access: Access) -> tuple[list[tuple[str, str, str, bool]], list[str]]:
    """As they now stand on the default branch: each key, its value, its origin and whether it is locked."""

    def read(repo: str | None, _ref: str | None, path: str) -> Mapping[str, str]:
        file = client.find(f"/repos/{repo or access.name}/contents/{path}", _File) if path == SETTINGS_PATH else None
        return {path: decode(b64decode(file.content))} if file else {}

    if access.audience == ANY_READER:
        return [], ["The settings are shown to those who can write, since the owner's file may be private."]
    try:
        layers = read_layers(read, access.name)
    except InputError as error:
        return [], [f"The settings cannot be read. {error}"]
    rows = [(it.key, one_line(it.value), it.origin, it.locked) for it in origins(layers)]
    return sorted(rows, key=lambda row: row[2] == "default"), [gap.message for gap in layers.notes]
