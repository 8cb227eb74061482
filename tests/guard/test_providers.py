"""Reaching a model, and every way in which that fails."""

import asyncio
import json
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from pydantic import BaseModel

from loose_ends.core.errors import InputError
from loose_ends.guard import ModelError, guard_from_environment
from loose_ends.guard.models.calls import Calls
from loose_ends.guard.models.settings import SERVERS
from tests.guard.changes import ask, ownership, script, shop
from tests.support.cli import loose_ends
from tests.support.model import Raw

READY = '{"ready": true}'
AT_ONCE = {"retry-after-ms": "1"}
DIFF = "--- a/a.py\n+++ b/a.py\n@@ -1 +1 @@\n-a\n+b\n"
AWS = {"AWS_REGION": "us-east-1", "AWS_ACCESS_KEY_ID": "made", "AWS_SECRET_ACCESS_KEY": "up"}
CLAUDE = "claude-sonnet-4-6"
ON_BEDROCK = "us.anthropic.claude-sonnet-4-5-20250929-v1:0"


class Greeting(BaseModel):
    """A docstring, which is not for the model."""

    ready: bool = False


@pytest.fixture
def configured(model, monkeypatch):
    """Takes `--guard`, our variables in lower case and others' in upper case. Only loopback can be reached."""
    monkeypatch.setenv("https_proxy", model.origin)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")

    def configure(choice=None, **settings):
        for name, value in settings.items():
            monkeypatch.setenv(name if name.isupper() else f"LOOSE_ENDS_GUARD_{name.upper()}", value)
        return guard_from_environment(choice)

    return configure


def completion(content=READY, finish_reason="stop", usage=None, **message):
    choice = {"message": {"content": content, **message}, "finish_reason": finish_reason}
    return Raw({"choices": [choice], "usage": usage})


def claude_message(stop, text=READY, usage=None, **fields):
    usage = usage or {"input_tokens": 900, "output_tokens": 5}
    content = [{"type": "text", "text": text}]
    return Raw({"id": "m", "model": CLAUDE, "content": content, "stop_reason": stop, "usage": usage, **fields})


def greet(guard, material="Are you ready? " * 20):
    calls = Calls(guard)
    assert calls.ask("Answer in JSON.", material, Greeting).ready
    return calls.use


def reply_to(guard):
    replies = []
    greet(replace(guard, complete=lambda question: replies.append(guard.complete(question)) or replies[-1]))
    return replies[-1]


def failure(guard):
    with pytest.raises(ModelError) as caught:
        greet(guard)
    return str(caught.value)


def test_without_a_model_there_is_no_guard(configured):
    assert configured(model=" ", OPENAI_API_KEY="sesame") is None


