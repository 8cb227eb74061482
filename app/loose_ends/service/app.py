"""The web application."""

from collections.abc import Callable

from fastapi import FastAPI, Request, Response
from fastapi.responses import JSONResponse
from starlette.requests import ClientDisconnect

from loose_ends.github.api.errors import Unavailable
from loose_ends.service.context import Service
from loose_ends.service.health import health_routes
from loose_ends.service.setup.routes import closed_routes
from loose_ends.service.store.database import DATABASE_AWAY
from loose_ends.service.telemetry import report_fault, warn
from loose_ends.service.webhook.routes import webhook_routes
from loose_ends.service.webhook.uploads import upload_routes


def create_app(service: Service, job_figures: Callable[[], bytes]) -> FastAPI:
    app = FastAPI(openapi_url=None)
    for routes in (
        webhook_routes(service),
        upload_routes(service),
        health_routes(service, job_figures),
        closed_routes(),
    ):
        app.include_router(routes)
    for passing in (*DATABASE_AWAY, Unavailable, ClientDisconnect):
        app.add_exception_handler(passing, _try_later)
    app.add_exception_handler(Exception, _fault)
    return app


async def _try_later(_request: Request, error: Exception) -> Response:
    warn("request not served", cause=type(error).__name__)
    what = "GitHub" if isinstance(error, Unavailable) else "its database"
    return JSONResponse({"detail": f"The service cannot reach {what}. Try again soon."}, 503)


async def _fault(_request: Request, error: Exception) -> Response:
    report_fault(error)
    return JSONResponse({"detail": "Loose Ends ran into a fault of its own."}, 500)
