"""The guard that the environment and `--guard` describe."""

from collections.abc import Mapping
from functools import partial
from importlib.util import find_spec

from platformdirs import user_cache_path

from loose_ends.core.errors import InputError
from loose_ends.guard.models import clients
from loose_ends.guard.models.calls import DiskCache
from loose_ends.guard.models.caps import capped
from loose_ends.guard.models.settings import SERVERS, Endpoint, GuardSettings, endpoint_of, read_settings, seller_of
from loose_ends.guard.models.types import Guard, Question, Reply


def configured_guard(choice: str | None, saved: Mapping[str, str] | None = None) -> Guard:
    settings = read_settings(choice, saved)
    if settings.provider == "bedrock" and not find_spec("boto3"):
        raise InputError("The provider `bedrock` needs an extra: install loose-ends[bedrock].")
    seller = None
    if settings.provider in SERVERS:
        endpoint = endpoint_of(settings)
        address, complete = endpoint.url, partial(_ask_server, settings, endpoint)
        seller = seller_of(settings, endpoint)
    else:
        address, complete = str(clients.program(settings)), partial(clients.complete, settings)
    guard = Guard(
        model=settings.model or settings.provider,
        provider=settings.provider,
        address=address,
        complete=complete,
        context_tokens=settings.window,
        reply_tokens=settings.reply_tokens,
        effort=settings.effort,
        profile=settings.profile,
        seller=seller,
        cache=DiskCache(user_cache_path("loose-ends") / "guard"),
    )
    return capped(guard)


def _ask_server(settings: GuardSettings, endpoint: Endpoint, question: Question) -> Reply:
    from loose_ends.guard.models import servers  # takes seconds, which a review from the cache need not wait

    return servers.complete(settings, endpoint, question)
