"""Webhook events."""

import json
import uuid
from dataclasses import dataclass, field
from datetime import UTC, datetime


@dataclass(frozen=True)
class Event:
    name: str
    payload: dict
    id: str = field(default_factory=lambda: str(uuid.uuid4()))

    @property
    def body(self):
        return json.dumps(self.payload).encode()


def user(login):
    is_bot = login.endswith("[bot]") or login == "Copilot"
    return {"login": login, "type": "Bot" if is_bot else "User"}


def now():
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
