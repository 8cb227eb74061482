"""GitHub's REST API, read into small models that name only the fields we use."""

import ssl
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from functools import cache
from itertools import count
from typing import IO, Any, TypeVar

import httpx
from githubkit import GitHub, Response
from githubkit.exception import RateLimitExceeded, RequestError, RequestFailed
from pydantic import BaseModel, ConfigDict, ValidationError

from loose_ends.core.errors import InputError
from loose_ends.core.limits import MB
from loose_ends.github.api.errors import GitHubError, RateLimited, Refused, Unavailable

PUBLIC_API_URL = "https://api.github.com"
# Supported until March 2028 at least. The next one has no `merge_commit_sha`, by which debts are settled.
_API_VERSION = "2022-11-28"
_PAGE_SIZE = 100  # the most that GitHub allows
_TIMEOUT_SECONDS = 20
_RATE_LIMIT_SECONDS = 60  # what GitHub asks for when it names no time


class Reply(BaseModel):
    model_config = ConfigDict(frozen=True, extra="ignore")


R = TypeVar("R", bound=Reply)


@dataclass(frozen=True, slots=True)
class Client:
    """Nothing is retried here: a repeated POST doubles a comment, so the caller starts again by looking."""

    api_url: str
    token: Callable[[], str | None]
    login: Callable[[], str | None] = lambda: None  # under which our comments appear
    app_id: str | None = None
    around_write: Callable[[], AbstractContextManager[object]] = nullcontext

    def get(self, path: str, model: type[R], **params: str | int) -> R:
        return _parse(model, _decoded(self._request("GET", path, params=params)), path)

    def find(self, path: str, model: type[R], **params: str | int) -> R | None:
        """Like `get`, for what may be missing or may need a permission that is optional."""
        try:
            return self.get(path, model, **params)
        except Refused as error:
            if error.absent:
                return None
            raise

    def pages(self, path: str, model: type[R], key: str | None = None, **params: str | int) -> Iterator[R]:
        """Every item of a list. `key` is the field that holds it, where the reply is an object."""
        for page in count(1):
            reply = _decoded(self._request("GET", path, params={**params, "per_page": _PAGE_SIZE, "page": page}))
            items = reply[key] if key else reply
            yield from (_parse(model, item, path) for item in items)
            if len(items) != _PAGE_SIZE:
                return

    def pages_by_cursor(self, path: str, model: type[R]) -> Iterator[R]:
        """Every item of one of the few lists that have no page numbers."""
        params = {"per_page": str(_PAGE_SIZE)}
        while True:
            response = self._request("GET", path, params=params)
            yield from (_parse(model, item, path) for item in _decoded(response))
            if "next" not in response.links:
                return
            params = dict(httpx.URL(response.links["next"]["url"]).params)

    def send(self, method: str, path: str, body: Mapping[str, object], model: type[R]) -> R:
        with self.around_write():
            return _parse(model, _decoded(self._request(method, path, json=body)), path)

    def download(self, path: str, into: IO[bytes], *, limit: int) -> None:
        """GitHub answers with a redirect to its storage, to which httpx does not pass the token on."""
        with _translated(f"GET {path}"), self._github() as github:
            response = github.request("GET", path, headers=self._headers(), stream=True)
            for chunk in response.iter_bytes():
                into.write(chunk)
                if into.tell() > limit:
                    raise InputError(f"It is larger than the limit of {limit // MB} MB.")

    def _request(self, method: str, path: str, **options: Any) -> httpx.Response:
        with _translated(f"{method} {path}"):
            return self._github().request(method, path, headers=self._headers(), **options).raw_response

    def _github(self) -> GitHub[Any]:
        return GitHub(
            base_url=self.api_url, timeout=_TIMEOUT_SECONDS, auto_retry=False, http_cache=False, ssl_verify=_tls()
        )

    def _headers(self) -> dict[str, str]:
        token = self.token()
        return {"X-GitHub-Api-Version": _API_VERSION} | ({"Authorization": f"Bearer {token}"} if token else {})


def token_client(api_url: str, token: str | None) -> Client:
    """A client for a personal or workflow token. With none, it reads public repositories."""
    return Client(api_url, lambda: token)


@cache
def _tls() -> ssl.SSLContext:
    # Loading the certificates costs more than most requests do.
    return httpx.create_ssl_context()


def _decoded(response: httpx.Response) -> Any:
    try:
        return response.json() if response.content else {}
    except ValueError as error:
        raise Unavailable(f"The answer from {response.url} is not JSON. Is that GitHub's API?") from error


def _parse(model: type[R], data: object, path: str) -> R:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        fields = ", ".join(".".join(map(str, problem["loc"])) for problem in error.errors())
        raise GitHubError(f"GitHub's answer to {path} has no usable {fields or 'object'}.") from None


@contextmanager
def _translated(request: str) -> Iterator[None]:
    try:
        yield
    except RateLimitExceeded as error:
        raise RateLimited(f"GitHub's rate limit stopped {request}.", error.retry_after.total_seconds()) from error
    except RequestFailed as error:
        raise _failure(request, error.response) from error
    except (RequestError, httpx.HTTPError) as error:
        cause = error.exc if isinstance(error, RequestError) else error
        raise Unavailable(f"GitHub did not answer {request} ({type(cause).__name__}).") from error


def _failure(request: str, response: Response[Any]) -> GitHubError:
    status = response.status_code
    try:
        said = str(response.json()["message"])
    except (ValueError, KeyError, TypeError):
        said = response.raw_response.reason_phrase
    message = f"GitHub answered {request} with {status}: {said[:200]}"
    if status == 429 or (status == 403 and "rate limit" in said.lower()):
        return RateLimited(message, _RATE_LIMIT_SECONDS)
    return Unavailable(message) if status >= 500 or status == 408 else Refused(message, status)
