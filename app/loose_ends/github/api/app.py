"""Acting as the GitHub App and as its installations, and asking for the deliveries that it missed."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from datetime import UTC, datetime, timedelta
from functools import cached_property

from githubkit import GitHub
from githubkit.auth.app import AppAuth
from githubkit.cache import MemCacheStrategy

from loose_ends.github.api.client import Client, Reply

# Long enough for a slow git fetch to finish with the token that it started with.
_RENEW_BEFORE = timedelta(minutes=5)
_DELIVERIES = "/app/hook/deliveries"


class _Token(Reply):
    token: str
    expires_at: datetime


class _Profile(Reply):
    slug: str


class App:
    """Keep one for each process: it holds the installations' tokens."""

    def __init__(self, api_url: str, app_id: str | int, private_key: str) -> None:
        signer = AppAuth(GitHub(cache_strategy=MemCacheStrategy()), app_id, private_key)
        self.client = Client(api_url, signer.get_jwt, app_id=str(app_id))
        self.around_write: Callable[[], AbstractContextManager[object]] = nullcontext  # an installation's
        self._tokens: dict[int, _Token] = {}

    def installation(self, installation_id: int) -> Client:
        return Client(
            self.client.api_url,
            lambda: self._token(installation_id),
            lambda: self._login,
            self.client.app_id,
            self.around_write,
        )

    @cached_property
    def _login(self) -> str:
        return f"{self.client.get('/app', _Profile).slug}[bot]"

    def _token(self, installation_id: int) -> str:
        # githubkit can do this, but keeps the token to itself, and git needs it too.
        held = self._tokens.get(installation_id)
        if held is None or held.expires_at - _RENEW_BEFORE < datetime.now(UTC):
            held = self.client.send("POST", f"/app/installations/{installation_id}/access_tokens", {}, _Token)
            self._tokens[installation_id] = held
        return held.token


class Attempt(Reply):
    id: int
    guid: str  # the same for every attempt at one delivery
    status_code: int
    delivered_at: datetime


def recent_attempts(app_client: Client) -> Iterator[Attempt]:
    """Newest first. GitHub never repeats a failed one unless it is asked to."""
    return app_client.pages_by_cursor(_DELIVERIES, Attempt)


def redeliver(app_client: Client, attempt_id: int) -> None:
    app_client.send("POST", f"{_DELIVERIES}/{attempt_id}/attempts", {}, Reply)
