"""Each agent's hook protocol. To add an agent, add a row."""

from collections.abc import Callable
from typing import Any, NamedTuple

Json = dict[str, Any]

_STOP_SECONDS = 600  # a review may wait for the guard model
_REMINDER_SECONDS = 30
# Agents take some exit statuses for a refusal: Gemini CLI all above 1, and so that of a program that is not found.
_OR_GO_ON = " || exit 0"  # for sh and cmd
_THEN_GO_ON = "; exit 0"  # for sh and PowerShell, whose version 5 has no `||`


class Agent(NamedTuple):
    settings: str  # its file in a repository
    user_settings: str  # and in its folder in the user's home
    hooks: Callable[[str], Json]  # for our command, the entry to add under each event
    send_back: Callable[[str], Json]
    remind: Callable[[str], Json] | None = None  # only where a hook can add context and decide nothing
    versioned: bool = False  # its file must say `"version": 1`
    then: str = ""  # what the user must still do


def _group(command: str, timeout: int, **matcher: str) -> Json:
    return {**matcher, "hooks": [{"type": "command", "command": command, "timeout": timeout}]}


def _stop_and_remind(command: str) -> Json:
    return {
        "Stop": _group(command + _OR_GO_ON, _STOP_SECONDS),
        "PreToolUse": _group(command + _OR_GO_ON, _REMINDER_SECONDS, matcher="Bash"),
    }


def _block(reason: str) -> Json:
    return {"decision": "block", "reason": reason}


def _add_context(text: str) -> Json:
    # With no `permissionDecision`: an `allow` would skip the user's own prompt.
    return {"hookSpecificOutput": {"hookEventName": "PreToolUse", "additionalContext": text}}


AGENTS = {
    "claude": Agent(
        ".claude/settings.json",
        "settings.json",
        _stop_and_remind,
        _block,
        _add_context,
    ),
    "codex": Agent(
        ".codex/hooks.json",
        "hooks.json",
        _stop_and_remind,
        _block,
        _add_context,
        then="Codex runs it once you trust the hook, and the project that holds it.",
    ),
    "gemini": Agent(
        ".gemini/settings.json",
        "settings.json",
        lambda command: {"AfterAgent": _group(command + _THEN_GO_ON, timeout=_STOP_SECONDS * 1000)},
        lambda reason: {"decision": "deny", "reason": reason},
    ),
    "copilot": Agent(
        ".github/hooks/loose-ends.json",
        "hooks/loose-ends.json",
        lambda command: {
            "agentStop": {
                "type": "command",
                "bash": command + _OR_GO_ON,
                "powershell": command + _THEN_GO_ON,
                "timeoutSec": _STOP_SECONDS,
            }
        },
        _block,
        versioned=True,
    ),
    "cursor": Agent(
        ".cursor/hooks.json",
        "hooks.json",
        lambda command: {"stop": {"command": command + _THEN_GO_ON, "timeout": _STOP_SECONDS}},
        lambda reason: {"followup_message": reason},
        versioned=True,
    ),
}
