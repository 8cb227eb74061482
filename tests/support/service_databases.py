"""Empty databases for the service's tests: SQLite, and Postgres too where TEST_POSTGRES_URL names a server."""

import os
from contextlib import contextmanager
from uuid import uuid4

import psycopg
from sqlalchemy import make_url

POSTGRES_URL = os.environ.get("TEST_POSTGRES_URL")
DATABASES = ["sqlite", "postgres"] if POSTGRES_URL else ["sqlite"]


@contextmanager
def new_database(kind, folder):
    if kind == "sqlite":
        yield f"sqlite:///{folder / 'loose-ends.sqlite'}"
        return
    name = f"loose_ends_{uuid4().hex}"
    _administer(f"CREATE DATABASE {name}")
    try:
        yield make_url(POSTGRES_URL).set(database=name).render_as_string(hide_password=False)
    finally:
        _administer(f"DROP DATABASE {name} WITH (FORCE)")


def _administer(statement):
    with psycopg.connect(POSTGRES_URL, autocommit=True) as connection:
        connection.execute(statement)
