"""GitHub's manifest flow: the browser posts a description of the App, and comes back with a code for its keys."""

from collections.abc import Sequence
from urllib.parse import quote

import httpx
from pydantic import Field

from loose_ends.github.api.client import Reply, token_client
from loose_ends.service.settings import Credentials
from loose_ends.service.setup.grants import GRANTS, Grant

WEBHOOK_PATH = "/webhooks/github"
RETURN_PATH = "/setup/done"
AUDIT_PATH = "/audit"
_CALLBACK_PATH = "/auth/callback"
_LONGEST_NAME = 34


class NewApp(Reply):
    id: int
    name: str
    html_url: str
    pem: str = Field(repr=False)
    webhook_secret: str = Field(repr=False)
    client_id: str | None = None
    client_secret: str | None = Field(default=None, repr=False)

    @property
    def credentials(self) -> Credentials:
        return Credentials(self.id, self.pem, self.webhook_secret, self.client_id, self.client_secret)


def manifest(
    address: str, *, here: str, dashboard: str, organisation: str = "", grants: Sequence[Grant] = GRANTS
) -> dict[str, object]:
    """GitHub reaches us at `address`, and people at `dashboard`. The browser that is setting up is at `here`."""
    return {
        "name": f"Loose Ends {organisation}"[:_LONGEST_NAME].strip(),  # it must be unique on its GitHub
        "description": "Finds the security follow-ups that a pull request leaves undone.",
        "url": dashboard,
        "hook_attributes": {"url": address + WEBHOOK_PATH},
        "redirect_url": here + RETURN_PATH,
        "callback_urls": [dashboard + _CALLBACK_PATH],
        "setup_url": dashboard + AUDIT_PATH,  # where GitHub sends whoever has installed the App
        "public": False,
        "default_permissions": {grant.permission: grant.level for grant in grants},
        "default_events": [event for grant in grants for event in grant.events],
    }


def claim_app(api_url: str, code: str) -> NewApp:
    """GitHub takes a code once, within an hour."""
    path = f"/app-manifests/{quote(code, safe='')}/conversions"
    return token_client(api_url, None).send("POST", path, {}, NewApp)


def web_url(api_url: str) -> str:
    """Enterprise Server has its API below `/api/v3`. GitHub's own hosts have it on a subdomain."""
    if api_url.endswith("/api/v3"):
        return api_url.removesuffix("/api/v3")
    url = httpx.URL(api_url)
    return str(url.copy_with(host=url.host.removeprefix("api.")))
