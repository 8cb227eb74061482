"""One question to a model's server, through pydantic-ai. Importing this takes seconds."""

import asyncio
import json
import os
import threading
import warnings
from functools import cache, partial
from typing import TYPE_CHECKING, Any, cast

import httpx2
import pydantic_ai
from genai_prices import calc_price
from pydantic_ai import ModelRequest, ModelResponse, ModelSettings, TextPart, UserPromptPart
from pydantic_ai.direct import model_request
from pydantic_ai.exceptions import (
    DeprecatedModelWarning,
    ModelAPIError,
    ModelContextWindowExceededError,
    UnexpectedModelBehavior,
)
from pydantic_ai.models import Model, ModelRequestParameters
from pydantic_ai.output import OutputObjectDefinition
from pydantic_ai.profiles import ModelProfile

from loose_ends.guard.models.settings import CLOUDS, PREFIX, SERVERS, Endpoint, GuardSettings, seller_of
from loose_ends.guard.models.types import ModelError, Question, Reply, one_line

if TYPE_CHECKING:
    from openai import AsyncOpenAI

pydantic_ai.BANNER_ENABLED = False  # or it asks the network for news once a day
warnings.filterwarnings("ignore", category=DeprecatedModelWarning)  # a retired model's server says so itself

_RETRIES = 2
_CONNECT_SECONDS = 10
_STAND_IN = "stand-in"  # what an SDK is given for a key, so that it looks for none: see `_address`
_PLAIN_HEADERS = ("host", "accept", "content-", "user-agent", "connection", "anthropic-version", "anthropic-beta")
# The library would cut `<think>` out of a reply anywhere, even from a quote. `Calls` strips only a leading one.
_NO_TAGS = ("\0<", "\0>")
_TAKES_SCHEMA = ModelProfile(supports_json_schema_output=True, thinking_tags=_NO_TAGS)
_LEFT_SCHEMA = "schema_enforcement_failed"  # Anthropic's; given no text, `Calls` asks once more
_CUT_OFF = f"Its reply was cut off. Raise {PREFIX}REPLY_TOKENS, or lower {PREFIX}EFFORT."
_CHECK_ADDRESS = f"Check {PREFIX}URL and the model's name."
_starting = threading.Lock()


def complete(settings: GuardSettings, endpoint: Endpoint, question: Question) -> Reply:
    provider = SERVERS[settings.provider]
    if provider.key_variables and endpoint.url == provider.url and not (endpoint.key or settings.headers):
        raise ModelError(f"It has no key, so nothing was sent. Set {endpoint.key_variable}.")
    with _starting:
        loop = _loop(os.getpid())
    call = asyncio.run_coroutine_threadsafe(_reply(settings, endpoint, question), loop)
    try:
        return call.result()
    except ModelError:
        raise
    except Exception as error:  # each SDK has errors of its own, and any of them only makes the review incomplete
        raise ModelError(_cause(error, settings, endpoint)) from None
    finally:
        call.cancel()


