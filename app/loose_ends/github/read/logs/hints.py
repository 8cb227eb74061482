"""The one line that says how to supply a missing log."""

import re

from loose_ends.core.coverage import Gap

_SUPPLY = (
    "with `loose-ends attach`, or commit what `loose-ends log --format redacted` makes of it to `.loose-ends/logs/`"
)
_BY_AGENT = {  # by what the sign of its work holds
    "claude|anthropic": (
        f"For Claude Code, send the session from `~/.claude/projects/` {_SUPPLY}; "
        "in a workflow, upload `execution_file` as the artifact `loose-ends-log`."
    ),
    "codex|openai": f"For Codex, send the rollout from `~/.codex/sessions/` {_SUPPLY}.",
    "copilot": f"For Copilot, send `events.jsonl` from `~/.copilot/session-state/` {_SUPPLY}.",
    "cursor": f"For Cursor, send the transcript from `~/.cursor/projects/` {_SUPPLY}.",
    "gemini": f"For Gemini CLI, send the session from `~/.gemini/tmp/` {_SUPPLY}.",
    "aider": f"For Aider, send `.aider.chat.history.md` {_SUPPLY}.",
    "openhands|all-hands": "For OpenHands, upload `output.jsonl` as the artifact `loose-ends-log`.",
}
_FOR_ANY = f"To supply one, send it {_SUPPLY}."


def no_log(sign: str | None) -> Gap:
    how = next((hint for names, hint in _BY_AGENT.items() if re.search(names, sign or "", re.IGNORECASE)), _FOR_ANY)
    return Gap("no-log", f"No agent log was found, so no commands were checked. {how}")
