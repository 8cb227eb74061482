"""Set-up's three pages: the form, the way to GitHub, and the one to which GitHub sends the browser back.

Each is drawn from the database, so reloading, going back and restarting the server lose nothing.
"""

import hmac
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from typing import Annotated
from urllib.parse import parse_qsl

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import RedirectResponse

from loose_ends.core.errors import InputError
from loose_ends.github.api.errors import GitHubError, Refused
from loose_ends.guard import guard_from_environment
from loose_ends.service.settings import ServiceSettings
from loose_ends.service.setup.addresses import reach_of, server_address
from loose_ends.service.setup.answers import answered, chosen_grants
from loose_ends.service.setup.grants import GRANTS
from loose_ends.service.setup.manifest import AUDIT_PATH, RETURN_PATH, claim_app, manifest, web_url
from loose_ends.service.setup.model import PROVIDERS
from loose_ends.service.setup.rendering import notice, page
from loose_ends.service.setup.saved import (
    Draft,
    Finished,
    save_credentials,
    save_draft,
    saved_draft,
    saved_finish,
    saved_secret,
)
from loose_ends.service.store.database import Database
from loose_ends.service.telemetry import note

SETUP_PATH = "/setup"
_NOT_HANDED_OVER = "GitHub did not hand over the App"


def setup_routes(settings: ServiceSettings, database: Database, secret: str, start: Callable[[], None]) -> APIRouter:
    """`secret` is in the link that the server prints. `start` is called once the credentials are saved."""
    router = APIRouter()
    claim_once = cache(partial(claim_app, settings.api_url))  # so that a reload can still save the keys
    given = guard_from_environment()
    given_model = given.model if given else None

    async def sent_form(request: Request, token: str = "") -> dict[str, str] | None:
        """A stranger's is not even read."""
        return dict(parse_qsl((await request.body()).decode(errors="replace"))) if _same(token, secret) else None

    @router.get(SETUP_PATH)
    def show(request: Request, token: str = "", step: str = "") -> Response:
        if not _same(token, secret):
            return _not_yours()
        draft = saved_draft(settings, database)
        here = _browser_address(draft, request)
        shown = {name: text for name, text in draft.answers.items() if name != "api_key"}
        common = {"answers": shown, "given_model": given_model, "grants": chosen_grants(draft)}
        if step != "github" or draft.faults or not draft.answers:
            has_key = bool(draft.answers.get("api_key"))
            choices = {"all_grants": GRANTS, "providers": PROVIDERS}
            return page("form", 200, **common, **choices, faults=draft.faults, has_key=has_key, here=here)
        address, organisation = shown["address"], shown["organisation"]
        dashboard, grants = _dashboard(settings, address), chosen_grants(draft)
        return page(
            "github",
            200,
            **common,
            github=web_url(settings.api_url),
            token=token,
            state=_state(secret),
            reach=reach_of(address),
            manifest=manifest(address, here=here, dashboard=dashboard, organisation=organisation, grants=grants),
        )

    @router.post(SETUP_PATH)
    def answer(form: Annotated[dict[str, str] | None, Depends(sent_form)]) -> Response:
        if form is None:
            return _not_yours()
        draft = answered(form, saved_draft(settings, database), settings)
        save_draft(settings, database, draft)
        # Only a query, because a proxy may have put a path of its own in front of ours.
        return RedirectResponse(f"?token={secret}" + ("" if draft.faults else "&step=github"), 303)

    @router.get(RETURN_PATH)
    def finish(request: Request, code: str = "", state: str = "") -> Response:
        if not _same(state, _state(secret)):
            return _not_yours()
        if (finished := saved_finish(database)) is None:
            draft = saved_draft(settings, database)
            try:
                app = claim_once(code)
            except Refused:
                return page("lapsed", 400, title=_NOT_HANDED_OVER)
            except GitHubError as error:
                return notice(502, _NOT_HANDED_OVER, f"{error} Reload this page to try again.")
            typed = None if "address" in draft.faults else draft.answers.get("address")
            dashboard = _dashboard(settings, typed or _browser_address(draft, request))
            model = given_model or (draft.model or {}).get("model")
            finished = Finished(app.name, app.html_url, dashboard, model, settings.credentials_passphrase is not None)
            save_credentials(settings, database, app.credentials, draft.model, finished)
            note("the App is set up")
        start()
        return _done(finished, 200)

    return router


def closed_routes(settings: ServiceSettings, database: Database) -> APIRouter:
    """Nothing can be changed any more, but whoever did the set-up still finds its last page."""
    router = APIRouter()

    @cache
    def secret() -> str | None:
        with suppress(InputError):  # a lost passphrase, with the App's credentials in the environment
            return saved_secret(settings, database)
        return None

    @router.api_route(SETUP_PATH, methods=["GET", "POST"])
    @router.get(RETURN_PATH)
    def closed(token: str = "", state: str = "") -> Response:
        if (known := secret()) and (finished := saved_finish(database)):
            if _same(state, _state(known)):
                return _done(finished, 200)
            if _same(token, known):
                return _done(finished, 404)  # the form is gone
        return notice(404, "Set-up is closed", "This server has its GitHub App. To check it, run loose-ends doctor.")

    return router


def _browser_address(draft: Draft, request: Request) -> str:
    """Behind a proxy, only the browser knows the address that leads back here. The form's script sends it."""
    with suppress(InputError):
        return server_address(draft.answers.get("here", ""))
    return str(request.base_url).rstrip("/")


def _dashboard(settings: ServiceSettings, address: str) -> str:
    return str(settings.public_url or address).rstrip("/")


def _done(finished: Finished, status: int) -> Response:
    return page("done", status, app=finished, audit_path=AUDIT_PATH)


def _state(secret: str) -> str:
    """It goes to GitHub and back, which the link's secret never does."""
    return hmac.new(secret.encode(), b"state", "sha256").hexdigest()


def _same(sent: str, expected: str) -> bool:
    return hmac.compare_digest(sent.encode(), expected.encode())


def _not_yours() -> Response:
    return notice(403, "Use the set-up link", "The server prints it each time that it starts, until it has its App.")