@cache
def _loop(process: int) -> asyncio.AbstractEventLoop:
    """All calls share one thread: the SDKs load their parts on first use, which is not safe from several."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="guard models", daemon=True).start()
    return loop


async def _reply(settings: GuardSettings, endpoint: Endpoint, question: Question) -> Reply:
    async with _http_client(settings, endpoint) as http:
        if settings.provider == "ollama" and not _base(endpoint).endswith("/v1"):
            return await _ask_ollama(_openai_client(_base(endpoint), http), settings, question)
        model, options = _model(settings, endpoint, http)
        try:
            response = await _ask(model, options, settings, question)
        except ModelAPIError as error:
            # Some compatible servers, such as Gemini's and Mistral's, reject a field that they do not know.
            if getattr(error, "status_code", 0) not in (400, 422) or "store" not in f"{error.body}":
                raise
            response = await _ask(model, {k: v for k, v in options.items() if k != "openai_store"}, settings, question)
    usage, texts = response.usage, [part.content for part in response.parts if isinstance(part, TextPart)]
    return Reply(
        text="" if (response.provider_details or {}).get("finish_reason") == _LEFT_SCHEMA else "".join(texts),
        input_tokens=usage.input_tokens or None,
        output_tokens=usage.output_tokens or None,
        cached_tokens=usage.cache_read_tokens,
        cost_usd=_cost(response, settings, endpoint),
        fault=_fault(response, settings, endpoint),
    )


async def _ask(model: Model, options: dict[str, Any], settings: GuardSettings, question: Question) -> ModelResponse:
    # No temperature: reasoning models refuse one.
    # No framing: it would tell the model that a `<system>` tag among the material can speak for us.
    common = {"max_tokens": question.reply_tokens, "thinking": settings.effort, "framing_announcement": "never"}
    request = model_request(
        model,
        [ModelRequest([UserPromptPart(question.material)], instructions=question.instructions)],
        model_settings=cast(ModelSettings, {k: v for k, v in (common | options).items() if v is not None}),
        model_request_parameters=ModelRequestParameters(
            output_mode="native" if model.profile.get("supports_json_schema_output") else "prompted",
            output_object=OutputObjectDefinition(dict(question.schema), name=question.name, strict=True),
        ),
        instrument=False,
    )
    return await asyncio.wait_for(request, settings.timeout_seconds)


async def _ask_ollama(client: "AsyncOpenAI", settings: GuardSettings, question: Question) -> Reply:
    """The library speaks only Ollama's compatible API, where a request cannot set the window."""
    turns = {"system": question.instructions, "user": question.material}
    body = {
        "model": settings.model,
        "messages": [{"role": role, "content": text} for role, text in turns.items()],
        "format": question.schema,
        "options": {"num_ctx": settings.window, "num_predict": question.reply_tokens},
        "stream": False,
        # An error in place of a shortened prompt. Older versions ignore these, and only their token count tells.
        "truncate": False,
        "shift": False,
    } | ({"think": settings.effort} if settings.effort else {})
    chat: Any = await asyncio.wait_for(client.post("/api/chat", body=body, cast_to=object), settings.timeout_seconds)
    if not (isinstance(chat, dict) and chat.get("message")):
        raise UnexpectedModelBehavior("no message", _message(chat))
    fault = _CUT_OFF if chat.get("done_reason") == "length" else None
    return Reply(chat["message"]["content"], chat.get("prompt_eval_count"), chat.get("eval_count"), fault=fault)


def _model(settings: GuardSettings, endpoint: Endpoint, http: httpx2.AsyncClient) -> tuple[Model, dict[str, Any]]:
    """The model, and its own settings. Each SDK is imported only for its provider."""
    name, base = settings.model, _base(endpoint)
    match settings.provider:
        case "anthropic":
            from pydantic_ai.models.anthropic import AnthropicModel
            from pydantic_ai.providers.anthropic import AnthropicProvider

            anthropic = AnthropicProvider(api_key=_STAND_IN, base_url=base.removesuffix("/v1"), http_client=http)
            claude = AnthropicModel(name, provider=anthropic, profile=_TAKES_SCHEMA)
            # The library knows how each of Anthropic's models takes an effort, but not a gateway's name for one.
            effort = None if name.startswith("claude") else settings.effort
            return claude, {"anthropic_cache_instructions": True, "anthropic_effort": effort}
        case "google" | "vertex":
            from pydantic_ai.models.google import GoogleModel
            from pydantic_ai.providers.google import GoogleProvider
            from pydantic_ai.providers.google_cloud import GoogleCloudProvider

            key = _STAND_IN if endpoint.key or settings.provider == "google" else None
            kind: Any = GoogleProvider if settings.provider == "google" else GoogleCloudProvider
            google = kind(api_key=key, base_url=base.removesuffix("/v1beta") or None, http_client=http)
            return GoogleModel(name, provider=google), {"max_retries": _RETRIES}
        case "bedrock":
            from pydantic_ai.models.bedrock import BedrockConverseModel
            from pydantic_ai.providers.bedrock import BedrockProvider

            bedrock = BedrockProvider(
                api_key=cast(str, endpoint.key or None),
                base_url=base or None,
                region_name=os.environ.get("AWS_REGION"),
                aws_read_timeout=settings.timeout_seconds + 1,
                aws_connect_timeout=_CONNECT_SECONDS,
            )
            options = {"bedrock_cache_instructions": True, "extra_headers": settings.headers or None}
            return BedrockConverseModel(name, provider=bedrock), options
        case "openrouter":
            from pydantic_ai.models.openrouter import OpenRouterModel
            from pydantic_ai.providers.openrouter import OpenRouterProvider

            router = OpenRouterProvider(openai_client=_openai_client(base, http))
            return OpenRouterModel(name, provider=router, profile=_TAKES_SCHEMA), {
                "openrouter_cache_instructions": True
            }
    return _openai_model(settings, endpoint, http)


