"""GitHub's manifest flow: the browser posts a description of the App, and comes back with a code for its keys."""

from urllib.parse import quote

import httpx
from pydantic import Field

from loose_ends.github.api.client import Reply, token_client
from loose_ends.service.settings import Credentials
from loose_ends.service.setup.grants import GRANTS

WEBHOOK_PATH = "/webhooks/github"
RETURN_PATH = "/setup/done"


class NewApp(Reply):
    id: int
    name: str
    html_url: str
    pem: str = Field(repr=False)
    webhook_secret: str = Field(repr=False)

    @property
    def credentials(self) -> Credentials:
        return Credentials(self.id, self.pem, self.webhook_secret)


def manifest(address: str) -> dict[str, object]:
    return {
        "name": "Loose Ends",
        "description": "Finds the security follow-ups that a pull request leaves undone.",
        "url": address,
        "hook_attributes": {"url": address + WEBHOOK_PATH},
        "redirect_url": address + RETURN_PATH,
        "public": False,
        "default_permissions": {grant.permission: grant.level for grant in GRANTS},
        "default_events": [event for grant in GRANTS for event in grant.events],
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
