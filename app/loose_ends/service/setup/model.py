"""The model that the form names, and one real call to see that it answers."""

import re
from collections.abc import Mapping
from dataclasses import replace

from pydantic import BaseModel, HttpUrl, ValidationError

from loose_ends.core.errors import InputError
from loose_ends.guard import ModelError, guard_from_environment
from loose_ends.guard.models.calls import Calls, parsed, strict_schema
from loose_ends.guard.models.types import Question
from loose_ends.service.context import require_keepable_budgets
from loose_ends.service.settings import ServiceSettings

# Only servers that take a key. The other providers run a program, or sign with this machine's cloud credentials.
PROVIDERS = {
    "anthropic": "Anthropic",
    "openai": "OpenAI, or a compatible server",
    "openai-responses": "OpenAI's Responses API",
    "google": "Google Gemini",
    "azure": "Azure OpenAI",
    "openrouter": "OpenRouter",
    "ollama": "Ollama",
}
FIELDS = ("provider", "model", "url", "api_key")  # as the guard's settings name them
_PATIENCE = {"timeout_seconds": "60"}  # someone is waiting at the form
_VARIABLES = {
    re.compile(r"\bLOOSE_ENDS_GUARD_API_KEY\b|(?<=Set )\w+_API_KEY\b"): "the key",
    re.compile(r"\b(\w+ or )?LOOSE_ENDS_GUARD_URL\b"): "the model's address",
}


class Answer(BaseModel):
    answer: str


def is_plain_url(typed: str) -> bool:
    """A user, a password or a query may hold a key, and the address is shown back."""
    try:
        url = HttpUrl(typed)
    except ValidationError:
        return False
    return not (url.username or url.password or url.query or url.fragment)


def try_model(model: Mapping[str, str], settings: ServiceSettings) -> None:
    """Raises `InputError`, in the form's words, unless it answers as a review needs it to."""
    if model["provider"] not in PROVIDERS:
        raise InputError("Choose a provider from the list.")
    if "model" not in model:
        raise InputError("Give the model's name, as its provider writes it.")
    try:
        _ask(model, settings)
    except (InputError, ModelError) as error:
        said = str(error)
        for variable, words in _VARIABLES.items():
            said = variable.sub(words, said)
        raise InputError(f"{model['model']} did not pass its trial. {said[0].upper()}{said[1:]}") from None


def _ask(model: Mapping[str, str], settings: ServiceSettings) -> None:
    guard = guard_from_environment(saved={**model, **_PATIENCE})
    if guard is None:
        raise InputError("No model may be called from this process.")
    require_keepable_budgets(guard, settings)
    instructions = 'This tests a connection. Reply with the JSON object {"answer": "ready"}.'
    room = Calls(replace(guard, cache=None)).reply_tokens
    reply = guard.complete(Question("answer", instructions, "Are you ready?", strict_schema(Answer), room))
    if reply.fault or parsed(reply.text, Answer) is None:
        raise ModelError(reply.fault or "Its reply was not JSON of the form asked for.")
