"""Claude Code's own record of a session, or of one of its sub-agents."""

from collections.abc import Iterator

from loose_ends.inputs.logs.blocks import read_prompt, read_reply
from loose_ends.inputs.logs.fields import Record, at, string
from loose_ends.inputs.logs.transcript import Transcript

NAME = "claude-code-session"


def recognises(record: Record) -> bool:
    keys = ("sessionId", "parentUuid")
    return record.get("type") in ("user", "assistant") and "message" in record and any(key in record for key in keys)


def read(records: Iterator[Record]) -> Transcript:
    transcript = Transcript()
    has_main_thread = False  # a sub-agent's own file has none, and there its prompt is the task
    for record in records:
        kind, content = record.get("type"), at(record, "message", "content")
        if kind not in ("user", "assistant"):
            continue
        has_main_thread |= not record.get("isSidechain")
        delegated = has_main_thread and bool(record.get("isSidechain"))
        transcript.run_id = transcript.run_id or string(record, "sessionId")
        transcript.cwd = string(record, "cwd") or transcript.cwd
        if kind == "assistant":
            read_reply(transcript, content, delegated=delegated)
        else:
            typed = not (delegated or record.get("isMeta") or record.get("isCompactSummary"))
            read_prompt(transcript, content, typed=typed, claude_code=True)
    return transcript
