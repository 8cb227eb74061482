"""The web application of a server that has no App yet. It gives way to the service's own as soon as there is one."""

import os
import threading
from collections.abc import Callable

from fastapi import FastAPI, HTTPException, Request, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from loose_ends.core.errors import InputError
from loose_ends.service.settings import ServiceSettings
from loose_ends.service.setup.manifest import WEBHOOK_PATH
from loose_ends.service.setup.rendering import notice
from loose_ends.service.setup.routes import SETUP_PATH, setup_routes
from loose_ends.service.setup.saved import link_secret, wait_for_credentials
from loose_ends.service.store.database import DATABASE_AWAY, Database
from loose_ends.service.telemetry import warn


class Gate:
    def __init__(self, settings: ServiceSettings, database: Database, start_service: Callable[[], ASGIApp]) -> None:
        self._secret = link_secret(settings, database)
        self._start_service = start_service
        self._starting = threading.Lock()
        self._service: ASGIApp | None = None
        self._setup = _waiting_app()
        self._setup.include_router(setup_routes(settings, database, self._secret, self._open))
        threading.Thread(target=self._open_once_set_up, args=(database,), daemon=True).start()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (self._service or self._setup)(scope, receive, send)

    def link(self, host: str, port: int) -> str:
        reachable = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        name = f"[{reachable}]" if ":" in reachable else reachable
        return f"http://{name}:{port}{SETUP_PATH}?token={self._secret}"

    def _open_once_set_up(self, database: Database) -> None:
        """The App may be set up through another process."""
        wait_for_credentials(database)
        try:
            self._open()
        except InputError as error:  # as it would have at the start
            warn("cannot start", cause=str(error))
            os._exit(2)

    def _open(self) -> None:
        with self._starting:
            self._service = self._service or self._start_service()


def _waiting_app() -> FastAPI:
    app = FastAPI(openapi_url=None)

    @app.get("/healthz")
    async def alive() -> dict[str, str]:
        return {"status": "ok"}

    @app.get("/readyz")
    @app.post(WEBHOOK_PATH)
    @app.post("/logs/{owner}/{repo}")
    async def not_yet() -> None:
        raise HTTPException(503, "The GitHub App has not been set up. Open the link that the server printed.")

    async def database_away(_request: Request, _error: Exception) -> Response:
        return notice(503, "The database cannot be reached", "Keep the server running, and reload this page.")

    for error in DATABASE_AWAY:
        app.add_exception_handler(error, database_away)
    return app
