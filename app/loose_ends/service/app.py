"""The web application."""

from collections.abc import Callable

from fastapi import FastAPI, Request, Response
from fastapi.exception_handlers import http_exception_handler
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from loose_ends.github.api.errors import Unavailable
from loose_ends.service.context import Service
from loose_ends.service.dashboard import add_dashboard
from loose_ends.service.dashboard.rendering import notice
from loose_ends.service.dashboard.visits import not_found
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
        closed_routes(service.settings, service.database),
    ):
        app.include_router(routes)
    add_dashboard(app, service)
    app.exception_handler(404)(_unknown)
    for passing in (*DATABASE_AWAY, Unavailable, ClientDisconnect):
        app.add_exception_handler(passing, _try_later)
    app.add_exception_handler(Exception, _fault)
    return app


async def _unknown(request: Request, error: HTTPException) -> Response:
    return not_found().response if _is_browser(request) else await http_exception_handler(request, error)


async def _try_later(request: Request, error: Exception) -> Response:
    warn("request not served", cause=type(error).__name__)
    what = "GitHub" if isinstance(error, Unavailable) else "its database"
    return _failure(request, 503, f"The service cannot reach {what}. Try again soon.")


async def _fault(request: Request, error: Exception) -> Response:
    report_fault(error)
    return _failure(request, 500, "Loose Ends ran into a fault of its own.")


def _failure(request: Request, status: int, text: str) -> Response:
    return notice(status, "That did not work", text) if _is_browser(request) else JSONResponse({"detail": text}, status)


def _is_browser(request: Request) -> bool:
    return "text/html" in request.headers.get("accept", "")
