"""The `events.jsonl` of GitHub Copilot's CLI, which its cloud agent and VS Code write too."""

from collections.abc import Iterable

from loose_ends.inputs.logs.fields import Record, at, first_string, integer, string
from loose_ends.inputs.logs.outcome import Result
from loose_ends.inputs.logs.transcript import Transcript

NAME = "copilot-cli"

_KINDS = ("session.start", "user.message", "assistant.message", "tool.execution_start")


def recognises(record: Record) -> bool:
    return record.get("type") in _KINDS and "data" in record


def read(records: Iterable[Record]) -> Transcript:
    transcript = Transcript()
    for record in records:
        data = record.get("data")
        caller = string(data, "parentToolCallId") or string(record, "agentId") or None
        with transcript.delegate(caller):
            _read_event(transcript, string(record, "type"), data)
    return transcript


def _read_event(transcript: Transcript, kind: str, data: object) -> None:
    if kind in ("session.start", "session.resume", "session.context_changed"):
        context = at(data, "context") or data
        transcript.run_id = transcript.run_id or string(data, "sessionId")
        transcript.cwd = string(context, "cwd") or transcript.cwd
        transcript.branches.add(string(context, "branch"))
    elif kind == "user.message":
        transcript.user(string(data, "content"))
    elif kind == "assistant.message":
        transcript.agent(string(data, "content"))
    elif kind in ("tool.execution_start", "tool.user_requested"):
        transcript.call(string(data, "toolCallId"), string(data, "toolName"), at(data, "arguments"))
    elif kind == "tool.execution_complete":
        output = (
            string(data, "result", "content")
            or string(data, "error", "message")
            or first_string(data, "result", "error")
        )
        exit_code = integer(data, "toolTelemetry", "metrics", "exit_code")
        transcript.result(
            string(data, "toolCallId"), Result(output, exit_code, False if at(data, "success") is False else None)
        )