@pytest.mark.parametrize(
    ("provider", "base", "path", "limit", "key"),
    [
        ("", "/v1/?api-version=7", "/v1/chat/completions?api-version=7", "max_completion_tokens", "authorization"),
        ("openai-responses", "/v1", "/v1/responses", "max_output_tokens", "authorization"),
        ("anthropic", "/v1", "/v1/messages", "max_tokens", "authorization"),
        ("anthropic", "?team=7", "/v1/messages", "max_tokens", "authorization"),
        ("google", "", "/v1beta/models/scripted:generateContent", "maxOutputTokens", "x-goog-api-key"),
        ("vertex", "", "/v1beta1/publishers/google/models/scripted:", "maxOutputTokens", "x-goog-api-key"),
        ("azure", "", "/openai/v1/chat/completions", "max_completion_tokens", "api-key"),
        ("openrouter", "/api/v1", "/api/v1/chat/completions", "max_tokens", "authorization"),
        ("ollama", "", "/api/chat", "num_predict", "authorization"),
        ("ollama", "/v1", "/v1/chat/completions", "max_tokens", "authorization"),
    ],
)
def test_each_api(configured, model, provider, base, path, limit, key):
    settings = {"url": model.origin + base, "api_key": "sesame", "headers": "X-Team: shop", "reply_tokens": "4321"}
    name = "anthropic/claude-sonnet-4.6" if provider == "openrouter" else "scripted"
    model.queue = [READY]

    use = greet(configured(provider=provider, model=name, **settings))

    [request] = model.requests
    sent = json.dumps(request.body)
    assert (use.input_tokens, use.output_tokens) == (len(request.prompt) // 4, len(READY) // 4)
    assert request.path.startswith(path) and base.partition("?")[2] in request.path
    assert (request.headers[key].removeprefix("Bearer "), request.headers["x-team"]) == ("sesame", "shop")
    assert [name for name, value in request.headers.items() if "sesame" in value or "stand-in" in value] == [key]
    assert f'"{limit}": 4321' in sent and "additionalProperties" in sent
    assert "temperature" not in sent and "docstring" not in sent
    assert provider in ("google", "vertex") or request.prompt == "Answer in JSON." + request.material


def test_a_compatible_server_gets_the_plainest_request(configured, model):
    model.queue = [READY]

    greet(configured(model="o1-mini", max_tokens_field="max_tokens"), "Well?")

    schema = {"type": "object", "properties": {"ready": {"type": "boolean"}}, "required": ["ready"]}
    form = {"name": "greeting", "schema": schema | {"additionalProperties": False}, "strict": True}
    assert "authorization" not in model.requests[0].headers
    assert model.requests[0].body == {
        "model": "o1-mini",
        "messages": [{"role": "system", "content": "Answer in JSON."}, {"role": "user", "content": "Well?"}],
        "response_format": {"type": "json_schema", "json_schema": form},
        "max_tokens": 16000,
        "store": False,
        "stream": False,
    }


def test_ollama_is_asked_for_the_window(configured, model):
    model.queue = [READY]

    greet(configured("ollama:qwen3:8b", model="", url=model.origin))

    assert (model.requests[0].body["model"], model.requests[0].body["options"]["num_ctx"]) == ("qwen3:8b", 32000)


def test_a_server_that_rejects_store_is_asked_without_it(guard, model):
    model.queue = [Raw([{"error": {"message": 'Unknown name "store": Cannot find field.'}}], 400), READY]

    greet(guard)

    assert ["store" in request.body for request in model.requests] == [True, False]


@pytest.mark.parametrize(
    ("provider", "name", "sent"),
    [
        ("openai", "scripted", '"reasoning_effort": "low"'),
        ("openai-responses", "gpt-5.4", '"effort": "low"'),
        ("anthropic", "claude-opus-4-7", '"effort": "low"'),
        ("anthropic", "a-gateways-name", '"effort": "low"'),
        ("google", "gemini-3-pro-preview", '"LOW"'),
    ],
)
def test_the_effort_is_sent_and_is_part_of_the_cache_key(configured, model, provider, name, sent):
    model.queue = [READY] * 2

    for effort in ("", "low"):
        greet(configured(provider=provider, model=name, effort=effort))

    assert [sent in json.dumps(request.body) for request in model.requests] == [False, True]


@pytest.mark.parametrize(("provider", "name"), [("anthropic", CLAUDE), ("bedrock", ON_BEDROCK)])
def test_the_instructions_are_marked_for_the_prompt_cache(configured, model, provider, name):
    model.queue = [READY]

    greet(configured(provider=provider, model=name, **AWS))

    [request] = model.requests
    assert "cache" in json.dumps(request.body["system"]) and "cache" not in json.dumps(request.body["messages"])
    assert request.headers.get("authorization", "").startswith("AWS4") == (provider == "bedrock")


def test_a_quoted_think_tag_is_left_alone(guard, model):
    model.queue = ['{"ready": true, "quote": "<think> a </think>"}']

    assert "<think> a </think>" in reply_to(guard).text


def test_a_reply_is_priced_unless_the_server_only_shares_the_name(configured, model):
    usage = {"input_tokens": 1000, "cache_read_input_tokens": 10_000, "output_tokens": 100}
    model.queue = [claude_message("end_turn", usage=usage)] * 2

    custom = reply_to(configured(provider="anthropic", model=CLAUDE))
    usual = reply_to(configured(url="", ANTHROPIC_BASE_URL=model.origin))

    assert (custom.input_tokens, custom.cached_tokens, custom.cost_usd) == (11_000, 10_000, None)
    assert usual.cost_usd == pytest.approx((1000 * 3 + 10_000 * 0.3 + 100 * 15) / 1e6)


@pytest.mark.parametrize(
    ("provider", "address", "key"),
    [
        ("openai", "OPENAI_BASE_URL", "OPENAI_API_KEY"),
        ("anthropic", "ANTHROPIC_BASE_URL", "ANTHROPIC_API_KEY"),
        ("google", "GOOGLE_GEMINI_BASE_URL", "GEMINI_API_KEY"),
        ("azure", "AZURE_OPENAI_ENDPOINT", "AZURE_OPENAI_API_KEY"),
        ("openrouter", "OPENROUTER_BASE_URL", "OPENROUTER_API_KEY"),
    ],
)
def test_a_usual_key_goes_to_the_usual_address_and_no_other(configured, model, provider, address, key):
    model.queue = [READY] * 2
    theirs = {address: f"{model.origin}/usual", key: "sesame", "OPENAI_ORG_ID": "org-open"}
    theirs |= dict.fromkeys(("OPENAI_CUSTOM_HEADERS", "ANTHROPIC_CUSTOM_HEADERS"), "X-Gateway-Key: open")

    greet(configured(f"{provider}:a/b", model="", url="", **theirs))
    greet(configured(f"{provider}:a/b", url=f"{model.origin}/other"))

    usual, other = model.requests
    assert usual.path.startswith("/usual") and "sesame" in str(usual.headers)
    assert other.path.startswith("/other") and "sesame" not in str(other.headers)
    assert not {"x-gateway-key", "openai-organization"} & other.headers.keys()


def test_the_flag_leaves_another_providers_settings_out(configured, model):
    model.queue = [READY]

    greet(configured(f"anthropic:{CLAUDE}", api_key="sesame", ANTHROPIC_BASE_URL=f"{model.origin}/usual"))

    assert model.requests[0].path.startswith("/usual") and "sesame" not in str(model.requests[0].headers)


def test_our_key_does_not_follow_another_tools_address(configured, model):
    assert configured(url="", api_key="sesame", OPENAI_BASE_URL=model.url).address == "https://api.openai.com/v1"


def test_without_a_key_nothing_is_sent(configured):
    assert "Set ANTHROPIC_API_KEY" in failure(configured(f"anthropic:{CLAUDE}"))


@pytest.mark.parametrize("text", [f"<think>Is it?</think>\n{READY}", f"```json\n{READY}\n```", completion()])
def test_thoughts_fences_and_a_bare_envelope_do_no_harm(guard, model, text):
    model.queue = [text]

    assert greet(guard).calls == 1


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        ("Looks good to me!", "not JSON"),
        ("", "empty"),
        (READY[:-2], "not JSON"),
        ("[]", "not JSON"),
        (f"<think>{READY}", "not JSON"),
        (completion(finish_reason="length"), "cut off. Raise LOOSE_ENDS_GUARD_REPLY_TOKENS"),
        (completion(finish_reason="content_filter"), "refused"),
        (completion(None, refusal="Not today."), "refused to answer (Not today.)"),
        (completion(usage={"prompt_tokens": 5}), "truncated"),
        (Raw({"choices": []}), "no answer"),
        (Raw({"error": {"message": "Out of credit", "code": 402}}), "Out of credit"),
        (Raw("<html>Sign in</html>"), "no answer"),
        (Raw({"error": {"message": "Key expired."}}, 401), "HTTP 401 (Key expired). Check LOOSE_ENDS_GUARD_API_KEY"),
        (Raw({}, 302, {"Location": "/elsewhere"}), "HTTP 302"),
        (Raw({"error": {"type": "exceed_context_size_error"}}, 400), "CONTEXT_TOKENS"),
        (Raw("Warming up", 503, AT_ONCE), "HTTP 503 (Warming up)"),
        (Raw({}, 429, {"Retry-After": "3600"}), "HTTP 429"),
    ],
)
def test_a_non_answer_fails_with_its_cause(guard, model, reply, words):
    model.queue = [reply] * 5

    assert words in failure(guard)
    assert len(model.requests) <= 3


