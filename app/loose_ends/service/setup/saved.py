"""The credentials of the App that set-up created. They are in the database, where every process finds them."""

import json
import os
import time
from base64 import urlsafe_b64encode
from contextlib import suppress
from dataclasses import asdict
from hashlib import scrypt

from cryptography.fernet import Fernet, InvalidToken

from loose_ends.core.errors import InputError
from loose_ends.service.settings import PREFIX, Credentials, ServiceSettings
from loose_ends.service.store.database import DATABASE_AWAY, Database
from loose_ends.service.store.inserting import insert_if_new
from loose_ends.service.store.tables import AppRow

PASSPHRASE = f"{PREFIX}CREDENTIALS_PASSPHRASE"
_ONLY_ROW = 1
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


def save_credentials(settings: ServiceSettings, database: Database, credentials: Credentials) -> None:
    """The first that are saved stay."""
    record: dict[str, object] = {"plain": asdict(credentials)}
    if settings.credentials_passphrase:
        salt = os.urandom(16)
        sealed = _cipher(settings, salt).encrypt(json.dumps(record["plain"]).encode())
        record = {"salt": salt.hex(), "sealed": sealed.decode()}
    with database.writing.begin() as session:
        insert_if_new(session, AppRow, id=_ONLY_ROW, credentials=json.dumps({"version": _VERSION, **record}))


def saved_credentials(settings: ServiceSettings, database: Database) -> Credentials | None:
    with database.reading() as session:
        row = session.get(AppRow, _ONLY_ROW)
    if row is None:
        return None
    record = json.loads(row.credentials)
    if "plain" in record:
        return Credentials(**record["plain"])
    try:
        return Credentials(**json.loads(_cipher(settings, bytes.fromhex(record["salt"])).decrypt(record["sealed"])))
    except InvalidToken:
        raise InputError(f"{PASSPHRASE} is not the one with which the App was set up.") from None


def wait_for_credentials(database: Database) -> None:
    while True:
        with suppress(*DATABASE_AWAY), database.reading() as session:
            if session.get(AppRow, _ONLY_ROW):
                return
        time.sleep(1)


def _cipher(settings: ServiceSettings, salt: bytes) -> Fernet:
    if settings.credentials_passphrase is None:
        raise InputError(f"The App's credentials are encrypted. Set {PASSPHRASE} as it was when the App was set up.")
    passphrase = os.fsencode(settings.credentials_passphrase.get_secret_value())
    return Fernet(urlsafe_b64encode(scrypt(passphrase, salt=salt, n=2**14, r=8, p=5, dklen=32)))
