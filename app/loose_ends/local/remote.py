"""Which repository on GitHub a checkout belongs to."""

import re

from loose_ends.core.frozen import frozen
from loose_ends.inputs.git.run import ask_git
from loose_ends.local.checkout import REMOTES, Checkout

_URL = re.compile(
    r"(?:\w+://)?(?:[^@/]+@)?(?P<host>[\w.-]+)(?::\d+)?[:/](?:.*/)?(?P<name>[\w.-]+/[\w.-]+?)(?:\.git)?/?"
)


@frozen
class Remote:
    host: str
    name: str  # owner/name


def remote_of(checkout: Checkout) -> Remote | None:
    for remote in (*REMOTES, *ask_git(checkout.top, "remote").split()):
        url = ask_git(checkout.top, "config", f"remote.{remote}.url")
        if ":" in url and (match := _URL.fullmatch(url)):
            return Remote(match["host"].lower(), match["name"])
    return None
