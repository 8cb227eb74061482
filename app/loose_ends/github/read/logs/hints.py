"""The one step that would bring a missing log."""

import re

from loose_ends.core.coverage import Gap
from loose_ends.github.read.logs.jules import KEY

_ATTACH = "send {} with `loose-ends attach FILE`"
_HOOK = "run `loose-ends hook install {} --user --upload {{repo}}` where it works"
_COMMITTED_HOOK = "run `loose-ends hook install {}` and commit the settings, which it runs in the cloud too"
_BY_SIGN = {  # the first that the sign of its work matches; an agent in the cloud comes before its local self
    r"claude\[bot\]": (
        "Claude Code's Action",
        "upload its `execution_file` as the artifact `loose-ends-log-pr-{pull}`",
    ),
    r"branch claude/|claude\.ai/code|Claude-Session": ("Claude Code", _COMMITTED_HOOK.format("claude")),
    "claude|anthropic": ("Claude Code", _HOOK.format("claude")),
    r"chatgpt": ("Codex in the cloud", _ATTACH.format("the commands from its task's page, each after `$ `,")),
    "codex|openai": ("Codex", _HOOK.format("codex")),
    r"223556219": ("Copilot's CLI", _HOOK.format("copilot")),
    "copilot|Agent-Logs-Url": ("Copilot", "give Loose Ends read access to Actions, which holds its job log"),
    r"cursor\[bot\]|branch cursor/|CURSOR_AGENT|agents/bc-": ("Cursor", _COMMITTED_HOOK.format("cursor")),
    "cursor": ("Cursor", _HOOK.format("cursor")),
    "gemini": ("Gemini CLI", _HOOK.format("gemini")),
    "jules": ("Jules", f"set `{KEY}` where Loose Ends runs, to a key of the account that started the task"),
    "devin": ("Devin", _ATTACH.format("the commands from its session's page, each after `$ `,")),
    "aider": ("Aider", _ATTACH.format("`.aider.chat.history.md`")),
    "opencode": ("OpenCode", _ATTACH.format("what `opencode export` prints")),
    "openhands|all-hands": ("OpenHands", "upload `output.jsonl` as the artifact `loose-ends-log-pr-{pull}`"),
    "Entire-Checkpoint": ("Entire", "push its checkpoints"),
}


def no_log(sign: str | None, repo: str, pull: int) -> Gap:
    known = (hint for signs, hint in _BY_SIGN.items() if re.search(signs, sign or "", re.IGNORECASE))
    agent, step = next(known, (None, _ATTACH.format("it")))
    how = f"{f'For {agent}' if agent else 'To supply one'}, {step.format(repo=repo, pull=pull)}."
    return Gap("no-log", f"No agent log was found, so no commands were checked. {how}")