@pytest.mark.parametrize("provider", [name for name in SERVERS if name != "openai"])
@pytest.mark.parametrize("reply", [Raw({"message": "No such team: sesame"}, 400), Raw({"message": None})])
def test_every_provider_fails_cleanly_and_repeats_no_key(configured, model, provider, reply):
    model.queue = [reply] * 3
    key = {"headers": "X-Team: sesame", **AWS} if provider == "bedrock" else {"api_key": "sesame"}

    said = failure(configured(provider=provider, model="a/b", url=model.origin, **key))

    assert reply.status == 200 or "HTTP 400 (No such team: …)" in said


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (claude_message("max_tokens"), "cut off"),
        (claude_message("refusal", stop_details={"category": "reasoning_extraction"}), "reasoning_extraction"),
        (claude_message("tool_use"), "stopped early (tool_use)"),
        (claude_message(None), "stopped early"),
    ],
)
def test_anthropic_must_end_its_turn(configured, model, reply, words):
    model.queue = [reply]

    assert words in failure(configured(provider="anthropic"))


def test_a_reply_that_left_its_schema_is_asked_for_again(configured, model):
    model.queue = [claude_message("schema_enforcement_failed"), READY]

    assert greet(configured(provider="anthropic")).calls == 2


def test_a_busy_server_is_tried_again(guard, model):
    model.queue = [Raw({}, 429, AT_ONCE), Raw({}, 500, AT_ONCE), READY]

    assert greet(guard).calls == 1


