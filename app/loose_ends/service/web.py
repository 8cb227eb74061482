"""The web application."""

from fastapi import FastAPI

from loose_ends.service.context import Service
from loose_ends.service.webhook import webhook_routes


def create_app(service: Service) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.include_router(webhook_routes(service))

    @app.get("/healthz")
    async def alive() -> dict[str, str]:
        return {"status": "ok"}

    return app
