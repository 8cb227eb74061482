"""Codex's own record of a session."""

from collections.abc import Iterable

from loose_ends.inputs.logs.fields import Record, at, first_string, integer, string, text_of
from loose_ends.inputs.logs.outcome import Result
from loose_ends.inputs.logs.responses import ItemReader
from loose_ends.inputs.logs.transcript import Transcript

NAME = "codex-rollout"


def recognises(record: Record) -> bool:
    if "payload" in record:
        return record.get("type") in ("session_meta", "response_item", "event_msg")
    return record.get("record_type") == "state" or {"id", "timestamp", "instructions"} <= record.keys()


def read(records: Iterable[Record]) -> Transcript:
    transcript = Transcript()
    items = ItemReader(transcript)
    for record in records:
        kind, payload = record.get("type"), record.get("payload")
        if not isinstance(payload, dict):  # the first versions wrote a header and bare items
            kind, payload = "session_meta" if "instructions" in record else "response_item", record
        if kind == "response_item":
            items.read(payload)
        elif kind == "event_msg":
            _read_event(transcript, payload)
        elif kind in ("session_meta", "turn_context"):
            transcript.run_id = transcript.run_id or string(payload, "id")
            transcript.cwd = string(payload, "cwd") or transcript.cwd
            transcript.branches.add(string(payload, "git", "branch"))
    return transcript


def _read_event(transcript: Transcript, event: Record) -> None:
    """Events mostly repeat the items, but they have exit codes that the model was not shown."""
    kind = event.get("type")
    if kind == "user_message":
        transcript.user(string(event, "message"))
    elif kind in ("agent_message", "task_complete"):
        transcript.agent(first_string(event, "message", "last_agent_message"))
    elif kind == "exec_command_end":
        transcript.later_result(string(event, "call_id"), Result(exit_code=integer(event, "exit_code")))
    elif at(event, "item", "type") == "UserMessage":
        transcript.user(text_of(at(event, "item", "content")))
