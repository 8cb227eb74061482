"""Which model is the guard, and where it is. The environment, `--guard` or set-up says so, never a repository."""

import json
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, HttpUrl, ValidationError, field_validator

from loose_ends.core.errors import InputError
from loose_ends.guard.models.types import Profile

PREFIX = "LOOSE_ENDS_GUARD_"
_SHORT_WINDOW = 8192
_HEADER_NAME = re.compile(r"[\w-]+", re.ASCII)
_HEADER_VALUE = re.compile(r"[ -~]+")
_LEAST_PROMPT_TOKENS = 3000


class Provider(NamedTuple):
    url: str = ""
    url_variable: str = ""
    key_variables: tuple[str, ...] = ()
    key_header: str = "Authorization"


_OPENAI = Provider("https://api.openai.com/v1", "OPENAI_BASE_URL", ("OPENAI_API_KEY",))
SERVERS = {
    "openai": _OPENAI,
    "openai-responses": _OPENAI,
    "anthropic": Provider("https://api.anthropic.com", "ANTHROPIC_BASE_URL", ("ANTHROPIC_API_KEY",)),
    "google": Provider(
        "https://generativelanguage.googleapis.com",
        "GOOGLE_GEMINI_BASE_URL",
        ("GOOGLE_API_KEY", "GEMINI_API_KEY"),
        "x-goog-api-key",
    ),
    "azure": Provider("", "AZURE_OPENAI_ENDPOINT", ("AZURE_OPENAI_API_KEY",), "api-key"),
    "openrouter": Provider("https://openrouter.ai/api/v1", "OPENROUTER_BASE_URL", ("OPENROUTER_API_KEY",)),
    "ollama": Provider("http://localhost:11434", "OLLAMA_BASE_URL"),
    "bedrock": Provider(),
    "vertex": Provider(key_header="x-goog-api-key"),
}
CLOUDS = ("bedrock", "vertex")  # their libraries find the address and the credentials
CLIENTS = ("claude", "codex")  # they have a model of their own
_SELLERS = {"openai-responses": "openai", "bedrock": "aws", "vertex": "google"}
PROVIDERS = (*SERVERS, *CLIENTS, "command")


def _headers(text: str) -> object:
    """A JSON object, or a `Name: value` on each line."""
    if text.startswith("{"):
        return json.loads(text)
    return dict(line.partition(":")[::2] for line in text.splitlines() if line.strip())


class GuardSettings(BaseModel):
    model_config = ConfigDict(frozen=True, str_strip_whitespace=True)

    provider: str = "openai"
    model: str = ""
    url: HttpUrl | None = Field(default=None, repr=False)
    api_key: str = Field(default="", repr=False)
    headers: Annotated[dict[str, str], BeforeValidator(_headers)] = Field(default_factory=dict, repr=False)
    command: str = Field(default="", repr=False)
    context_tokens: int | None = Field(default=None, ge=4096)
    reply_tokens: int | None = Field(default=None, gt=0)
    effort: Literal["minimal", "low", "medium", "high", "xhigh", "max"] | None = None
    profile: Profile = "full"
    max_tokens_field: Literal["max_completion_tokens", "max_tokens"] = "max_completion_tokens"
    timeout_seconds: float = Field(default=300, gt=0, allow_inf_nan=False)

    @property
    def window(self) -> int:
        if self.profile == "short":
            return self.context_tokens or _SHORT_WINDOW
        # Ollama sets aside memory for the whole window, on what is often a laptop.
        return self.context_tokens or (32_000 if self.provider == "ollama" else 128_000)

    @field_validator("provider")
    @classmethod
    def _known(cls, provider: str) -> str:
        if provider not in PROVIDERS:
            raise ValueError(f"the providers are {', '.join(PROVIDERS)}")
        return provider

    @field_validator("headers")
    @classmethod
    def _sendable(cls, headers: dict[str, str]) -> dict[str, str]:
        if not all(_HEADER_NAME.fullmatch(name) and _HEADER_VALUE.fullmatch(text) for name, text in headers.items()):
            raise ValueError('write a JSON object, or "Name: value" on each line, in ASCII')
        return headers

    @field_validator("api_key")
    @classmethod
    def _printable(cls, key: str) -> str:
        if not _HEADER_VALUE.fullmatch(key):
            raise ValueError("a key is one line of ASCII")
        return key


@dataclass(frozen=True, slots=True, repr=False)
class Endpoint:
    url: str  # empty where a cloud's library finds it
    key: str
    key_variable: str  # to name when the key is wrong or missing
    usual: bool  # the provider's own address, or the one that its other tools on this machine use


