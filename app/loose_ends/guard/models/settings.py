"""The guard's settings. They come from the environment alone, never from a repository."""

import json
import re
from typing import Annotated, Literal

from pydantic import Field, HttpUrl, SecretStr, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

PREFIX = "LOOSE_ENDS_GUARD_"
_HEADER_NAME = re.compile(r"[\w-]+", re.ASCII)
_HEADER_VALUE = re.compile(r"[ -~]+")


class GuardSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True, str_strip_whitespace=True)

    model: str
    provider: Literal["openai", "anthropic", "ollama", "command"] = "openai"
    url: HttpUrl | None = None
    api_key: SecretStr | None = None
    headers: Annotated[dict[str, str], NoDecode] = Field(default_factory=dict, repr=False)
    command: str = ""
    context_tokens: int | None = Field(default=None, ge=4096)
    max_tokens_field: Literal["max_completion_tokens", "max_tokens"] = "max_completion_tokens"
    timeout_seconds: float = Field(default=300, gt=0)

    @property
    def window(self) -> int:
        # Ollama sets aside memory for the whole window, on what is often a laptop.
        return self.context_tokens or (32_000 if self.provider == "ollama" else 128_000)

    @property
    def url_is_v1(self) -> bool:
        return self.url is not None and (self.url.path or "").rstrip("/").endswith("/v1")

    @field_validator("headers", mode="before")
    @classmethod
    def _from_text(cls, text: object) -> object:
        """A JSON object, or a `Name: value` on each line."""
        if not isinstance(text, str):
            return text
        if text.lstrip().startswith("{"):
            return json.loads(text)
        return dict(line.partition(":")[::2] for line in text.splitlines() if line.strip())

    @field_validator("headers")
    @classmethod
    def _sendable(cls, headers: dict[str, str]) -> dict[str, str]:
        if not all(_HEADER_NAME.fullmatch(name) and _HEADER_VALUE.fullmatch(text) for name, text in headers.items()):
            raise ValueError('write a JSON object, or "Name: value" on each line, in ASCII')
        return headers

    @field_validator("api_key")
    @classmethod
    def _printable(cls, key: SecretStr | None) -> SecretStr | None:
        if key and not _HEADER_VALUE.fullmatch(key.get_secret_value()):
            raise ValueError("a key is one line of ASCII")
        return key
