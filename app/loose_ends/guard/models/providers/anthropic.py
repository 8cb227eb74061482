"""Anthropic's messages."""

from pydantic import BaseModel

from loose_ends.guard.models.providers.http import CUT_OFF, REFUSED, endpoint, post
from loose_ends.guard.models.settings import GuardSettings
from loose_ends.guard.models.types import Question, Reply

_VERSION = "2026-10-21"
_FAULTS = {"end_turn": None, "max_tokens": CUT_OFF, "model_context_window_exceeded": CUT_OFF, "refusal": REFUSED}


class _Block(BaseModel):
    type: str
    text: str = ""


class _Usage(BaseModel):
    input_tokens: int = 0
    cache_creation_input_tokens: int | None = None
    cache_read_input_tokens: int | None = None
    output_tokens: int | None = None


class _Message(BaseModel):
    content: list[_Block]
    stop_reason: str | None = None
    usage: _Usage = _Usage()


def complete(settings: GuardSettings, question: Question) -> Reply:
    body = {
        "model": settings.model,
        "system": question.instructions,
        "messages": [{"role": "user", "content": question.material}],
        "max_tokens": question.reply_tokens,
        "output_config": {"format": {"type": "json_schema", "schema": question.schema}},
    }
    # Anthropic's own clients take a base without the version.
    path = "/messages" if settings.url_is_v1 else "/v1/messages"
    url = endpoint(settings.url or "https://api.anthropic.com", path)
    message = post(settings, url, body, _Message, {"anthropic-version": _VERSION})
    usage = message.usage
    return Reply(
        text="".join(block.text for block in message.content if block.type == "text"),
        input_tokens=usage.input_tokens
        + (usage.cache_creation_input_tokens or 0)
        + (usage.cache_read_input_tokens or 0),
        output_tokens=usage.output_tokens,
        fault=_FAULTS.get(message.stop_reason or "", f"It stopped early ({message.stop_reason})."),
    )
