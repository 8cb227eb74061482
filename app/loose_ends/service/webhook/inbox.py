"""Storing deliveries before they are acknowledged."""

import asyncio
from dataclasses import dataclass
from operator import attrgetter

from fastapi.concurrency import run_in_threadpool

from loose_ends.service.events import Event
from loose_ends.service.store.database import Database
from loose_ends.service.store.deliveries import delivery_job
from loose_ends.service.store.inserting import insert_all_new
from loose_ends.service.store.queue import Job, enqueue
from loose_ends.service.store.tables import DeliveryRow

_BURST = 4  # from this many at once, their jobs are made after the reply, which then waits for three statements in all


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
        with self._database.writing(bind=self._database.urgent) as session, session.begin():
            # In one order, so that two processes that are sent the same deliveries cannot deadlock.
            insert_all_new(session, DeliveryRow, [_columns(each) for each in sorted(batch, key=attrgetter("id"))])
            # A duplicate gets a job too. That does nothing, unless the first one was given up.
            if len(batch) >= _BURST:
                enqueue(session, Job("burst", rows=[delivery.id for delivery in batch]))
            else:
                for delivery in batch:
                    enqueue(session, delivery_job(delivery.id, delivery.event))


def _columns(delivery: Delivery) -> dict[str, object]:
    installation, payload = delivery.event.installation.id, delivery.event.model_dump_json()
    return {"id": delivery.id, "installation_id": installation, "event": delivery.kind, "payload": payload}
