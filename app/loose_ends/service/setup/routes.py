"""`GET /setup`, and the page to which GitHub sends the browser back."""

from collections.abc import Callable
from functools import cache, partial
from secrets import compare_digest, token_urlsafe

from fastapi import APIRouter, Request, Response

from loose_ends.github.api.errors import GitHubError, Refused
from loose_ends.service.settings import ServiceSettings
from loose_ends.service.setup.grants import GRANTS
from loose_ends.service.setup.manifest import RETURN_PATH, WEBHOOK_PATH, claim_app, manifest, web_url
from loose_ends.service.setup.rendering import notice, page
from loose_ends.service.setup.saved import save_credentials
from loose_ends.service.store.database import DATABASE_AWAY, Database
from loose_ends.service.telemetry import note

SETUP_PATH = "/setup"


def setup_routes(settings: ServiceSettings, database: Database, secret: str, start: Callable[[], None]) -> APIRouter:
    """`secret` is in the link that the server prints. `start` is called once the credentials are saved."""
    router = APIRouter()
    expected_state = token_urlsafe()  # goes to GitHub and back, which the link's secret never does
    claim_once = cache(partial(claim_app, settings.api_url))  # so that a reload can still save the keys

    @router.get(SETUP_PATH)
    def form(request: Request, token: str = "") -> Response:
        if not compare_digest(token.encode(), secret.encode()):
            return _not_yours()
        return page(
            "form",
            github=web_url(settings.api_url),
            state=expected_state,
            manifest=manifest(str(request.base_url).rstrip("/")),
            grants=GRANTS,
            webhook_path=WEBHOOK_PATH,
            return_path=RETURN_PATH,
        )

    @router.get(RETURN_PATH)
    def finish(code: str = "", state: str = "") -> Response:
        if not compare_digest(state.encode(), expected_state.encode()):
            return _not_yours()
        try:
            app = claim_once(code)
            save_credentials(settings, database, app.credentials)
        except Refused:
            advice = "Its code works once, for an hour. If the App exists, delete it. Then open the set-up link again."
            return notice(400, "GitHub did not hand over the App", advice)
        except GitHubError as error:
            return notice(502, "GitHub did not hand over the App", f"{error} Reload this page to try again.")
        except DATABASE_AWAY:
            return notice(503, "The database cannot be reached", "Keep the server running, and reload this page.")
        start()
        note("the App is set up")
        return page("done", app=app, encrypted=settings.credentials_passphrase is not None)

    return router


def closed_routes() -> APIRouter:
    router = APIRouter()

    @router.get(SETUP_PATH)
    @router.get(RETURN_PATH)
    def closed() -> Response:
        return notice(404, "Set-up is closed", "This server has its GitHub App. To check it, run loose-ends doctor.")

    return router


def _not_yours() -> Response:
    return notice(403, "Use the set-up link", "The server printed it when it started. Each start makes a new one.")
