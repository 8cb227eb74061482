import pytest

from loose_ends.core.settings import AgentSigns
from loose_ends.inputs.agents import agent_sign

JULES = "jules <161369871+google-labs-jules[bot]@users.noreply.github.com>"


@pytest.mark.parametrize(
    ("facts", "sign"),
    [
        ({"login": "copilot", "branch": "copilot/fix"}, "login Copilot"),
        ({"branch": "claude/remember-me"}, "branch claude/…"),
        ({"body": "See https://chatgpt.com/codex/tasks/task_1"}, '"chatgpt.com/codex/tasks/task_" in the description'),
        ({"commit_authors": ["cursoragent@cursor.com"]}, "commit author cursoragent@cursor.com"),
        ({"commit_authors": [JULES]}, "commit author google-labs-jules[bot]"),
        ({"commit_authors": ["maintainer (aider) <maintainer@example.com>"]}, "commit author (aider)"),
        (
            {"commit_messages": ["Fix\r\n\r\nCo-Authored-By: Claude <noreply@anthropic.com>\r\n"]},
            "co-author noreply@anthropic.com",
        ),
        ({"commit_messages": ["Fix\n\nAmp-Thread-ID: 1"]}, '"Amp-Thread-ID:" in a commit message'),
        ({"login": "claude", "branch": "fix/cursor/position", "body": "Ask Devin"}, None),
        ({"commit_messages": ["Fix\n\nCo-authored-by: Claude <maintainer@example.com>"]}, None),
        ({"commit_messages": ["Fix\n\nCo-authored-by: Copilot <175728472+Copilot@users.noreply.github.com>"]}, None),
        ({}, None),
    ],
)
def test_the_sign_is_named(facts, sign):
    assert agent_sign(**facts) == sign


def test_settings_add_signs_and_an_empty_one_matches_nothing():
    extra = AgentSigns(logins=("builder[bot]",), branches=("", "bot/"), body=("",), trailers=("Built-by:",))
    assert agent_sign(login="builder[bot]", extra=extra) == "login builder[bot]"
    assert agent_sign(branch="Bot/fix", extra=extra) == "branch bot/…"
    assert agent_sign(commit_messages=["built-by: x"], extra=extra) == '"Built-by:" in a commit message'
    assert agent_sign(branch="fix", body="Hello", extra=extra) is None
