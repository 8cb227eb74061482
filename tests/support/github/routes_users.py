"""Signing in through the App, and what a person's token may list. A repository's `roles` say who has access."""

import base64
import hashlib
from html import escape
from secrets import token_hex
from urllib.parse import parse_qsl, urlencode

from tests.support.github.events import user
from tests.support.github.wire import Failure, Raw, found, route

_PUSHING = ("write", "maintain", "admin")


@route("GET", "/login/oauth/authorize")
def authorize(request):
    """Asks who to be, where GitHub would ask for a password."""
    github, asked = request.github, request.query
    callback = f"{github.service_url}/auth/callback"
    if asked.get("client_id") != github.client_id or asked.get("redirect_uri", callback) != callback:
        raise Failure(404, "No App has that client id and callback URL")
    links = []
    for login in sorted({login for repo in github.repos.values() for login in repo.roles} | {"stranger"}):
        github.codes[code := token_hex(10)] = (login, asked.get("code_challenge"))
        address = f"{callback}?{urlencode({'code': code, 'state': asked['state']})}"
        roles = ", ".join(f"{r.roles[login]} on {r.full_name}" for r in github.repos.values() if login in r.roles)
        links.append(
            f'<p><a href="{escape(address)}">{escape(login)}</a> <small>{escape(roles or "no access")}</small>'
        )
    page = '<body style="font: 16px system-ui; margin: 4rem auto; max-width: 40rem"><h1>The loopback GitHub</h1>'
    return Raw(200, f"<!doctype html>{page}<p>Sign in as:{''.join(links)}".encode(), {"Content-Type": "text/html"})


@route("POST", "/login/oauth/access_token")
def user_token(request):
    github, form = request.github, dict(parse_qsl(request.body.decode()))
    if (form.get("client_id"), form.get("client_secret")) != (github.client_id, github.client_secret):
        return {"error": "incorrect_client_credentials", "error_description": "The client secret is incorrect."}
    login, challenge = github.codes.pop(form.get("code"), (None, None))
    proof = base64.urlsafe_b64encode(hashlib.sha256(form.get("code_verifier", "").encode()).digest()).rstrip(b"=")
    if login is None or challenge not in (None, proof.decode()):
        return {"error": "bad_verification_code", "error_description": "The code is incorrect or expired."}
    return {"access_token": github.issue_token(login), "token_type": "bearer", "expires_in": 28800}


@route("GET", "/user")
def own_profile(request):
    return user(found(request.caller).login)


@route("GET", "/user/installations")
def own_installations(request):
    ids = sorted({repo.installation_id for repo in _repos_of(request)})
    return {"total_count": len(ids), "installations": request.page({"id": each} for each in ids)}


@route("GET", r"/user/installations/(\d+)/repositories")
def own_repositories(request, installation_id):
    def listed(repo):
        role = repo.roles[request.caller.login]
        return {**repo.payload(), "permissions": {"admin": role == "admin", "push": role in _PUSHING, "pull": True}}

    repos = [listed(repo) for repo in _repos_of(request) if repo.installation_id == int(installation_id)]
    return {"total_count": len(repos), "repositories": request.page(found(repos or None))}


def _repos_of(request):
    return [repo for repo in request.github.repos.values() if found(request.caller).login in repo.roles]
