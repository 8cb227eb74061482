"""The guard that the environment describes."""

from functools import partial

from platformdirs import user_cache_path
from pydantic import ValidationError

from loose_ends.core.errors import InputError
from loose_ends.guard.models.disk_cache import DiskCache
from loose_ends.guard.models.providers import anthropic, command, ollama, openai
from loose_ends.guard.models.settings import PREFIX, GuardSettings
from loose_ends.guard.models.types import Guard

_PROVIDERS = {
    "openai": openai.complete,
    "anthropic": anthropic.complete,
    "ollama": ollama.complete,
    "command": command.complete,
}


def configured_guard() -> Guard:
    settings = _settings()
    return Guard(
        model=settings.model,
        provider=settings.provider,
        address=str(command.arguments(settings.command) if settings.provider == "command" else settings.url),
        complete=partial(_PROVIDERS[settings.provider], settings),
        context_tokens=settings.window,
        cache=DiskCache(user_cache_path("loose-ends") / "guard"),
    )


def _settings() -> GuardSettings:
    try:
        return GuardSettings()  # type: ignore[call-arg]  # the environment supplies `model`
    except ValidationError as error:
        # pydantic's own message would repeat the value, which may be a key.
        fault = error.errors()[0]
        reason = fault["msg"].removeprefix("Value error, ")
        raise InputError(f"{PREFIX}{str(fault['loc'][0]).upper()} cannot be used: {reason}.") from None
