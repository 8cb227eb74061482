"""Opening the database, and bringing its tables up to date."""

import sqlite3
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from sqlalchemy.orm import Session, sessionmaker

from loose_ends.core.errors import InputError

_SETTING = "LOOSE_ENDS_DATABASE_URL"
_DRIVERS = {"sqlite": "sqlite", "postgres": "postgresql+psycopg", "postgresql": "postgresql+psycopg"}
_MIGRATION_LOCK = 0x4C6F6F7365  # any number that no other program on the database locks


class Database:
    """`writing.begin()` is a transaction. `reading()` is a session that waits for no writer."""

    def __init__(self, url: sa.URL) -> None:
        self.url = url
        self.file = Path(url.database or "") if url.drivername == "sqlite" else None
        # Parameters hold users' text, which must stay out of error messages.
        self.engine = sa.create_engine(url, hide_parameters=True, pool_pre_ping=self.file is None, max_overflow=20)
        if self.file:
            sa.event.listen(self.engine, "connect", _prepare_sqlite)
            sa.event.listen(self.engine, "begin", _begin_sqlite)
        self.writing: sessionmaker[Session] = sessionmaker(self.engine, expire_on_commit=False)
        self.reading: sessionmaker[Session] = sessionmaker(self.engine.execution_options(only_reads=True))


def open_database(url: str) -> Database:
    database = Database(_parse(url))
    try:
        if database.file:
            database.file.parent.mkdir(parents=True, exist_ok=True)
            database.file.touch(mode=0o600)
        _migrate(database)
    except (OSError, sa.exc.DBAPIError) as error:
        cause = str(getattr(error, "orig", error)).splitlines()[0]
        raise InputError(f"{_SETTING}: cannot open {database.url.render_as_string()}: {cause}") from None
    return database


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
        command.upgrade(config, "head")


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None  # transactions are begun below
    for pragma in ("busy_timeout=30000", "journal_mode=WAL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _begin_sqlite(connection: sa.Connection) -> None:
    # A transaction that reads first and asks for the write lock later fails at once when another writer got in.
    connection.exec_driver_sql("BEGIN" if connection.get_execution_options().get("only_reads") else "BEGIN IMMEDIATE")
