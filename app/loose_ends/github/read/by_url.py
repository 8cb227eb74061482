"""Reading GitHub from a developer's machine."""

import os
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from functools import partial

from platformdirs import user_cache_path

from loose_ends.config import Read, load_config
from loose_ends.core.decisions import holds
from loose_ends.core.errors import InputError
from loose_ends.core.settings import SETTINGS_PATH
from loose_ends.github.api.client import PUBLIC_API_URL, Client, token_client
from loose_ends.github.api.errors import Refused
from loose_ends.github.api.replies import get_pull, get_repo
from loose_ends.github.read.clones import Clones
from loose_ends.github.read.decisions import recorded_decisions
from loose_ends.github.read.pull import Reading, read_pull
from loose_ends.github.read.settings import reader

_PULL_URL = re.compile(r"https?://(?:www\.)?([^/]+)/([\w-]+/[\w.-]+)/pull/(\d+)(?:[/?#].*)?")


@contextmanager
def read_pull_url(url: str, settings_text: str | None = None, settings_name: str = SETTINGS_PATH) -> Iterator[Reading]:
    if not (parts := _PULL_URL.fullmatch(url)):
        raise InputError(f"{url} is not a pull request. Its URL looks like https://github.com/OWNER/NAME/pull/12.")
    host, name, number = parts.groups()
    client = _client_for(host)
    try:
        pull = get_pull(client, get_repo(client, name), int(number))
    except Refused as error:
        raise InputError(f"{error}. Check the URL, and that GH_TOKEN holds a token that may read {name}.") from error
    clones = _clones()
    with reader(client, clones, pull) as read:
        config = load_config(read, repo=name, settings_text=settings_text, settings_name=settings_name)
    recorded = recorded_decisions(client, pull)
    holds_here = partial(holds, target=pull.target, waivers=config.settings.waivers, required=False)
    lessons = tuple(lesson for lesson in recorded.lessons if holds_here(lesson.decision))
    config = replace(config, decisions=tuple(filter(holds_here, recorded.decisions)), lessons=lessons)
    with read_pull(client, clones, pull, config=config) as reading:
        yield reading


def other_repositories() -> AbstractContextManager[Read]:
    """For the review of a checkout, which needs its owner's settings and any packs that live elsewhere."""
    return reader(_client_for("github.com"), _clones(), None)


def _clones() -> Clones:
    return Clones(user_cache_path("loose-ends") / "repositories")


def _client_for(host: str) -> Client:
    """The URL never chooses where the token goes."""
    api_url = os.environ.get("LOOSE_ENDS_GITHUB_API_URL")
    if not api_url and host.lower() != "github.com":
        raise InputError(
            f"If {host} is a GitHub Enterprise Server, set LOOSE_ENDS_GITHUB_API_URL=https://{host}/api/v3"
        )
    return token_client(api_url or PUBLIC_API_URL, os.environ.get("GH_TOKEN") or os.environ.get("GITHUB_TOKEN"))
