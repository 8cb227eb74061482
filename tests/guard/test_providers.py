"""Reaching a model, and every way in which that fails."""

import json
import shlex
import sys
import threading
from dataclasses import replace

import pytest

from loose_ends.core.errors import InputError
from loose_ends.core.settings import Config
from loose_ends.guard import consult, guard_from_environment
from loose_ends.guard.models.providers import http
from tests.guard.changes import FETCH, ask, ownership, script, shop
from tests.support.cli import loose_ends
from tests.support.model import Raw

NOTHING = '{"candidates": []}'


@pytest.fixture
def configured(model, monkeypatch):
    def configure(**settings):
        for name, value in settings.items():
            monkeypatch.setenv(f"LOOSE_ENDS_GUARD_{name.upper()}", value)
        return guard_from_environment()

    return configure


@pytest.fixture
def pauses(monkeypatch):
    taken = []
    monkeypatch.setattr(http.time, "sleep", taken.append)
    return taken


def completion(content=NOTHING, finish_reason="stop", usage=None, **message):
    return Raw(
        {"choices": [{"message": {"content": content, **message}, "finish_reason": finish_reason}], "usage": usage}
    )


def failure(guard):
    [gap] = ask(guard, shop()).gaps
    assert gap.kind == "guard-failed"
    return gap.message


def program(code):
    return shlex.join([sys.executable, "-c", code])


def test_without_a_model_there_is_no_guard(configured):
    assert configured(model=" ") is None


@pytest.mark.parametrize(
    ("provider", "base", "path", "limit"),
    [
        ("openai", "/v1/?api-version=7", "/v1/chat/completions?api-version=7", "max_completion_tokens"),
        ("anthropic", "/v1", "/v1/messages", "max_tokens"),
        ("anthropic", "", "/v1/messages", "max_tokens"),
        ("ollama", "", "/api/chat", "options"),
        ("ollama", "/v1", "/v1/chat/completions", "max_tokens"),
    ],
)
def test_each_api(configured, model, provider, base, path, limit):
    guard = configured(provider=provider, url=model.origin + base, api_key="sesame", headers="X-Team: shop")
    script(model, ownership())
    if "?" in base:
        model.queue = [completion(json.dumps({"candidates": [ownership()]})), completion('{"verdicts": []}')]

    opinion = ask(guard, shop())

    request = model.requests[0]
    assert (len(opinion.findings), opinion.gaps, opinion.use.provider) == (1, (), provider)
    assert (request.path, request.headers["authorization"], request.headers["x-team"]) == (
        path,
        "Bearer sesame",
        "shop",
    )
    assert limit in request.body
    assert "temperature" not in request.body


def test_the_schema_is_strict(guard, model):
    script(model, ownership())
    ask(guard, shop())

    for request in model.requests:
        schema = request.body["response_format"]["json_schema"]["schema"]
        for shape in (schema, *schema["$defs"].values()):
            assert (shape["additionalProperties"], shape["required"]) == (False, list(shape["properties"]))
        assert '"default"' not in json.dumps(schema)


@pytest.mark.parametrize("text", [f"<think>Is it?</think>\n{NOTHING}", f"```json\n{NOTHING}\n```"])
def test_thoughts_and_fences_are_stripped(guard, model, text):
    model.queue = [text]

    opinion = ask(guard, shop())

    assert (opinion.gaps, opinion.use.calls) == ((), 1)


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        ("Looks good to me!", "not JSON"),
        ("", "empty"),
        (NOTHING[:-2], "not JSON"),
        ('{"obligations": []}', "not JSON"),
        ("[]", "not JSON"),
        (f"<think>{NOTHING}", "not JSON"),
        (completion(finish_reason="length"), "cut off"),
        (completion(finish_reason="content_filter"), "refused"),
        (completion(None, refusal="No."), "refused"),
        (completion(usage={"prompt_tokens": 512}), "truncated"),
        (Raw({"choices": []}), "does not speak"),
        (Raw("<html>Sign in</html>"), "does not speak"),
        (Raw({}, 401), "API_KEY"),
        (Raw({}, 302, {"Location": "/elsewhere"}), "HTTP 302"),
        (Raw({"error": {"type": "exceed_context_size_error"}}, 400), "CONTEXT_TOKENS"),
        (Raw({}, 503), "HTTP 503"),
    ],
)
def test_a_non_answer_is_a_gap(guard, model, pauses, reply, words):
    model.queue = [reply] * 5

    assert words in failure(guard)
    assert len(model.requests) <= 3


