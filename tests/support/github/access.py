"""Who may read and write what."""

import base64
import re
from dataclasses import dataclass
from functools import cache

import jwt
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from tests.support.github.wire import Failure, found

_APP_ROUTE = re.compile(r"/app(/.*)?|/repos/[^/]+/[^/]+/installation")


@dataclass(frozen=True)
class Token:
    login: str
    read_only: bool
    installation_id: int | None


@cache
def signing_key():
    return rsa.generate_private_key(public_exponent=65537, key_size=2048)


def private_key():
    form = serialization.PrivateFormat.TraditionalOpenSSL
    return signing_key().private_bytes(serialization.Encoding.PEM, form, serialization.NoEncryption()).decode()


def authorise(request):
    """Sets the request's `caller` and `repo`."""
    request.caller = caller_of(request)
    if bool(_APP_ROUTE.fullmatch(request.path)) != (request.caller == "app"):
        raise Failure(401, "This route needs another kind of credentials")
    if named := re.match(r"/repos/([^/]+/[^/]+)", request.path):
        request.repo = visible_repo(request, named[1])
        if request.method != "GET" and (request.caller is None or request.caller.read_only):
            raise Failure(403, "Resource not accessible by integration")


def visible_repo(request, full_name):
    repo, caller = found(request.github.repos.get(full_name)), request.caller
    member = caller == "app" or (caller and caller.installation_id in (None, repo.installation_id))
    return found(repo if member or not repo.private else None)


def caller_of(request):
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    if not secret:
        return None
    if scheme.lower() == "basic":
        secret = base64.b64decode(secret).decode().partition(":")[2]
    if secret in request.github.tokens:
        return request.github.tokens[secret]
    try:
        jwt.decode(secret, signing_key().public_key(), algorithms=["RS256"], issuer=str(request.github.app_id))
    except jwt.InvalidTokenError as error:
        raise Failure(401, "Bad credentials") from error
    return "app"
