"""`/healthz`, `/readyz` and `/metrics`."""

from collections.abc import Callable

import sqlalchemy as sa
from fastapi import APIRouter, Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, REGISTRY, generate_latest

from loose_ends.service.context import Service
from loose_ends.service.metrics import StoredFigures
from loose_ends.service.store.tables import DeliveryRow


def health_routes(service: Service, job_figures: Callable[[], bytes]) -> APIRouter:
    router = APIRouter()
    REGISTRY.register(StoredFigures(service.database))

    @router.get("/healthz")
    async def alive() -> dict[str, str]:
        return {"status": "ok"}

    @router.get("/readyz")
    def ready() -> dict[str, str]:
        """A delivery can be stored while GitHub or the model is away, so only the database counts."""
        with service.database.reading() as session:
            session.execute(sa.select(DeliveryRow.id).limit(1))
        return {"status": "ready"}

    @router.get("/metrics")
    def metrics() -> Response:
        return Response(generate_latest() + job_figures(), media_type=CONTENT_TYPE_PLAIN_0_0_4)

    return router