def read_settings(choice: str | None, saved: Mapping[str, str] | None = None) -> GuardSettings:
    """`choice` is `PROVIDER[:MODEL]`. Raises `InputError` for settings that cannot work."""
    given = {name: text for name in GuardSettings.model_fields if (text := _variable(PREFIX + name.upper()))}
    given = _over(saved, given) if saved else given
    settings = _validated(given if choice is None else _chosen(choice, given))
    if not settings.model and settings.provider not in CLIENTS:
        how = (
            f"Write --guard {settings.provider}:MODEL." if choice else f"Set {PREFIX}MODEL, or unset {PREFIX}PROVIDER."
        )
        raise InputError(f"The provider `{settings.provider}` needs a model. {how}")
    if settings.window - (settings.reply_tokens or 0) < _LEAST_PROMPT_TOKENS:
        raise InputError(
            f"{PREFIX}REPLY_TOKENS leaves no room for a prompt. Lower it, or raise {PREFIX}CONTEXT_TOKENS."
        )
    return settings


def endpoint_of(settings: GuardSettings) -> Endpoint:
    """A key goes only to the address that it came with: our variables are one pair, and the provider's are another."""
    provider, ours = SERVERS[settings.provider], f"{PREFIX}API_KEY"
    if settings.url:
        return Endpoint(str(settings.url), settings.api_key, ours, usual=False)
    if settings.api_key:
        url, key, variable = provider.url or _variable(provider.url_variable), settings.api_key, ours
    else:
        variable = next(filter(_variable, provider.key_variables), (*provider.key_variables, ours)[0])
        url = _variable(provider.url_variable) if not (settings.headers and provider.url) else ""
        url, key = url or provider.url, _variable(variable) if variable != ours else ""
    if not url and settings.provider not in CLOUDS:
        raise InputError(f"The provider `{settings.provider}` needs {provider.url_variable} or {PREFIX}URL.")
    if url:
        _validated({"url": url}, provider.url_variable)
    if key:
        _validated({"api_key": key}, variable)
    return Endpoint(url, key, variable, usual=True)


def seller_of(settings: GuardSettings, endpoint: Endpoint) -> str | None:
    """Whose prices apply, by genai-prices' name for them. Anyone's server can give a model a well-known name."""
    if settings.provider == "ollama":
        return None
    if endpoint.usual or settings.provider in (*CLOUDS, "azure"):
        return _SELLERS.get(settings.provider, settings.provider)
    from genai_prices.data_snapshot import get_snapshot

    return next((each.id for each in get_snapshot().providers if re.match(each.api_pattern, endpoint.url)), None)


def _over(saved: Mapping[str, str], given: dict[str, str]) -> dict[str, str]:
    """The environment's settings over those from set-up. Neither one's key goes to the other's address."""
    if "url" in given:
        saved = {name: text for name, text in saved.items() if name != "api_key"}
    elif "url" in saved:
        given = {name: text for name, text in given.items() if name not in ("api_key", "headers")}
    return {**saved, **given}


def _chosen(choice: str, given: dict[str, str]) -> dict[str, str]:
    provider, _, model = (part.strip() for part in choice.partition(":"))  # Ollama's and Bedrock's models hold colons
    if provider not in PROVIDERS:
        raise InputError(f"--guard takes PROVIDER[:MODEL], and the providers are {', '.join(PROVIDERS)}.")
    described = given.get("provider", "openai" if "model" in given else None)
    if described not in (provider, None):  # another provider's address, key and window must not be used for this one
        given = {name: given[name] for name in ("timeout_seconds", "effort", "command") if name in given}
    elif described is None and provider in CLOUDS and "url" in given and "api_key" not in given:
        raise InputError(f"To send this machine's cloud credentials to {PREFIX}URL, set {PREFIX}PROVIDER={provider}.")
    elif "url" not in given and any(map(_variable, SERVERS.get(provider, Provider()).key_variables)):
        given = {name: text for name, text in given.items() if name != "api_key"}
    return given | {"provider": provider} | ({"model": model} if model else {})


def _validated(given: dict[str, Any], variable: str = "") -> GuardSettings:
    try:
        return GuardSettings(**given)
    except ValidationError as error:
        # pydantic's own message would repeat the value, which may be a key.
        fault = error.errors()[0]
        name, reason = variable or PREFIX + str(fault["loc"][0]).upper(), fault["msg"].removeprefix("Value error, ")
        raise InputError(f"{name} cannot be used: {reason}.") from None


def _variable(name: str) -> str:
    return os.environ.get(name, "").strip()
