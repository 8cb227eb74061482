"""Inserting a row that another process may be inserting at the same moment."""

from collections.abc import Mapping, Sequence

from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.orm import Session

from loose_ends.service.store.tables import Row


def insert_if_new(session: Session, table: type[Row], **values: object) -> bool:
    statement = _insert(session, table).execution_options(preserve_rowcount=True)
    return session.connection().execute(statement, values).rowcount == 1


def insert_all_new(session: Session, table: type[Row], rows: Sequence[Mapping[str, object]]) -> None:
    # Only when it has something to return does SQLAlchemy send the rows as one statement.
    session.connection().execute(_insert(session, table).returning(*table.__table__.primary_key), rows).all()


def _insert(session: Session, table: type[Row]) -> sqlite.Insert | postgresql.Insert:
    insert = sqlite.insert if session.get_bind().dialect.name == "sqlite" else postgresql.insert
    return insert(table).on_conflict_do_nothing()
