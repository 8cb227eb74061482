"""The dashboard: pages that are rendered on the server, and need no script."""

from fastapi import FastAPI

from loose_ends.service.context import Service
from loose_ends.service.dashboard import audit, deciding, ledger, pull, repository, rules, sign_in
from loose_ends.service.dashboard.visits import Detour

PAGES = (sign_in, ledger, rules, repository, pull, deciding, audit)


def add_dashboard(app: FastAPI, service: Service) -> None:
    app.state.service = service
    for module in PAGES:
        app.include_router(module.routes)

    @app.exception_handler(Detour)
    async def take(_request: object, detour: Detour) -> object:
        return detour.response
