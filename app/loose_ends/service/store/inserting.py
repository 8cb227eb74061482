"""Inserting a row that another process may be inserting at the same moment."""

from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.orm import Session

from loose_ends.service.store.tables import Row


def insert_if_new(session: Session, table: type[Row], **values: object) -> bool:
    insert = sqlite.insert if session.get_bind().dialect.name == "sqlite" else postgresql.insert
    statement = insert(table).on_conflict_do_nothing().execution_options(preserve_rowcount=True)
    return session.connection().execute(statement, values).rowcount == 1
