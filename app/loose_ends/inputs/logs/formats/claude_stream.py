"""Claude Code's `stream-json` output, its Action's execution file, and other agents' runs saved in that shape."""

from collections.abc import Iterable

from loose_ends.inputs.logs.blocks import read_blocks, read_claude_blocks
from loose_ends.inputs.logs.fields import Record, at, string
from loose_ends.inputs.logs.transcript import Transcript

NAME = "claude-code-stream"


def recognises(record: Record) -> bool:
    if record.get("type") in ("user", "assistant"):
        return at(record, "message", "content") is not None
    return record.get("type") in ("system", "result") and "session_id" in record


def read(records: Iterable[Record]) -> Transcript:
    transcript = Transcript()
    has_messages = False
    for record in records:
        kind = string(record, "type")
        transcript.run_id = transcript.run_id or string(record, "session_id")
        transcript.cwd = string(record, "cwd") or transcript.cwd
        if kind == "result":
            transcript.agent(string(record, "result"))
        elif kind in ("user", "assistant") and not record.get("isSynthetic"):
            has_messages = True
            # Only Claude Code itself, which names its session, marks every failed command as an error.
            read_message = read_claude_blocks if transcript.run_id else read_blocks
            with transcript.delegate(string(record, "parent_tool_use_id") or None):
                read_message(transcript, kind, at(record, "message", "content"))
    transcript.partial = not has_messages  # `--output-format json` prints the result alone
    return transcript
