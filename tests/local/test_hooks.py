import json
import os
import subprocess
import sys

import pytest

from tests.cli.test_review import APP, REMEMBER_ME
from tests.local.transcripts import MINT, REVOKE, stop_event, write_transcript
from tests.support.cli import loose_ends
from tests.support.repos import make_repo

# The settings file, the way to the stop command in it, and the reply's constant fields and its text field.
PROTOCOLS = {
    "claude": (".claude/settings.json", ["Stop", 0, "hooks", 0, "command"], {"decision": "block"}, "reason"),
    "codex": (".codex/hooks.json", ["Stop", 0, "hooks", 0, "command"], {"decision": "block"}, "reason"),
    "gemini": (".gemini/settings.json", ["AfterAgent", 0, "hooks", 0, "command"], {"decision": "deny"}, "reason"),
    "copilot": (".github/hooks/loose-ends.json", ["agentStop", 0, "bash"], {"decision": "block"}, "reason"),
    "cursor": (".cursor/hooks.json", ["stop", 0, "command"], {}, "followup_message"),
}


@pytest.fixture
def repo(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return make_repo(tmp_path / "repo", {"app.py": APP})


def hook(event, agent="claude", **options):
    result = loose_ends("hook", agent, stdin=event if isinstance(event, bytes) else json.dumps(event), **options)
    assert result.status == 0
    return result


def stop(repo, turns, **fields):
    transcript = write_transcript(repo.path.parent / "run.jsonl", "claude", turns)
    return hook(stop_event("claude", repo.path, transcript) | fields)


def before(folder, command):
    return {
        "hook_event_name": "PreToolUse",
        "cwd": str(folder),
        "tool_name": "Bash",
        "tool_input": {"command": command},
    }


@pytest.mark.parametrize("agent", PROTOCOLS)
def test_an_agent_is_sent_back_cleans_up_and_is_let_go(repo, tmp_path, agent):
    file, keys, constant, text = PROTOCOLS[agent]
    assert loose_ends("hook", "install", agent, cwd=repo.path).status == 0
    command = json.loads((repo.path / file).read_text())["hooks"]
    for key in keys:
        command = command[key]

    def stop_after(turns, session="one"):
        transcript = write_transcript(tmp_path / "run.jsonl", agent, turns, session)
        event = json.dumps(stop_event(agent, repo.path, transcript, session))
        done = subprocess.run(command, shell=True, cwd=repo.path, input=event, capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    repo.write({"app.py": APP + REMEMBER_ME})
    reply = json.loads(stop_after([MINT]))
    feedback = reply.pop(text)
    assert reply == constant
    assert "uploader" in feedback
    assert "app.py:" in feedback

    repo.write({"app.py": APP})
    assert stop_after([MINT, feedback, REVOKE]) == ""
    # A session that was never sent back shows that the work is clean, and not merely let through.
    assert stop_after([MINT, feedback, REVOKE], session="two") == ""


def test_never_twice_in_a_row_nor_twice_for_one_finding(repo):
    other = ("aws iam create-access-key --user-name reader", "")
    assert "uploader" in stop(repo, [MINT]).json["reason"]
    assert stop(repo, [MINT, other]).stdout == ""
    later = stop(repo, [MINT, other]).json["reason"]
    assert ("reader" in later, "uploader" in later) == (True, False)
    assert [stop(repo, [MINT, other]).stdout for _ in range(2)] == ["", ""]


@pytest.mark.parametrize(
    "fields", [{"stop_hook_active": True}, {"status": "aborted"}, {"hook_event_name": "SessionEnd"}]
)
def test_an_agent_that_was_already_sent_back_or_was_stopped_is_left_alone(repo, fields):
    result = stop(repo, [MINT], **fields)
    assert (result.stdout, result.stderr) == ("", "")


def test_the_log_is_reviewed_outside_a_checkout(repo, tmp_path):
    assert "uploader" in stop(repo, [MINT], cwd=str(tmp_path)).json["reason"]


def test_the_work_is_reviewed_with_no_transcript_and_no_default_branch(repo):
    repo.git("branch", "--move", "production")
    repo.branch("feature")
    repo.write({"app.py": APP + REMEMBER_ME})
    assert "app.py:" in hook(stop_event("codex", repo.path, None), "codex").json["reason"]


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        (b"", "not a hook event"),
        (b"[" * 100_000, "not a hook event"),
        (b"[]", "not a JSON object"),
        ({}, "no session"),
        ({"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": 1}, "tool_input.command"),
        ({"session_id": "one", "transcript_path": "/no/such/file"}, "/no/such/file"),
        ({"session_id": "one", "cwd": "/no/such/folder"}, "does not exist"),
    ],
    ids=range(7),
)
def test_bad_input_lets_the_agent_go_on_and_says_why(repo, event, cause):
    result = hook(event, cwd=repo.path)
    assert result.stdout == ""
    assert cause in result.stderr


def test_an_agent_is_not_sent_back_where_that_cannot_be_counted(repo, tmp_path):
    (tmp_path / "cache").write_text("a file in the way")
    result = stop(repo, [MINT])
    assert result.stdout == ""
    assert "cache" in result.stderr


def test_a_mistyped_agent_does_not_exit_with_the_status_that_blocks():
    result = loose_ends("hook", "cloude")
    assert result.status == 1
    assert "claude, codex" in result.stderr


@pytest.mark.parametrize("agent", ["claude", "codex"])
def test_a_reminder_names_the_resource_and_decides_nothing(repo, agent):
    assert hook(before(repo.path, "ls"), agent).stdout == ""
    reply = hook(before(repo.path, f"cd /tmp && {MINT[0]}"), agent).json
    assert "uploader" in reply["hookSpecificOutput"].pop("additionalContext")
    assert reply == {"hookSpecificOutput": {"hookEventName": "PreToolUse"}}


@pytest.mark.parametrize("command", [f"echo '{MINT[0]}'", f"{MINT[0]}; {REVOKE[0]}"])
def test_a_command_that_leaves_nothing_open_gets_no_reminder(repo, command):
    result = hook(before(repo.path, command))
    assert (result.stdout, result.stderr) == ("", "")


def test_the_reminder_follows_the_settings(repo):
    repo.commit({".github/loose-ends.yml": "rules: {'*': off}\n"})
    assert hook(before(repo.path, MINT[0])).stdout == ""
    repo.commit({".github/loose-ends.yml": None})
    assert "uploader" in hook(before(repo.path, MINT[0])).stdout


def test_a_harmless_command_loads_no_rules_and_no_click(repo):
    loose_ends("hook", "install", "claude", cwd=repo.path)
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "loose_ends", "hook", "claude"],
        input=json.dumps(before(repo.path, "git status && python -m pytest -q")),
        env=os.environ,
        capture_output=True,
        text=True,
    )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "loose_ends.core.cues" in imported
    assert not imported & {"click", "yaml", "subprocess", "dataclasses"}
