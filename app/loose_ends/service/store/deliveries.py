"""Acting on a delivery exactly once."""

from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa
from sqlalchemy.orm import Session

from loose_ends.service.events import Event, RepositoryEvent
from loose_ends.service.store.database import Database
from loose_ends.service.store.queue import Job, pull_lane
from loose_ends.service.store.tables import DeliveryRow


class AlreadyActedOn(Exception):
    """By the worker that took the job over, while this one was frozen."""


def delivery_job(delivery_id: str, event: Event) -> Job:
    lane = pull_lane(event.repository.id, event.pull_number) if isinstance(event, RepositoryEvent) else None
    return Job("delivery", event.installation.id, delivery_id, lane, delivery=delivery_id)


@contextmanager
def acting_on(database: Database, delivery: DeliveryRow) -> Iterator[Session]:
    """A transaction that also drops the delivery's payload. Its id stays, to tell a duplicate by."""
    with database.writing.begin() as session:
        unread = sa.update(DeliveryRow).filter_by(id=delivery.id).where(DeliveryRow.payload.is_not(None))
        if session.scalar(unread.values(payload=None).returning(DeliveryRow.id)) is None:
            raise AlreadyActedOn
        yield session
