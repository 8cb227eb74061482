"""Ollama's own API, which unlike its OpenAI-compatible one lets a request set the window."""

from pydantic import BaseModel

from loose_ends.guard.models.providers import openai
from loose_ends.guard.models.providers.http import CUT_OFF, endpoint, post
from loose_ends.guard.models.settings import GuardSettings
from loose_ends.guard.models.types import Question, Reply


class _Message(BaseModel):
    content: str = ""


class _Chat(BaseModel):
    message: _Message
    done_reason: str | None = None
    prompt_eval_count: int | None = None
    eval_count: int | None = None


def complete(settings: GuardSettings, question: Question) -> Reply:
    if settings.url_is_v1:
        return openai.complete(settings.model_copy(update={"max_tokens_field": "max_tokens"}), question)
    body = {
        "model": settings.model,
        "messages": openai.chat_messages(question),
        "format": question.schema,
        "options": {"num_ctx": settings.window, "num_predict": question.reply_tokens},
        "stream": False,
        # An error in place of a shortened prompt. Older versions ignore these, and only their token count tells.
        "truncate": False,
        "shift": False,
    }
    chat = post(settings, endpoint(settings.url or "http://localhost:11434", "/api/chat"), body, _Chat)
    fault = CUT_OFF if chat.done_reason == "length" else None
    return Reply(chat.message.content, chat.prompt_eval_count, chat.eval_count, fault=fault)
