"""What Cursor's CLI prints with `--output-format stream-json`."""

from collections.abc import Iterable

from loose_ends.inputs.logs.blocks import read_blocks
from loose_ends.inputs.logs.fields import Record, at, integer, string, text_of
from loose_ends.inputs.logs.outcome import Result
from loose_ends.inputs.logs.transcript import Transcript

NAME = "cursor-stream"


def recognises(record: Record) -> bool:
    return record.get("type") == "tool_call" and isinstance(record.get("tool_call"), dict)


def read(records: Iterable[Record]) -> Transcript:
    transcript = Transcript()
    for record in records:
        transcript.run_id = transcript.run_id or string(record, "session_id")
        transcript.cwd = string(record, "cwd") or transcript.cwd
        if recognises(record):
            _read_call(transcript, string(record, "call_id").partition("\n")[0], record["tool_call"])
        else:
            read_blocks(transcript, string(record, "type"), at(record, "message", "content"))
    return transcript


def _read_call(transcript: Transcript, call_id: str, call: Record) -> None:
    """The tool's name is a key, such as `shellToolCall`, and so is the kind of result."""
    key = next((key for key in call if key.endswith("ToolCall")), "function")
    if arguments := at(call, key, "args") or at(call, key, "arguments"):
        transcript.call(call_id, string(call, key, "name") or key.removesuffix("ToolCall"), arguments)
    if isinstance(result := at(call, key, "result"), dict):
        details = result.get("success") or result.get("failure")
        output = text_of([string(details, name) for name in ("stdout", "stderr", "content")])
        transcript.result(call_id, Result(output, integer(details, "exitCode"), None if "success" in result else False))
