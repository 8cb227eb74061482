"""What Gemini CLI prints with `--output-format stream-json`."""

from collections.abc import Iterable
from itertools import groupby

from loose_ends.inputs.logs.fields import Record, string
from loose_ends.inputs.logs.outcome import Result
from loose_ends.inputs.logs.transcript import Transcript

NAME = "gemini-cli-stream"


def recognises(record: Record) -> bool:
    kind = record.get("type")
    return (kind == "init" and "session_id" in record) or (kind == "tool_use" and "tool_id" in record)


def read(records: Iterable[Record]) -> Transcript:
    transcript = Transcript()
    for role, group in groupby(records, lambda record: record.get("role")):
        if role == "assistant":  # a reply comes in pieces
            transcript.agent("".join(string(record, "content") for record in group))
        else:
            for record in group:
                _read_event(transcript, record)
    return transcript


def _read_event(transcript: Transcript, record: Record) -> None:
    kind, call_id = record.get("type"), string(record, "tool_id")
    transcript.run_id = transcript.run_id or string(record, "session_id")
    if record.get("role") == "user":
        transcript.user(string(record, "content"))
    elif kind == "tool_use":
        transcript.call(call_id, string(record, "tool_name"), record.get("parameters"))
    elif kind == "tool_result":
        output = string(record, "output") or string(record, "error", "message")
        transcript.result(call_id, Result(output, ok=False if record.get("status") == "error" else None))
