"""The events that agents send. One agent may run another's hook, so every agent's spelling is read."""

import json
from pathlib import Path
from typing import NamedTuple

from loose_ends.core.errors import InputError
from loose_ends.local.hooks.agents import Json

_STOP_EVENTS = ("Stop", "stop", "AfterAgent", "agentStop")


class Stop(NamedTuple):
    folder: Path
    session: str
    transcript: Path | None
    final_message: str | None
    leave_alone: bool  # a hook has already sent it back, or the user stopped it


class Command(NamedTuple):
    folder: Path
    text: str


def read_event(data: bytes) -> Stop | Command | None:
    """None for an event that needs no answer."""
    try:
        event = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise InputError("standard input is not a hook event in JSON") from error
    if not isinstance(event, dict):
        raise InputError("the hook event is not a JSON object")
    name = _text(event, "hook_event_name", "hookEventName")
    has_tool = _text(event, "tool_name", "toolName", "command") is not None
    if name in _STOP_EVENTS or (name is None and not has_tool):  # Copilot's events have no name
        return _stop(event)
    if name in ("PreToolUse", None) and event.get("tool_name") == "Bash":
        return _command(event)
    return None


def _stop(event: Json) -> Stop:
    transcript = _text(event, "transcript_path", "transcriptPath")
    session = _text(event, "conversation_id", "session_id", "sessionId") or transcript
    if session is None:
        raise InputError("the hook event names no session and no transcript")
    folder = _folder(event)
    return Stop(
        folder,
        session,
        folder / Path(transcript).expanduser() if transcript else None,
        _text(event, "last_assistant_message", "prompt_response"),
        leave_alone=event.get("stop_hook_active") is True or event.get("status") in ("aborted", "error"),
    )


def _command(event: Json) -> Command:
    given = event.get("tool_input")
    if not isinstance(given, dict) or not isinstance(given.get("command"), str):
        raise InputError("the hook event has no tool_input.command")
    return Command(_folder(event), given["command"])


def _folder(event: Json) -> Path:
    roots = event.get("workspace_roots")
    return Path(_text(event, "cwd") or (str(roots[0]) if isinstance(roots, list) and roots else ".")).absolute()


def _text(event: Json, *names: str) -> str | None:
    return next((value for name in names if isinstance(value := event.get(name), str) and value), None)
