"""Signing a person in through the App, and what GitHub says they may see."""

from collections.abc import Iterator
from typing import Literal

import httpx

from loose_ends.github.api.client import Client, Reply
from loose_ends.github.api.errors import Refused, Unavailable
from loose_ends.github.api.replies import Repo

_TIMEOUT_SECONDS = 20


class Grant(Reply):
    """A repository that both a person and the App may see."""

    installation: int
    repo: Repo
    role: Literal["read", "write", "admin"]


class _Installation(Reply):
    id: int


class _Permissions(Reply):
    admin: bool = False
    push: bool = False


class _Listed(Repo):
    permissions: _Permissions = _Permissions()


def user_token(web_url: str, client_id: str, client_secret: str, code: str, verifier: str) -> str:
    form = {"client_id": client_id, "client_secret": client_secret, "code": code, "code_verifier": verifier}
    address, headers = f"{web_url}/login/oauth/access_token", {"Accept": "application/json"}
    try:
        reply = httpx.post(address, data=form, headers=headers, timeout=_TIMEOUT_SECONDS).raise_for_status().json()
    except (httpx.HTTPError, ValueError) as error:
        raise Unavailable(f"GitHub did not finish the sign-in ({type(error).__name__}).") from None
    if "access_token" not in reply:  # a refusal comes with the status 200
        raise Refused(str(reply.get("error_description") or reply.get("error")), 401)
    return str(reply["access_token"])


def grants_of(user_client: Client) -> Iterator[Grant]:
    for installation in user_client.pages("/user/installations", _Installation, "installations"):
        try:
            listed = [
                *user_client.pages(f"/user/installations/{installation.id}/repositories", _Listed, "repositories")
            ]
        except Refused as error:
            if error.absent:  # suspended, or behind a single sign-on that has lapsed
                continue
            raise
        for it in listed:
            role: Literal["read", "write", "admin"]
            role = "admin" if it.permissions.admin else "write" if it.permissions.push else "read"
            yield Grant(installation=installation.id, repo=Repo(**it.model_dump()), role=role)
