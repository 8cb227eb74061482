"""What lets several threads and processes share an SQLite file."""

import fcntl
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.engine.interfaces import DBAPICursor

_PATIENT = "busy_timeout=30000"
_URGENT_TRIES = 3000


def prepare(engine: sa.Engine) -> None:
    sa.event.listen(engine, "connect", _set_up)
    sa.event.listen(engine, "begin", _begin)


@contextmanager
def sole_opener(file: Path) -> Iterator[None]:
    """SQLite does not wait for its lock when it switches a new file to WAL."""
    file.parent.mkdir(parents=True, exist_ok=True)
    folder = os.open(file.parent, os.O_RDONLY)
    try:
        fcntl.flock(folder, fcntl.LOCK_EX)
        file.touch(mode=0o600)
        yield
    finally:
        os.close(folder)


def _set_up(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None  # transactions are begun below
    for pragma in (_PATIENT, "journal_mode=WAL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _begin(connection: sa.Connection) -> None:
    options = connection.get_execution_options()
    if not (options.get("urgent") and _begin_in_first_gap(connection.connection.cursor())):
        # A transaction that reads first and asks for the write lock later fails at once when another writer got in.
        connection.exec_driver_sql("BEGIN" if options.get("only_reads") else "BEGIN IMMEDIATE")


def _begin_in_first_gap(cursor: DBAPICursor) -> bool:
    """SQLite keeps no queue of writers: each tries again after up to 100 ms. One that tries each 1 ms goes first."""
    cursor.execute("PRAGMA busy_timeout=1")
    try:
        for _ in range(_URGENT_TRIES):
            with suppress(sqlite3.OperationalError):
                cursor.execute("BEGIN IMMEDIATE")
                return True
        return False
    finally:
        cursor.execute(f"PRAGMA {_PATIENT}")
