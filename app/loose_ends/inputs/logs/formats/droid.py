"""Factory's Droid: its own record of a session, and what `droid exec --output-format stream-json` prints."""

from collections.abc import Iterable

from loose_ends.inputs.logs.blocks import read_blocks
from loose_ends.inputs.logs.fields import Record, as_text, at, first_string, string
from loose_ends.inputs.logs.outcome import Result
from loose_ends.inputs.logs.transcript import Transcript

NAME = "droid"


def recognises(record: Record) -> bool:
    kind = record.get("type")
    return (kind == "session_start" and "id" in record) or (kind == "tool_call" and "toolName" in record)


def read(records: Iterable[Record]) -> Transcript:
    transcript = Transcript()
    for record in records:
        kind = record.get("type")
        if kind in ("session_start", "system"):
            transcript.run_id = transcript.run_id or first_string(record, "session_id", "id")
            transcript.cwd = string(record, "cwd") or transcript.cwd
        elif kind == "message":
            message = record.get("message") or record
            read_blocks(transcript, string(message, "role"), at(message, "content") or string(message, "text"))
        elif kind == "tool_call" and "parameters" in record:
            transcript.call(string(record, "id"), string(record, "toolName"), record["parameters"])
        elif kind == "tool_result":
            output = as_text(record.get("value")) or string(record, "error", "message")
            transcript.result(string(record, "id"), Result(output, ok=False if record.get("isError") else None))
        elif kind == "completion":
            transcript.agent(string(record, "finalText"))
    return transcript
