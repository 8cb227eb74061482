"""A program as the model, and `--guard`. The clients are scripts of ours, on a PATH that holds nothing else but git."""

import json
import shlex
import shutil
import sys

import pytest

import loose_ends as package
from tests.cli.test_review import APP, REMEMBER_ME
from tests.support.cli import loose_ends
from tests.support.repos import make_repo

NOTHING = {"candidates": []}
USAGE = {"input_tokens": 9000, "cache_read_input_tokens": 1000, "output_tokens": 50}
RESULT = {"type": "result", "is_error": False, "structured_output": NOTHING, "usage": USAGE, "total_cost_usd": 0.25}
TURN = {"type": "turn.completed", "usage": {"input_tokens": 10_000, "cached_input_tokens": 1000, "output_tokens": 50}}
SCRIPT = """#!{python}
import json, os, sys
call = dict(arguments=sys.argv[1:], prompt=sys.stdin.read(), folder=os.getcwd())
call.update(files=os.listdir(), names=list(os.environ))
print(json.dumps(call), file=open({calls!r}, "a"))
if "-o" in sys.argv:
    json.load(open(sys.argv[sys.argv.index("--output-schema") + 1]))["properties"]
    json.dump({answer!r}, open(sys.argv[sys.argv.index("-o") + 1], "w"))
for event in {events!r}:
    print(json.dumps(event))
{then}
"""


def tool_use(name):
    return {"type": "assistant", "message": {"content": [{"type": "tool_use", "name": name}]}}


@pytest.fixture
def repo(tmp_path, monkeypatch):
    repo = make_repo(tmp_path / "repo", {"app.py": APP})
    repo.write({"app.py": APP + "\nGREETING = 'hello'\n"})
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / "git").symlink_to(shutil.which("git"))
    for name, folder in {"PATH": "bin", "HOME": "home", "XDG_CACHE_HOME": "cache"}.items():
        monkeypatch.setenv(name, str(tmp_path / folder))
    return repo


@pytest.fixture
def client(repo, tmp_path):
    """Puts a client on the PATH, and returns a function that lists its calls."""
    calls = tmp_path / "calls.jsonl"
    calls.touch()

    def install(name, *events, then=""):
        file = tmp_path / "bin" / name
        file.write_text(
            SCRIPT.format(python=sys.executable, calls=str(calls), answer=NOTHING, events=events, then=then)
        )
        file.chmod(0o755)
        return lambda: [json.loads(line) for line in calls.read_text().splitlines()]

    return install


def why_incomplete(report):
    assert report["verdict"] == "incomplete"
    return " ".join(gap["message"] for gap in report["coverage"]["gaps"] if gap["kind"] == "guard-failed")


@pytest.mark.parametrize(
    ("name", "events", "flags"),
    [
        ("claude", [[tool_use("StructuredOutput"), RESULT]], ["--safe-mode --tools '' --strict-mcp", "--effort low"]),
        ("codex", [TURN], ["--sandbox read-only", "--disable shell_tool", "--disable hooks", "effort=low"]),
    ],
)
def test_a_client_reviews_outside_the_checkout_with_its_tools_off(repo, client, name, events, flags):
    calls = client(name, *events)

    settings = {"LOOSE_ENDS_GUARD_EFFORT": "low"}
    result = loose_ends("review", "--guard", f"{name}:big", "--format", "json", cwd=repo.path, env=settings)

    [call], use = calls(), result.json["coverage"]["guard"]
    assert (result.status, use["provider"], use["input_tokens"], use["output_tokens"]) == (0, name, 10_000, 50)
    assert all(flag in shlex.join(call["arguments"]) for flag in [*flags, "--model big"])
    assert "GREETING" in call["prompt"] and call["files"] == [] and not call["folder"].startswith(str(repo.path))
    assert not any(variable.startswith("LOOSE_ENDS_") for variable in call["names"])


@pytest.mark.parametrize(
    ("name", "events", "then", "words"),
    [
        ("claude", [{"type": "result", "is_error": True, "result": "Not logged in"}], "sys.exit(1)", "Not logged in"),
        ("claude", [{**RESULT, "is_error": True, "result": "Limit reached"}], "", "Limit reached"),
        ("claude", [], "sys.exit('error: unknown option\\nSee --help')", "status 1. error: unknown option"),
        ("claude", [[tool_use("Bash"), RESULT]], "", "used a tool"),
        ("claude", [{"type": "assistant"}, RESULT], "", "not in the form"),
        ("codex", [{"type": "turn.failed", "error": {"message": "Token expired"}}], "", "Token expired"),
        ("codex", [{"type": "item.started", "item": {"type": "command_execution"}}, TURN], "", "used a tool"),
    ],
)
def test_a_clients_failure_is_incomplete_with_its_own_cause(repo, client, name, events, then, words):
    client(name, *events, then=then)

    assert words in why_incomplete(package.review(repo.path, guard=name))


