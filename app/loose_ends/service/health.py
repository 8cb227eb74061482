"""`/healthz`, `/readyz` and `/metrics`."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import sqlalchemy as sa
from fastapi import APIRouter, HTTPException, Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, REGISTRY, generate_latest

from loose_ends.service.context import Service
from loose_ends.service.metrics import StoredFigures
from loose_ends.service.store.database import Database
from loose_ends.service.store.tables import DeliveryRow

_READY_SECONDS = 5  # half of what GitHub waits for a reply


def health_routes(service: Service, job_figures: Callable[[], bytes]) -> APIRouter:
    router = APIRouter()
    prober = ThreadPoolExecutor(1)  # so that probes which hang hold one connection between them
    REGISTRY.register(StoredFigures(service.database))

    @router.get("/healthz")
    async def alive() -> dict[str, str]:
        return {"status": "ok"}

    @router.get("/readyz")
    async def ready() -> dict[str, str]:
        """A delivery can be stored while GitHub or the model is away, so only the database counts."""
        try:
            await asyncio.wait_for(asyncio.wrap_future(prober.submit(_write, service.database)), _READY_SECONDS)
        except (TimeoutError, sa.exc.SQLAlchemyError):
            raise HTTPException(503, "The service cannot write to its database.") from None
        return {"status": "ready"}

    @router.get("/metrics")
    def metrics() -> Response:
        return Response(generate_latest() + job_figures(), media_type=CONTENT_TYPE_PLAIN_0_0_4)

    return router


def _write(database: Database) -> None:
    """Commits as a webhook does, and leaves nothing."""
    probe = uuid4().hex
    with database.writing(bind=database.urgent) as session, session.begin():
        session.execute(sa.insert(DeliveryRow).values(id=probe, installation_id=0, event="probe"))
        session.execute(sa.delete(DeliveryRow).filter_by(id=probe))
