"""Who may upload a log to a repository: the holder of one of its tokens, or one of its workflows."""

from functools import cache
from urllib.parse import urljoin

import jwt
from fastapi import HTTPException

from loose_ends.core.errors import InputError
from loose_ends.github.api.client import PUBLIC_API_URL
from loose_ends.github.api.errors import Unavailable
from loose_ends.service.context import Service
from loose_ends.service.installations import installed_repository
from loose_ends.service.store.tables import RepositoryRow
from loose_ends.service.store.tokens import TOKEN_PREFIX, use_token

_AUDIENCE = "loose-ends"
_PUBLIC_ISSUER = "https://token.actions.githubusercontent.com"
_CLOCK_SKEW_SECONDS = 30


def authorised_repository(service: Service, name: str, authorization: str) -> RepositoryRow:
    scheme, _, token = authorization.partition(" ")
    check = _by_token if token.startswith(TOKEN_PREFIX) else _by_workflow
    repository = check(service, token) if scheme.lower() == "bearer" else None
    if repository is None or repository.repo.full_name.lower() != name.lower() or not service.settings.allows(name):
        raise HTTPException(
            401,
            f"The token is missing, revoked, expired or not for {name}. `loose-ends token create` makes one.",
            {"WWW-Authenticate": "Bearer"},
        )
    return repository


def _by_token(service: Service, token: str) -> RepositoryRow | None:
    with service.database.writing.begin() as session:
        return use_token(session, token)


def _by_workflow(service: Service, token: str) -> RepositoryRow | None:
    api_url = service.settings.api_url
    issuer = _PUBLIC_ISSUER if api_url == PUBLIC_API_URL else urljoin(api_url, "/_services/token")
    try:
        claims = jwt.decode(
            token,
            _keys_of(issuer).get_signing_key_from_jwt(token),
            algorithms=["RS256"],
            audience=_AUDIENCE,
            issuer=issuer,
            leeway=_CLOCK_SKEW_SECONDS,
            options={"require": ["exp", "repository", "repository_id"]},
        )
    except jwt.PyJWKClientConnectionError as error:
        raise Unavailable("The keys of GitHub Actions could not be fetched.") from error
    except jwt.PyJWTError:
        return None
    try:
        repository = installed_repository(service, claims["repository"])
    except Unavailable:
        raise
    except InputError as error:
        raise HTTPException(401, str(error)) from None
    return repository if str(repository.github_id) == str(claims["repository_id"]) else None


@cache
def _keys_of(issuer: str) -> jwt.PyJWKClient:
    return jwt.PyJWKClient(f"{issuer}/.well-known/jwks", timeout=10)