def test_a_silent_server_times_out(configured, model):
    released = threading.Event()
    model.respond = lambda request: released.wait(30) and Raw({})

    assert "within 0.2 seconds" in failure(configured(timeout_seconds="0.2"))
    released.set()


def test_a_proxy_is_used(configured, model, monkeypatch):
    for name, value in {"http_proxy": model.origin, "no_proxy": "", "NO_PROXY": ""}.items():
        monkeypatch.setenv(name, value)
    model.queue = [READY]

    greet(configured())

    assert model.requests[0].path == f"{model.url}/chat/completions"  # only a proxy is sent the whole URL


def test_calls_from_several_threads_run_side_by_side(guard, model):
    together, calls = threading.Barrier(4, timeout=30), Calls(guard)
    model.respond = lambda request: together.wait() is not None and completion()

    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda number: calls.ask("Answer.", str(number), Greeting), range(4)))

    assert ([answer.ready for answer in answers], calls.use.calls) == ([True] * 4, 4)


def test_a_program_with_an_event_loop_of_its_own_can_ask(guard, model):
    async def program():
        return greet(guard)

    model.queue = [READY]

    assert asyncio.run(program()).calls == 1


def test_the_library_is_imported_only_for_a_real_call(model, tmp_path):
    (tmp_path / "change.diff").write_text(DIFF)
    code = "import sys, loose_ends as l; l.review(diff='change.diff', no_guard={}); print('pydantic_ai' in sys.modules)"

    def imported(rules_only):
        return subprocess.check_output([sys.executable, "-c", code.format(rules_only)], cwd=tmp_path, text=True).strip()

    assert [imported(True), imported(False), imported(False)] == ["False", "True", "False"]
    assert len(model.requests) == 1


def test_the_pipelines_schemas_are_strict(guard, model):
    script(model, ownership())
    ask(guard, shop())

    assert model.requests
    for request in model.requests:
        schema = request.body["response_format"]["json_schema"]["schema"]
        for shape in (schema, *schema["$defs"].values()):
            assert (shape["additionalProperties"], shape["required"]) == (False, list(shape["properties"]))
        assert '"default"' not in json.dumps(schema)


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"provider": "gemini"}, "PROVIDER"),
        ({"provider": "anthropic", "model": ""}, "MODEL"),
        ({"url": "localhost:8000"}, "URL"),
        ({"provider": "azure", "url": ""}, "URL"),
        ({"choice": "vertex:gemini", "model": ""}, "PROVIDER=vertex"),
        ({"context_tokens": "lots"}, "CONTEXT_TOKENS"),
        ({"reply_tokens": "128000"}, "REPLY_TOKENS"),
        ({"effort": "heroic"}, "EFFORT"),
        ({"headers": "{sesame"}, "HEADERS"),
        ({"headers": "sesame"}, "HEADERS"),
        ({"api_key": "sesame\nopen"}, "API_KEY"),
        ({"provider": "command"}, "COMMAND"),
        ({"provider": "command", "command": "client 'sesame"}, "COMMAND"),
    ],
)
def test_a_bad_setting_is_named_and_not_repeated(configured, settings, named):
    with pytest.raises(InputError, match=f"LOOSE_ENDS_GUARD_{named}") as caught:
        configured(**settings)

    assert "sesame" not in str(caught.value)


def test_only_valid_replies_are_cached_and_only_for_that_model(configured, model):
    model.queue = ["Prose.", "Prose.", READY, READY]
    failure(configured(model="a"))

    uses = [greet(configured(model=name)) for name in "aab"]

    assert [(use.calls, use.cached_calls) for use in uses] == [(1, 0), (0, 1), (1, 0)]


def test_the_command_line_says_incomplete_and_why(model):
    model.queue = [Raw({"error": "Key expired"}, 401)]

    result = loose_ends("review", "--diff", "-", "--format", "json", stdin=DIFF)

    assert (result.status, result.json["verdict"]) == (3, "incomplete")
    assert "Key expired" in result.stdout