def test_a_client_that_is_not_there_is_named(repo):
    assert "`codex` could not be started" in why_incomplete(package.review(repo.path, guard="codex"))


def test_a_client_is_offered_in_one_line_and_never_used_unasked(repo, client):
    without = loose_ends("review", cwd=repo.path).stdout
    calls = client("codex", TURN)

    added = loose_ends("review", cwd=repo.path).stdout.removeprefix(without)

    assert "--guard codex" in added and added.count("\n") == 1
    assert "--guard codex" not in loose_ends("review", "--no-guard", cwd=repo.path).stdout
    assert calls() == []


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["review", "--guard", "anthropic"], "--guard anthropic:MODEL"),
        (["review", "--guard", "gpt-5"], "the providers are openai"),
        (["review", "--guard", "claude", "--no-guard"], "not both"),
        (["hook", "install", "claude", "--guard", "openai"], "needs a model"),
    ],
)
def test_a_bad_choice_is_bad_input(repo, arguments, words):
    result = loose_ends(*arguments, cwd=repo.path)

    assert result.status == 2 and words in result.stderr


def test_installing_again_changes_the_hooks_guard(repo):
    for options in (["--guard", "claude"], ["--guard", "ollama:qwen3:8b"], []):
        assert loose_ends("hook", "install", "claude", *options, cwd=repo.path).status == 0

    hooks = json.loads((repo.path / ".claude/settings.json").read_text())["hooks"]
    commands = [hook["command"].partition(" hook ")[2] for [group] in hooks.values() for hook in group["hooks"]]
    assert commands == ["claude --guard ollama:qwen3:8b || exit 0"] * 2
    loose_ends("hook", "uninstall", "claude", cwd=repo.path)
    assert not (repo.path / ".claude").exists()


def test_a_hook_that_calls_a_client_does_not_set_itself_off_again(repo, client, tmp_path):
    repo.write({"app.py": APP + REMEMBER_ME})
    stop = {"hook_event_name": "Stop", "cwd": str(repo.path)}
    hook, inner = [sys.executable, "-m", "loose_ends", "hook", "claude", "--guard", "claude"], tmp_path / "inner.txt"
    # A client that runs its own stop hook, whatever its flags say.
    event = json.dumps(stop | {"session_id": "inner"})
    run_hook = f"subprocess.run({hook!r}, input={event!r}, text=True, stdout=open({str(inner)!r}, 'w'), check=True)"
    calls = client("claude", RESULT, then=f"import subprocess; {run_hook}")

    outer = loose_ends(*hook[3:], stdin=json.dumps(stop | {"session_id": "outer"}))

    assert (outer.json["decision"], inner.read_text()) == ("block", "")
    assert 1 <= len(calls()) <= 4


def test_a_command_gets_the_prompt_and_the_form(repo, client, monkeypatch):
    calls = client("my-model", NOTHING)
    monkeypatch.setenv("LOOSE_ENDS_GUARD_COMMAND", "my-model --print")

    assert package.review(repo.path, guard="command:mine")["verdict"] == "pass"
    [call] = calls()
    assert call["arguments"] == ["--print"] and "GREETING" in call["prompt"] and '"candidates"' in call["prompt"]


@pytest.mark.parametrize(
    ("then", "timeout", "words"),
    [
        ("sys.exit('not signed in with ' + os.environ['MY_KEY'])", "60", "status 1. not signed in with …"),
        ("import time; os.fork(); time.sleep(600)", "0.5", "within 0.5 seconds"),
    ],
)
def test_a_command_that_fails_is_incomplete(repo, client, monkeypatch, then, timeout, words):
    client("my-model", then=then)
    for name, value in {"PROVIDER": "command", "MODEL": "m", "COMMAND": "my-model", "TIMEOUT_SECONDS": timeout}.items():
        monkeypatch.setenv(f"LOOSE_ENDS_GUARD_{name}", value)
    monkeypatch.setenv("MY_KEY", "open-sesame")

    assert words in why_incomplete(package.review(repo.path))
