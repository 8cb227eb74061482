"""Storing deliveries before they are acknowledged."""

import asyncio
from dataclasses import dataclass

from fastapi.concurrency import run_in_threadpool
from sqlalchemy.orm import Session

from loose_ends.service.events import Event, RepositoryEvent
from loose_ends.service.store.database import Database
from loose_ends.service.store.inserting import insert_if_new
from loose_ends.service.store.queue import Job, enqueue, pull_lane
from loose_ends.service.store.tables import DeliveryRow


@dataclass(frozen=True, slots=True, eq=False)
class Delivery:
    id: str
    kind: str
    event: Event


class Inbox:
    """Deliveries that arrive during one commit share the next, which is what keeps a burst quick."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: dict[Delivery, None] = {}
        self._turn = asyncio.Lock()

    async def put(self, delivery: Delivery) -> None:
        """Returns once it is on disk."""
        self._waiting[delivery] = None
        try:
            async with self._turn:
                if delivery in self._waiting:
                    batch = list(self._waiting)
                    await run_in_threadpool(self._commit, batch)
                    for stored in batch:
                        self._waiting.pop(stored, None)
        finally:
            self._waiting.pop(delivery, None)

    def _commit(self, batch: list[Delivery]) -> None:
        with self._database.writing.begin() as session:
            for delivery in batch:
                _store(session, delivery)


def _store(session: Session, delivery: Delivery) -> None:
    event = delivery.event
    fields = {"installation_id": event.installation.id, "event": delivery.kind, "payload": event.model_dump_json()}
    # Sending it again revives a delivery whose job was given up.
    if (
        insert_if_new(session, DeliveryRow, id=delivery.id, **fields)
        or session.get_one(DeliveryRow, delivery.id).payload
    ):
        lane = pull_lane(event.repository.id, event.pull_number) if isinstance(event, RepositoryEvent) else None
        enqueue(session, Job("delivery", event.installation.id, delivery.id, lane, delivery=delivery.id))
