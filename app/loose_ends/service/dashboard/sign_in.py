"""The pages that need no session: the front page, and signing in and out."""

import hmac
from base64 import urlsafe_b64encode
from datetime import timedelta
from hashlib import sha256
from secrets import token_urlsafe
from urllib.parse import quote, unquote, urlencode

from fastapi import APIRouter, Request, Response

from loose_ends.github.api.errors import Refused
from loose_ends.github.api.users import user_token
from loose_ends.service.dashboard.rendering import STYLES, html, notice, rendered
from loose_ends.service.dashboard.visits import (
    SESSION_COOKIE,
    Posted,
    not_found,
    own_path,
    person_with,
    redirect,
    service_of,
    set_cookie,
)
from loose_ends.service.settings import sign_in_keys
from loose_ends.service.setup.manifest import web_url
from loose_ends.service.store.sessions import LIFETIME, derived, end_session, find_session, start_session

CALLBACK_PATH = "/auth/callback"
_ATTEMPT_COOKIE = "loose_ends_sign_in"
_AGAIN = ("/auth/sign-in", "Sign in again")

routes = APIRouter()


@routes.get("/")
def front(request: Request) -> Response:
    service = service_of(request)
    with service.database.reading() as session:
        signed_in = find_session(session, request.cookies.get(SESSION_COOKIE, "")) is not None
    ready = sign_in_keys(service.settings, service.credentials) is not None
    callback = str(service.settings.public_url or request.base_url).rstrip("/") + CALLBACK_PATH
    return html(rendered("front", visit=None, ready=ready, signed_in=signed_in, callback=callback))


@routes.get("/styles/{name}.css")
async def style(name: str) -> Response:
    if name not in STYLES:
        raise not_found()
    return Response(STYLES[name], media_type="text/css", headers={"Cache-Control": "max-age=86400"})


@routes.get("/auth/sign-in")
def sign_in(request: Request, next: str = "") -> Response:
    """GitHub sends the browser back to the App's first callback URL, unless the settings name our address."""
    service, attempt = service_of(request), token_urlsafe()
    if (keys := sign_in_keys(service.settings, service.credentials)) is None:
        return redirect("/")
    challenge = urlsafe_b64encode(sha256(_verifier(attempt).encode()).digest()).decode().rstrip("=")
    asked = {"client_id": keys[0], "state": derived(attempt, "state")}
    asked |= {"code_challenge": challenge, "code_challenge_method": "S256"}
    if service.settings.public_url:
        asked["redirect_uri"] = str(service.settings.public_url).rstrip("/") + CALLBACK_PATH
    response = redirect(f"{web_url(service.settings.api_url)}/login/oauth/authorize?{urlencode(asked)}")
    set_cookie(request, response, _ATTEMPT_COOKIE, f"{attempt}.{quote(own_path(next), '')}", timedelta(minutes=10))
    return response


@routes.get(CALLBACK_PATH)
def callback(request: Request, code: str = "", state: str = "") -> Response:
    service = service_of(request)
    keys = sign_in_keys(service.settings, service.credentials)
    attempt, _, destination = request.cookies.get(_ATTEMPT_COOKIE, "").partition(".")
    if not (keys and attempt and hmac.compare_digest(state.encode(), derived(attempt, "state").encode())):
        return notice(400, "That sign-in has lapsed", "It took too long, or began in another tab or browser.", _AGAIN)
    if not code:
        return notice(403, "You are not signed in", "GitHub was not allowed to say who you are.", _AGAIN)
    try:
        person = person_with(service, user_token(web_url(service.settings.api_url), *keys, code, _verifier(attempt)))
    except Refused as refusal:
        return notice(403, "GitHub refused the sign-in", str(refusal), _AGAIN)
    with service.database.writing.begin() as session:
        end_session(session, request.cookies.get(SESSION_COOKIE, ""))
        cookie = start_session(session, person)
    response = redirect(own_path(unquote(destination)))
    set_cookie(request, response, SESSION_COOKIE, cookie, LIFETIME)
    response.delete_cookie(_ATTEMPT_COOKIE)
    return response


@routes.post("/auth/sign-out")
def sign_out(visit: Posted) -> Response:
    with visit.service.database.writing.begin() as session:
        end_session(session, visit.cookie)
    response = redirect("/")
    response.delete_cookie(SESSION_COOKIE)
    return response


def _verifier(attempt: str) -> str:
    return derived(attempt, "verifier").rstrip("=")