def _openai_model(
    settings: GuardSettings, endpoint: Endpoint, http: httpx2.AsyncClient
) -> tuple[Model, dict[str, Any]]:
    from pydantic_ai.models.openai import OpenAIChatModel, OpenAIResponsesModel
    from pydantic_ai.profiles.openai import OpenAIModelProfile
    from pydantic_ai.providers.openai import OpenAIProvider

    base = _base(endpoint)
    if settings.provider == "azure" and not httpx2.URL(base).path.strip("/"):
        base += "/openai/v1"
    provider = OpenAIProvider(openai_client=_openai_client(base, http))
    options = {"openai_store": False, "openai_reasoning_effort": settings.effort, "thinking": None}
    if settings.provider == "openai-responses":
        return OpenAIResponsesModel(settings.model, provider=provider, profile=_TAKES_SCHEMA), options
    # Nothing is guessed from the model's name, which on a compatible server may be anything.
    older = settings.max_tokens_field == "max_tokens" or settings.provider == "ollama"
    plain = OpenAIModelProfile(
        supports_json_schema_output=True, openai_chat_supports_max_completion_tokens=not older, thinking_tags=_NO_TAGS
    )

    class Lenient(OpenAIChatModel):
        def validate_completion(self, response: Any) -> Any:
            """Small servers leave out fields that tell us nothing."""
            response.id, response.model, response.object = response.id or "", settings.model, "chat.completion"
            for index, choice in enumerate(response.choices or ()):
                choice.index, choice.message.role = index, "assistant"
            if usage := response.usage:
                usage.prompt_tokens, usage.completion_tokens = usage.prompt_tokens or 0, usage.completion_tokens or 0
                usage.total_tokens = usage.total_tokens or 0
            return super().validate_completion(response)

    return Lenient(settings.model, provider=provider, profile=lambda _: plain), options


def _openai_client(base: str, http: httpx2.AsyncClient) -> "AsyncOpenAI":
    from openai import AsyncOpenAI

    return AsyncOpenAI(base_url=base, api_key=_STAND_IN, http_client=http, max_retries=_RETRIES)


def _http_client(settings: GuardSettings, endpoint: Endpoint) -> httpx2.AsyncClient:
    """httpx2 takes a proxy from HTTPS_PROXY and a private CA from SSL_CERT_FILE."""
    timeout = httpx2.Timeout(settings.timeout_seconds + 1, connect=_CONNECT_SECONDS)
    try:
        return httpx2.AsyncClient(timeout=timeout, event_hooks={"request": [partial(_address, settings, endpoint)]})
    except (OSError, ValueError, ImportError) as error:
        raise ModelError(f"The proxy or SSL_CERT_FILE cannot be used ({type(error).__name__}).") from None


def _base(endpoint: Endpoint) -> str:
    return str(httpx2.URL(endpoint.url).copy_with(query=None, fragment=None)).rstrip("/")


async def _address(settings: GuardSettings, endpoint: Endpoint, request: httpx2.Request) -> None:
    """Puts the key on a request. SDKs add keys and headers from their own variables, which are not for other hosts."""
    url, headers = httpx2.URL(endpoint.url), request.headers
    signed = settings.provider in CLOUDS and not endpoint.key
    for name, value in list(headers.items()):
        wanted = endpoint.usual or signed or name.startswith(_PLAIN_HEADERS)
        if _STAND_IN in value or not (wanted or (url.userinfo and value.startswith("Basic "))):
            del headers[name]
    if endpoint.key:
        header = SERVERS[settings.provider].key_header
        headers[header] = f"Bearer {endpoint.key}" if header == "Authorization" else endpoint.key
    headers.update(settings.headers)
    request.url = request.url.copy_merge_params(url.params)


