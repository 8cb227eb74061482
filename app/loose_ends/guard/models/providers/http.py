"""Posting JSON to a model's server, with a deadline and bounded retries."""

import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any, TypeVar

import httpx
from pydantic import BaseModel, ValidationError

from loose_ends.core.limits import MB
from loose_ends.guard.models.settings import GuardSettings
from loose_ends.guard.models.types import ModelError

Body = TypeVar("Body", bound=BaseModel)

CUT_OFF = "Its reply was cut off."
REFUSED = "It refused to answer."

_PAUSES = (0.5, 2.0)  # seconds before each retry, where the server names none
_LONGEST_PAUSE = 60
_CONNECT_SECONDS = 10
_REPLY_BYTES = 8 * MB
_ADVICE = {
    401: "Check LOOSE_ENDS_GUARD_API_KEY.",
    403: "Check LOOSE_ENDS_GUARD_API_KEY.",
    404: "Check LOOSE_ENDS_GUARD_URL and LOOSE_ENDS_GUARD_MODEL.",
    413: "Lower LOOSE_ENDS_GUARD_CONTEXT_TOKENS.",
}


class _PassingError(ModelError):
    """A failure that another try may mend."""

    def __init__(self, message: str, wait: float | None = None) -> None:
        super().__init__(message)
        self.wait = wait


def endpoint(base: object, path: str) -> httpx.URL:
    """`path` below `base`, keeping a query such as Azure's `api-version`."""
    url = httpx.URL(str(base))
    return url.copy_with(path=url.path.rstrip("/") + path)


def post(
    settings: GuardSettings,
    url: httpx.URL,
    body: Mapping[str, Any],
    form: type[Body],
    headers: Mapping[str, str] | None = None,
) -> Body:
    with _client(settings, headers or {}) as client:
        for pause in _PAUSES:
            try:
                return _post_once(client, settings, url, body, form)
            except _PassingError as error:
                if (error.wait or 0) > _LONGEST_PAUSE:
                    raise
                time.sleep(pause if error.wait is None else error.wait)
        return _post_once(client, settings, url, body, form)


def _client(settings: GuardSettings, headers: Mapping[str, str]) -> httpx.Client:
    """httpx takes a proxy from HTTPS_PROXY and a private CA from SSL_CERT_FILE."""
    merged = httpx.Headers(headers)
    if settings.api_key:
        merged["Authorization"] = f"Bearer {settings.api_key.get_secret_value()}"
    merged.update(settings.headers)
    try:
        return httpx.Client(headers=merged, timeout=httpx.Timeout(settings.timeout_seconds, connect=_CONNECT_SECONDS))
    except (OSError, ValueError, ImportError) as error:
        raise ModelError(f"The proxy or SSL_CERT_FILE cannot be used ({type(error).__name__}).") from error


def _post_once(
    client: httpx.Client, settings: GuardSettings, url: httpx.URL, body: Mapping[str, Any], form: type[Body]
) -> Body:
    deadline = time.monotonic() + settings.timeout_seconds
    try:
        with client.stream("POST", url, json=body) as response:
            content = _read(response, deadline)
    except httpx.ReadTimeout as error:
        raise ModelError(f"It did not answer within {settings.timeout_seconds:g} seconds.") from error
    except httpx.HTTPError as error:
        raise _PassingError(f"Its server could not be reached ({error or type(error).__name__}).") from error
    if not response.is_success:
        raise _failure(response, _without_keys(content.decode(errors="replace"), settings))
    try:
        return form.model_validate_json(content)
    except ValidationError:
        raise ModelError(f"Its server does not speak the {settings.provider} API. {_ADVICE[404]}") from None


def _read(response: httpx.Response, deadline: float) -> bytes:
    """httpx times each read, so a server that trickles would never time out."""
    content = bytearray()
    for chunk in response.iter_bytes():
        content += chunk
        if time.monotonic() > deadline:
            raise httpx.ReadTimeout("deadline passed")
        if len(content) > _REPLY_BYTES:
            raise ModelError(f"Its reply was over {_REPLY_BYTES // MB} MB.")
    return bytes(content)


def _failure(response: httpx.Response, text: str) -> ModelError:
    status = response.status_code
    advice = _ADVICE[413] if status == 400 and "context" in text else _ADVICE.get(status)
    message = f"Its server answered HTTP {status}. {advice or ' '.join(text.split())[:200]}".strip()
    if status in (408, 409, 429) or status >= 500:
        return _PassingError(message, _asked_wait(response.headers))
    return ModelError(message)


def _without_keys(text: str, settings: GuardSettings) -> str:
    """A server's complaint can echo the request, and it ends up on the pull request."""
    keys = [*settings.headers.values(), settings.api_key.get_secret_value() if settings.api_key else ""]
    for key in filter(None, keys):
        text = text.replace(key, "…")
    return text


def _asked_wait(headers: httpx.Headers) -> float | None:
    with suppress(KeyError, ValueError):
        return max(0, float(headers["retry-after-ms"]) / 1000)
    with suppress(KeyError, ValueError):
        return max(0, float(headers["retry-after"]))
    with suppress(KeyError, ValueError):
        return max(0, parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time())
    return None
