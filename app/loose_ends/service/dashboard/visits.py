"""A signed-in person's request: who they are, what they may see, and whether they meant to send it."""

import hmac
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import timedelta
from functools import cached_property
from typing import Annotated
from urllib.parse import parse_qsl, quote, urlencode

import sqlalchemy as sa
from cryptography.fernet import Fernet, InvalidToken
from fastapi import Depends, Request, Response
from fastapi.responses import RedirectResponse

from loose_ends.core.limits import MB
from loose_ends.github.api.client import token_client
from loose_ends.github.api.errors import Refused
from loose_ends.github.api.replies import Repo, User
from loose_ends.github.api.users import grants_of
from loose_ends.service.context import Service
from loose_ends.service.dashboard.rendering import HEADERS, html, notice, rendered
from loose_ends.service.ledger_listing import is_named
from loose_ends.service.settings import sign_in_keys
from loose_ends.service.store.columns import now
from loose_ends.service.store.ledger import Scope
from loose_ends.service.store.listings import ANY_READER, PRIVATE_READER, WRITER
from loose_ends.service.store.sessions import Person, derived, end_session, find_session, update_session
from loose_ends.service.store.tables import RepositoryRow
from loose_ends.service.webhook.bodies import chunks_within

SESSION_COOKIE = "loose_ends_session"
_MESSAGE_COOKIE = "loose_ends_message"
_CHECKED_FOR = timedelta(minutes=3)
_OWN_PATH = re.compile(r"/(?![/\\])[!-~]{0,1200}")  # short enough for a cookie


class Detour(Exception):
    """Ends the request with another answer than the one that was asked for."""

    def __init__(self, response: Response) -> None:
        self.response = response


@dataclass(frozen=True, slots=True)
class Access:
    installation: int
    repo: Repo
    role: str  # read, write or admin
    id: int | None  # of its row, which it has from its first review on

    @property
    def name(self) -> str:
        return self.repo.full_name

    @property
    def writes(self) -> bool:
        return self.role != "read"

    @property
    def audience(self) -> int:
        return WRITER if self.writes else PRIVATE_READER if self.repo.private else ANY_READER


@dataclass(frozen=True)
class Visit:
    service: Service
    request: Request
    login: str
    repositories: tuple[Access, ...]  # by name
    cookie: str = field(repr=False)
    form: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def csrf_token(self) -> str:
        return derived(self.cookie, "csrf")

    @cached_property
    def here(self) -> str:
        return _address_of(self.request)

    @cached_property
    def by_id(self) -> dict[int, Access]:
        return {access.id: access for access in self.repositories if access.id}

    @property
    def message(self) -> tuple[str, str] | None:
        """What the last action came to: `done` or `refused`, and the words."""
        with suppress(InvalidToken):
            sealed = self.request.cookies.get(_MESSAGE_COOKIE, "").encode()
            kind, _, text = Fernet(derived(self.cookie, "message")).decrypt(sealed).decode().partition(" ")
            return kind, text
        return None

    def repository(self, owner: str, name: str) -> Access:
        wanted = f"{owner}/{name}".lower()
        if access := next((it for it in self.repositories if it.name.lower() == wanted), None):
            return access
        raise not_found()

    def scope(self, named: str = "") -> Scope:
        """Their repositories: all, an owner's, or one."""
        return {key: access.audience for key, access in self.by_id.items() if is_named(access.name, named)}


def not_found() -> Detour:
    """The same for what is unknown and what is forbidden."""
    text = "Either there is no such page, or GitHub does not list you as someone with access to its repository."
    return Detour(notice(404, "Not found", text))


def page(visit: Visit, name: str, **values: object) -> Response:
    return shown(visit, rendered(name, visit=visit, **values))


def shown(visit: Visit, text: str) -> Response:
    response = html(text)
    if _MESSAGE_COOKIE in visit.request.cookies:
        response.delete_cookie(_MESSAGE_COOKIE)
    return response