def _cost(response: ModelResponse, settings: GuardSettings, endpoint: Endpoint) -> float | None:
    if isinstance(billed := (response.provider_details or {}).get("cost"), int | float):  # OpenRouter says
        return billed
    if not response.usage.input_tokens:
        return None
    seller = seller_of(settings, endpoint)
    try:
        price = calc_price(response.usage, settings.model, provider_id=seller) if seller else None
    except (LookupError, ValueError):
        return None
    return float(price.total_price) if price else None


def _fault(response: ModelResponse, settings: GuardSettings, endpoint: Endpoint) -> str | None:
    """The library accepts a reply that stopped early, if it parses."""
    details = response.provider_details or {}
    reason = details.get("finish_reason")
    if response.finish_reason == "length":
        return _CUT_OFF
    if response.finish_reason == "content_filter":
        why = ": ".join(
            str(details[key]) for key in ("refusal_category", "refusal", "block_reason") if details.get(key)
        )
        return f"It refused to answer ({one_line(why or str(reason or 'filtered'), _secrets(settings, endpoint))})."
    if reason == _LEFT_SCHEMA:
        return None
    # Compatible servers have words of their own for a good end, which the library leaves as None.
    ended = reason == "end_turn" if settings.provider == "anthropic" else response.finish_reason in ("stop", None)
    return None if ended else f"It stopped early ({reason})."


def _cause(error: Exception, settings: GuardSettings, endpoint: Endpoint) -> str:
    """What went wrong, in the server's own words, and what to change."""
    if isinstance(error, TimeoutError):
        return f"It did not answer within {settings.timeout_seconds:g} seconds."
    root: BaseException = error
    while root.__cause__ and str(root.__cause__):
        root = root.__cause__
    status = getattr(error, "status_code", None) or getattr(error.__cause__, "status_code", None)
    body = _message(getattr(error, "body", None))
    said = one_line(body or ("" if status else str(root) or type(root).__name__), _secrets(settings, endpoint))
    quoted = f" ({said.removesuffix('.')})" if said else ""
    if isinstance(error, ModelContextWindowExceededError) or status == 413 or (status == 400 and "context" in body):
        advice = f"Lower {PREFIX}CONTEXT_TOKENS."
    elif status in (401, 403):
        signed = settings.provider in CLOUDS and not endpoint.key
        advice = "Check this machine's cloud credentials." if signed else f"Check {endpoint.key_variable}."
    else:
        advice = _CHECK_ADDRESS if status == 404 else ""
    if status:
        return f"Its server answered HTTP {status}{quoted}. {advice}".strip()
    if isinstance(error, UnexpectedModelBehavior):
        return f"Its server sent no answer of the {settings.provider} API{quoted}. {_CHECK_ADDRESS}"
    return f"Its server could not be asked{quoted}. {advice}".strip()


def _message(body: object) -> str:
    """Most servers wrap a sentence in `error` and `message`."""
    if isinstance(body, dict):
        inner = next(filter(None, map(body.get, ("error", "Error", "message", "Message", "detail"))), None)
        if inner:
            return _message(inner)
    return body if isinstance(body, str) else json.dumps(body, default=str) if body else ""


def _secrets(settings: GuardSettings, endpoint: Endpoint) -> list[str]:
    """A server's complaint can echo the request, and it ends up on the pull request."""
    url = httpx2.URL(endpoint.url)
    values = [*settings.headers.values(), *url.params.values()]
    words = [word for value in values for word in (value, *value.split()) if len(word) > 3]
    clouds = [os.environ.get(name, "") for name in ("AWS_SESSION_TOKEN", "AWS_BEARER_TOKEN_BEDROCK", "GOOGLE_API_KEY")]
    return [endpoint.key, url.password, *words, *clouds]
