"""The one line that says how to supply a missing log."""

import re

from loose_ends.core.coverage import Gap

_SUPPLY = "under `.loose-ends/logs/`, or send it with `loose-ends attach`"
_BY_AGENT = {  # by what the sign of its work holds
    "claude|anthropic": (
        f"For Claude Code, commit the session from `~/.claude/projects/` {_SUPPLY}; "
        "in a workflow, upload `execution_file` as the artifact `loose-ends-log`."
    ),
    "codex|openai": f"For Codex, commit the rollout from `~/.codex/sessions/` {_SUPPLY}.",
    "copilot": f"For Copilot, commit `events.jsonl` from `~/.copilot/session-state/` {_SUPPLY}.",
    "cursor": f"For Cursor, commit the transcript from `~/.cursor/projects/` {_SUPPLY}.",
    "gemini": f"For Gemini CLI, commit the session from `~/.gemini/tmp/` {_SUPPLY}.",
    "aider": f"For Aider, commit `.aider.chat.history.md` {_SUPPLY}.",
    "openhands|all-hands": "For OpenHands, upload `output.jsonl` as the artifact `loose-ends-log`.",
}
_FOR_ANY = f"To supply one, commit it {_SUPPLY}."


def no_log(sign: str | None) -> Gap:
    how = next((hint for names, hint in _BY_AGENT.items() if re.search(names, sign or "", re.IGNORECASE)), _FOR_ANY)
    return Gap("no-log", f"No agent log was found, so no commands were checked. {how}")
