"""Opening the database, and bringing its tables up to date."""

from contextlib import nullcontext
from functools import partial
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.orm import Session, sessionmaker

from loose_ends.core.errors import InputError
from loose_ends.service.settings import load_settings
from loose_ends.service.store import sqlite
from loose_ends.service.store.listings import keep_listed, relist_everything

_SETTING = "LOOSE_ENDS_DATABASE_URL"
_DRIVERS = {"sqlite": "sqlite", "postgres": "postgresql+psycopg", "postgresql": "postgresql+psycopg"}
_MIGRATION_LOCK = 0x4C6F6F7365  # any number that no other program on the database locks
_CONNECTIONS = 3  # to Postgres, whose small plans allow 20. None is held while GitHub, git or the model is awaited.

# Postgres then ends the transaction, so that a frozen process's locks are free before its jobs are taken over.
IDLE_TRANSACTION_SECONDS = 10

# What the database raises while it is restarting, read-only or too busy. Trying again later is all that helps.
DATABASE_AWAY = (sa.exc.OperationalError, sa.exc.InterfaceError, sa.exc.InternalError, sa.exc.TimeoutError)


class Database:
    """`writing.begin()` is a transaction, and `writing(bind=urgent)` a session that goes before other writers.

    `reading()` is a session that waits for no writer.
    """

    def __init__(self, url: sa.URL) -> None:
        self.url = url
        self.file = Path(url.database or "") if url.drivername == "sqlite" else None
        # Parameters hold users' text, which must stay out of error messages.
        create_engine = partial(sa.create_engine, url, hide_parameters=True)
        if self.file:
            self.engine = create_engine(pool_size=10)
            sqlite.prepare(self.engine)
            reader = self.engine.execution_options(only_reads=True)
        else:
            self.engine = create_engine(
                pool_size=_CONNECTIONS, max_overflow=0, pool_pre_ping=True, connect_args={"connect_timeout": 5}
            )
            sa.event.listen(self.engine, "connect", _limit_idle_transactions)
            reader = self.engine.execution_options(isolation_level="AUTOCOMMIT")
        self.writing: sessionmaker[Session] = sessionmaker(self.engine, expire_on_commit=False)
        keep_listed(self.writing)
        self.reading: sessionmaker[Session] = sessionmaker(reader)
        self.urgent = self.engine.execution_options(urgent=True)


def open_database(url: str, *, create: bool = True) -> Database:
    database = Database(_parse(url))
    if database.file and not create and not database.file.exists():
        raise InputError(f"There is no database at {database.file}. Set {_SETTING} as it is set for the service.")
    try:
        with sqlite.sole_opener(database.file) if database.file else nullcontext():
            _migrate(database)
    except (OSError, sa.exc.DBAPIError) as error:
        cause = str(getattr(error, "orig", error)).splitlines()[0]
        raise InputError(f"{_SETTING}: cannot open {database.url.render_as_string()}: {cause}") from None
    return database


def existing_database() -> Database:
    """The service's, for the commands that look into it."""
    return open_database(load_settings().database_url.get_secret_value(), create=False)


def _limit_idle_transactions(connection: DBAPIConnection, _record: object) -> None:
    connection.cursor().execute(f"SET idle_in_transaction_session_timeout = '{IDLE_TRANSACTION_SECONDS}s'")
    connection.commit()


def _parse(text: str) -> sa.URL:
    try:
        url = sa.make_url(text)
        url = url.set(drivername=_DRIVERS[url.get_backend_name()])
    except (sa.exc.ArgumentError, KeyError, ValueError):
        raise InputError(f"{_SETTING} must be sqlite:///FILE or postgresql://USER:PASSWORD@HOST/NAME.") from None
    if url.database in (None, "", ":memory:"):
        raise InputError(f"{_SETTING} must name a file or a database.")
    return url


def _migrate(database: Database) -> None:
    """One transaction under one lock, so that of two processes starting at once the second finds the work done."""
    config = Config()
    config.set_main_option("script_location", "loose_ends.service.store:migrations")
    with database.engine.begin() as connection:
        if not database.file:
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        config.attributes["connection"] = connection
        revision = MigrationContext.configure(connection).get_current_revision
        before = revision()
        command.upgrade(config, "head")
        if revision() != before:  # so a migration need not know how the index follows from the entries
            with Session(connection) as session:
                relist_everything(session)
