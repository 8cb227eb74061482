"""The address at which people reach this service."""

import time
from functools import lru_cache

from loose_ends.github.api.client import Client, Reply
from loose_ends.github.api.replies import Pull
from loose_ends.service.context import Service
from loose_ends.service.settings import sign_in_keys
from loose_ends.service.setup.manifest import WEBHOOK_PATH

_REMEMBERED_SECONDS = 600


class _Webhook(Reply):
    url: str = ""


def page_of(service: Service, pull: Pull) -> str | None:
    """The pull request's page in the dashboard. None where nobody could sign in, or the address is unknown."""
    if sign_in_keys(service.settings, service.credentials) is None:
        return None
    stated = service.settings.public_url
    address = str(stated) if stated else _beside_webhook(service.app.client, time.time() // _REMEMBERED_SECONDS)
    return f"{address.rstrip('/')}/r/{pull.repo.full_name}/pull/{pull.number}" if address else None


@lru_cache(maxsize=1)
def _beside_webhook(app_client: Client, _period: float) -> str | None:
    """A webhook with another path goes through a relay, which serves no pages."""
    url = (app_client.find("/app/hook/config", _Webhook) or _Webhook()).url
    return url.removesuffix(WEBHOOK_PATH) if url.endswith(WEBHOOK_PATH) else None