def back(visit: Visit, message: str, *, refused: bool = False) -> Response:
    """To the page that the form was on, which says `message` once."""
    response = redirect(own_path(visit.form.get("back", "")))
    said = f"{'refused' if refused else 'done'} {message[:600]}"
    sealed = Fernet(derived(visit.cookie, "message")).encrypt(said.encode()).decode()
    set_cookie(visit.request, response, _MESSAGE_COOKIE, sealed, timedelta(minutes=1))
    return response


def redirect(address: str) -> Response:
    return RedirectResponse(address, 303, HEADERS)


def own_path(path: str) -> str:
    return path if _OWN_PATH.fullmatch(path) else "/ledger"


def set_cookie(request: Request, response: Response, name: str, value: str, lasts: timedelta) -> None:
    stated = service_of(request).settings.public_url
    schemes = (request.url.scheme, request.headers.get("x-forwarded-proto"), stated and stated.scheme)
    response.set_cookie(name, value, int(lasts.total_seconds()), secure="https" in schemes, httponly=True)


def service_of(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


def person_with(service: Service, token: str) -> Person:
    client = token_client(service.settings.api_url, token)
    grants = (grant for grant in grants_of(client) if service.settings.allows(grant.repo.full_name))
    return Person(login=client.get("/user", User).login, token=token, grants=tuple(grants))


def visit_of(request: Request) -> Visit | None:
    """While GitHub cannot be asked again, nothing is shown."""
    service, cookie = service_of(request), request.cookies.get(SESSION_COOKIE)
    if not cookie or sign_in_keys(service.settings, service.credentials) is None:
        return None
    with service.database.reading() as session:
        person, checked_at = find_session(session, cookie) or (None, now())
    if person and now() - checked_at > _CHECKED_FOR:
        person = _checked_again(service, cookie, person)
    return Visit(service, request, person.login, _access(service, person), cookie) if person else None


def _checked_again(service: Service, cookie: str, old: Person) -> Person | None:
    try:
        person = person_with(service, old.token)
    except Refused:  # they have revoked the App, or the token has expired
        with service.database.writing.begin() as session:
            end_session(session, cookie)
        return None
    with service.database.writing.begin() as session:
        update_session(session, cookie, person)
    return person


def _access(service: Service, person: Person) -> tuple[Access, ...]:
    rows = sa.select(RepositoryRow.installation_id, RepositoryRow.github_id, RepositoryRow.id)
    theirs = RepositoryRow.installation_id.in_({grant.installation for grant in person.grants})
    with service.database.reading() as session:
        ids = {(installation, repo): key for installation, repo, key in session.execute(rows.where(theirs))}
    found = (Access(it.installation, it.repo, it.role, ids.get((it.installation, it.repo.id))) for it in person.grants)
    return tuple(sorted(found, key=lambda access: access.name.lower()))


def _address_of(request: Request) -> str:
    query = urlencode(request.query_params.multi_items())
    return quote(request.scope["path"]) + (f"?{query}" if query else "")


def _signed_in(request: Request) -> Visit:
    if visit := visit_of(request):
        return visit
    if request.method == "GET":
        raise Detour(redirect(f"/auth/sign-in?{urlencode({'next': _address_of(request)})}"))
    raise Detour(notice(403, "Your session has ended", "Nothing was changed.", ("/auth/sign-in", "Sign in again")))


SignedIn = Annotated[Visit, Depends(_signed_in)]


async def _posted(visit: SignedIn) -> Visit:
    request = visit.request
    body = b"".join([chunk async for chunk in chunks_within(request, MB, "A form")])
    form = dict(parse_qsl(body.decode(errors="replace")))
    from_here = request.headers.get("sec-fetch-site", "same-origin") == "same-origin"
    if not (from_here and hmac.compare_digest(form.get("csrf", "").encode(), visit.csrf_token.encode())):
        text = "Nothing was changed: the form did not come from a page of this session. Reload the page, and try again."
        raise Detour(notice(403, "That form is not valid", text))
    return replace(visit, form=form)


Posted = Annotated[Visit, Depends(_posted)]
