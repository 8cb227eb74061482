"""The tables of log formats. The first that recognises one of a log's opening lines or records reads all of it."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

from loose_ends.inputs.logs.fields import Record
from loose_ends.inputs.logs.formats import (
    aider,
    anthropic_messages,
    atif,
    claude_session,
    claude_stream,
    cline,
    codex_exec,
    codex_rollout,
    copilot_cli,
    cursor,
    cursor_stream,
    droid,
    gemini_cli,
    gemini_stream,
    jules,
    mini_swe_agent,
    openai_messages,
    opencode,
    openhands,
    pi,
    qwen_code,
    specstory,
    swe_agent,
)
from loose_ends.inputs.logs.transcript import Transcript

_Unit = TypeVar("_Unit", contravariant=True)


class Format(Protocol[_Unit]):
    NAME: str

    def recognises(self, unit: _Unit, /) -> bool: ...

    def read(self, units: Iterable[_Unit], /) -> Transcript: ...


TEXT_FORMATS: tuple[Format[str], ...] = (aider, specstory)

# Particular formats come before the general ones that they are built on.
JSON_FORMATS: tuple[Format[Record], ...] = (
    qwen_code,
    pi,
    droid,
    jules,
    claude_session,
    cursor_stream,
    claude_stream,
    codex_rollout,
    codex_exec,
    copilot_cli,
    gemini_cli,
    gemini_stream,
    cursor,
    opencode,
    openhands,
    atif,
    swe_agent,
    cline,
    mini_swe_agent,
    anthropic_messages,
    openai_messages,
)

# Keys under which a format repeats its calls in another form, or holds some that never ran.
REPEATS = {
    claude_stream.NAME: ("event", "permission_denials"),
    codex_rollout.NAME: ("replacement_history", "guardian_history", "action"),
    pi.NAME: ("retainedTail", "assistantMessageEvent"),
    qwen_code.NAME: ("systemPayload",),
    copilot_cli.NAME: ("toolRequests", "permissionRequest", "promptRequest", "input"),
    openhands.NAME: ("tool_call_metadata", "llm_message", "instance"),
    swe_agent.NAME: ("history", "messages", "query", "replay_config"),
}
