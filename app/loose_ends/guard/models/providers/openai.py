"""OpenAI's chat completions, which vLLM, llama.cpp, Azure and most gateways speak too."""

from pydantic import BaseModel, Field

from loose_ends.guard.models.providers.http import CUT_OFF, REFUSED, endpoint, post
from loose_ends.guard.models.settings import GuardSettings
from loose_ends.guard.models.types import Question, Reply


class _Message(BaseModel):
    content: str | None = None
    refusal: str | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Usage(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage | None = None


def complete(settings: GuardSettings, question: Question) -> Reply:
    # No temperature: reasoning models refuse one.
    body = {
        "model": settings.model,
        "messages": chat_messages(question),
        "response_format": {
            "type": "json_schema",
            "json_schema": {"name": question.name, "strict": True, "schema": question.schema},
        },
        settings.max_tokens_field: question.reply_tokens,
        "store": False,
    }
    url = endpoint(settings.url or "https://api.openai.com/v1", "/chat/completions")
    completion = post(settings, url, body, _Completion)
    choice, usage = completion.choices[0], completion.usage or _Usage()
    return Reply(choice.message.content or "", usage.prompt_tokens, usage.completion_tokens, fault=_fault(choice))


def chat_messages(question: Question) -> list[dict[str, str]]:
    return [{"role": "system", "content": question.instructions}, {"role": "user", "content": question.material}]


def _fault(choice: _Choice) -> str | None:
    if choice.message.refusal or choice.finish_reason == "content_filter":
        return REFUSED
    return CUT_OFF if choice.finish_reason == "length" else None