@pytest.mark.parametrize("stop", ["max_tokens", "refusal", "pause_turn", None])
def test_anthropic_must_end_its_turn(configured, model, stop):
    model.queue = [Raw({"content": [{"type": "text", "text": NOTHING}], "stop_reason": stop})]

    assert "could not finish" in failure(configured(provider="anthropic"))


def test_a_servers_complaint_does_not_repeat_the_key(configured, model):
    model.queue = [Raw("bad request with Bearer sesame", 400)]

    assert "sesame" not in failure(configured(api_key="sesame"))


@pytest.mark.parametrize(
    ("headers", "pause"),
    [
        ({"Retry-After": "7"}, 7),
        ({"Retry-After": "7", "retry-after-ms": "250"}, 0.25),
        ({"Retry-After": "Wed, 21 Oct 2015 07:28:00 GMT"}, 0),
        ({"Retry-After": "soon"}, 0.5),
    ],
)
def test_a_busy_server_is_tried_again_when_it_asks(guard, model, pauses, headers, pause):
    model.queue = [Raw({}, 429, headers)]

    assert (ask(guard, shop()).gaps, pauses) == ((), [pause])


def test_a_long_wait_is_not_sat_out(guard, model, pauses):
    model.queue = [Raw({}, 429, {"Retry-After": "3600"})]

    assert "HTTP 429" in failure(guard)
    assert pauses == []


def test_a_silent_server_times_out(configured, model):
    released = threading.Event()
    model.identify = lambda request: released.wait(30) and []

    assert "within 0.2 seconds" in failure(configured(timeout_seconds="0.2"))
    released.set()


def test_a_proxy_is_used(configured, model, monkeypatch):
    for name, value in {"http_proxy": model.origin, "no_proxy": "", "NO_PROXY": ""}.items():
        monkeypatch.setenv(name, value)

    assert ask(configured(), shop()).gaps == ()
    assert model.requests[0].path == f"{model.url}/chat/completions"  # only a proxy is sent the whole URL


def test_a_command_gets_the_prompt_and_nothing_of_ours(configured):
    code = f"""
import os, sys
prompt = sys.stdin.read()
assert {FETCH!r} in prompt and '"candidates"' in prompt
assert os.listdir() == [] and not any(name.startswith("LOOSE_ENDS_") for name in os.environ)
print({NOTHING!r})
"""
    opinion = ask(configured(provider="command", command=program(code)), shop())

    assert (opinion.gaps, opinion.use.calls) == ((), 1)


@pytest.mark.parametrize(
    ("command", "timeout", "words"),
    [
        (program("raise SystemExit('not signed in')"), "60", "status 1. not signed in"),
        ("sh -c 'sleep 600 & wait'", "0.2", "within 0.2 seconds"),
        ("no-such-model-client", "60", "could not be started"),
    ],
)
def test_a_command_that_fails_is_a_gap(configured, command, timeout, words):
    assert words in failure(configured(provider="command", command=command, timeout_seconds=timeout))


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"provider": "gemini"}, "PROVIDER"),
        ({"url": "localhost:8000"}, "URL"),
        ({"context_tokens": "lots"}, "CONTEXT_TOKENS"),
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
    model.queue = ["Prose."] * 2
    uses = [consult(configured(model=name), shop(), Config(), ()).use for name in ("a", "a", "a", "b")]

    assert [(use.calls, use.cached_calls) for use in uses] == [(2, 0), (1, 0), (0, 1), (1, 0)]


def test_a_shared_budget_is_charged_and_kept_to(guard, model):
    class Month:
        left = 4000

        def remaining(self):
            return self.left

        def spend(self, tokens):
            self.left -= tokens

    metered = replace(guard, budget=Month())
    use = ask(metered, shop()).use

    assert metered.budget.left == 4000 - use.input_tokens - use.output_tokens
    assert "month" in failure(metered)
    assert "100 tokens for one review" in failure(replace(guard, review_tokens=100))
    assert len(model.requests) == 1


def test_the_command_line_says_incomplete(model):
    model.queue = [Raw({}, 401)]

    result = loose_ends(
        "review", "--diff", "-", "--format", "json", stdin="--- a/a.py\n+++ b/a.py\n@@ -1 +1 @@\n-a\n+b\n"
    )

    assert (result.status, result.json["verdict"]) == (3, "incomplete")
