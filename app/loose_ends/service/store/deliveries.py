"""Acting on a delivery exactly once."""

from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa
from sqlalchemy.orm import Session

from loose_ends.service.store.database import Database
from loose_ends.service.store.tables import DeliveryRow


@contextmanager
def acting_on(database: Database, delivery: DeliveryRow) -> Iterator[Session]:
    """A transaction that also drops the delivery's payload. Its id stays, to tell a duplicate by."""
    with database.writing.begin() as session:
        session.execute(sa.update(DeliveryRow).filter_by(id=delivery.id).values(payload=None))
        yield session
