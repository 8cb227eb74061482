"""Who is signed in. A row is found and unsealed with the browser's cookie, so the database alone gives nothing away."""

import hmac
from base64 import urlsafe_b64encode
from datetime import datetime, timedelta
from secrets import token_urlsafe

import sqlalchemy as sa
from cryptography.fernet import Fernet
from pydantic import BaseModel, Field
from sqlalchemy.orm import Session

from loose_ends.github.api.users import Grant
from loose_ends.service.store.columns import now
from loose_ends.service.store.tables import SessionRow

LIFETIME = timedelta(hours=8)  # that of GitHub's token


class Person(BaseModel, frozen=True):
    login: str
    token: str = Field(repr=False)
    grants: tuple[Grant, ...]


def start_session(session: Session, person: Person) -> str:
    """The cookie's value."""
    cookie, moment = token_urlsafe(), now()
    sealed = _sealed(cookie, person)
    session.add(SessionRow(id=derived(cookie, "id"), sealed=sealed, checked_at=moment, expires_at=moment + LIFETIME))
    return cookie


def find_session(session: Session, cookie: str) -> tuple[Person, datetime] | None:
    """With the time at which GitHub was last asked about them."""
    row = session.get(SessionRow, derived(cookie, "id"))
    if row is None or row.expires_at <= now():
        return None
    return Person.model_validate_json(_cipher(cookie).decrypt(row.sealed)), row.checked_at


def update_session(session: Session, cookie: str, person: Person) -> None:
    own = sa.update(SessionRow).filter_by(id=derived(cookie, "id"))
    session.execute(own.values(sealed=_sealed(cookie, person), checked_at=now()))


def end_session(session: Session, cookie: str) -> None:
    session.execute(sa.delete(SessionRow).filter_by(id=derived(cookie, "id")))


def derived(cookie: str, purpose: str) -> str:
    """A secret of the session's own, from which neither the cookie nor another purpose's can be had."""
    return urlsafe_b64encode(hmac.digest(cookie.encode(), purpose.encode(), "sha256")).decode()


def _sealed(cookie: str, person: Person) -> str:
    return _cipher(cookie).encrypt(person.model_dump_json().encode()).decode()


def _cipher(cookie: str) -> Fernet:
    return Fernet(derived(cookie, "seal"))
