"""The webhook's recent deliveries. GitHub never repeats a failed one unless it is asked to."""

from collections.abc import Iterator
from datetime import datetime

from loose_ends.github.api.client import Client, Reply

_PATH = "/app/hook/deliveries"


class Attempt(Reply):
    id: int
    guid: str  # the same for every attempt at one delivery
    status_code: int
    delivered_at: datetime


def recent_attempts(app_client: Client) -> Iterator[Attempt]:
    """Newest first."""
    return app_client.pages_by_cursor(_PATH, Attempt)


def redeliver(app_client: Client, attempt_id: int) -> None:
    app_client.send("POST", f"{_PATH}/{attempt_id}/attempts", {}, Reply)
