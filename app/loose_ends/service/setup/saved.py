"""What set-up keeps: the App's credentials, its model, and the way there. Every process finds them in the database."""

import json
import os
import time
from base64 import urlsafe_b64encode
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from hashlib import scrypt
from secrets import token_urlsafe
from typing import Any

import sqlalchemy as sa
from cryptography.fernet import Fernet, InvalidToken

from loose_ends.core.errors import InputError
from loose_ends.service.settings import PREFIX, Credentials, ServiceSettings
from loose_ends.service.store.database import DATABASE_AWAY, Database
from loose_ends.service.store.inserting import insert_if_new
from loose_ends.service.store.tables import AppRow

PASSPHRASE = f"{PREFIX}CREDENTIALS_PASSPHRASE"
_APP, _SECRET, _DRAFT = 1, 2, 3  # the table's rows
_VERSION = 1

HOW_TO_SET_UP = (
    "Run `loose-ends serve` and open the link that it prints. For an App that exists, set "
    f"{PREFIX}GITHUB_APP_ID, {PREFIX}GITHUB_PRIVATE_KEY and {PREFIX}GITHUB_WEBHOOK_SECRET."
)


class NotSetUp(InputError):
    """Neither the environment nor `database` has an App's credentials."""

    def __init__(self, database: Database) -> None:
        super().__init__(f"No GitHub App has been set up. {HOW_TO_SET_UP}")
        self.database = database


@dataclass(frozen=True, slots=True)
class Draft:
    """The form as it was last sent."""

    answers: dict[str, str] = field(default_factory=dict, repr=False)
    faults: dict[str, str] = field(default_factory=dict)  # by field
    model: dict[str, str] | None = field(default=None, repr=False)  # the one that answered when it was tried


@dataclass(frozen=True, slots=True)
class Finished:
    """What the last page shows, for as long as anyone comes back to it."""

    name: str
    app_url: str
    address: str
    model: str | None
    encrypted: bool


def link_secret(settings: ServiceSettings, database: Database) -> str:
    """Made at the first start, so that a link outlasts a restart and works on every process."""
    try:
        if secret := saved_secret(settings, database):
            return secret
    except InputError:  # the passphrase has changed. With no App yet, it is enough to begin again.
        with database.writing.begin() as session:
            session.execute(sa.delete(AppRow).where(AppRow.id.in_((_SECRET, _DRAFT))))
    made = _stored(_sealed(settings, token_urlsafe()))
    with database.writing.begin() as session:
        insert_if_new(session, AppRow, id=_SECRET, credentials=made)
    return str(saved_secret(settings, database))


def saved_secret(settings: ServiceSettings, database: Database) -> str | None:
    record = _record(database, _SECRET)
    return str(_opened(settings, record)) if record else None


def save_draft(settings: ServiceSettings, database: Database, draft: Draft) -> None:
    stored = _stored(_sealed(settings, asdict(draft)))
    with database.writing.begin() as session:
        if not insert_if_new(session, AppRow, id=_DRAFT, credentials=stored):
            session.execute(sa.update(AppRow).filter_by(id=_DRAFT).values(credentials=stored))


def saved_draft(settings: ServiceSettings, database: Database) -> Draft:
    record = _record(database, _DRAFT)
    return Draft(**_opened(settings, record)) if record else Draft()


def save_credentials(
    settings: ServiceSettings,
    database: Database,
    credentials: Credentials,
    model: dict[str, str] | None = None,
    finished: Finished | None = None,
) -> None:
    """The first that are saved stay. They are one row, so no process starts with the App and without its model."""
    record = _sealed(settings, asdict(credentials))
    record |= {"model": model and _sealed(settings, model), "finished": finished and asdict(finished)}
    with database.writing.begin() as session:
        insert_if_new(session, AppRow, id=_APP, credentials=_stored(record))
        session.execute(sa.delete(AppRow).filter_by(id=_DRAFT))


def saved_credentials(settings: ServiceSettings, database: Database) -> Credentials | None:
    record = _record(database, _APP)
    return Credentials(**_opened(settings, record)) if record else None


def saved_model(settings: ServiceSettings, database: Database) -> dict[str, str] | None:
    record = _record(database, _APP).get("model")
    try:
        return dict(_opened(settings, record)) if record else None
    except InputError as error:
        raise InputError(f"{error} Or set {PREFIX}GUARD_MODEL, in place of the model from set-up.") from None


def saved_finish(database: Database) -> Finished | None:
    record = _record(database, _APP).get("finished")
    return Finished(**record) if record else None


def wait_for_credentials(database: Database) -> None:
    while True:
        with suppress(*DATABASE_AWAY), database.reading() as session:
            if session.get(AppRow, _APP):
                return
        time.sleep(1)


def _record(database: Database, row_id: int) -> dict[str, Any]:
    with database.reading() as session:
        row = session.get(AppRow, row_id)
    return dict(json.loads(row.credentials)) if row else {}


def _stored(record: dict[str, object]) -> str:
    return json.dumps({"version": _VERSION, **record})


def _sealed(settings: ServiceSettings, value: object) -> dict[str, object]:
    if not settings.credentials_passphrase:
        return {"plain": value}
    salt = os.urandom(16)
    return {"salt": salt.hex(), "sealed": _cipher(settings, salt).encrypt(json.dumps(value).encode()).decode()}


def _opened(settings: ServiceSettings, record: dict[str, Any]) -> Any:
    if "plain" in record:
        return record["plain"]
    try:
        return json.loads(_cipher(settings, bytes.fromhex(record["salt"])).decrypt(record["sealed"]))
    except InvalidToken:
        raise InputError(f"{PASSPHRASE} is not the one with which the App was set up.") from None


def _cipher(settings: ServiceSettings, salt: bytes) -> Fernet:
    if settings.credentials_passphrase is None:
        raise InputError(f"The App's credentials are encrypted. Set {PASSPHRASE} as it was when the App was set up.")
    passphrase = os.fsencode(settings.credentials_passphrase.get_secret_value())
    return Fernet(urlsafe_b64encode(scrypt(passphrase, salt=salt, n=2**14, r=8, p=5, dklen=32)))
