"""Claude Code's own record of a session, or of one of its sub-agents."""

from collections.abc import Iterable

from loose_ends.inputs.logs.blocks import read_claude_blocks
from loose_ends.inputs.logs.fields import Record, at, string
from loose_ends.inputs.logs.transcript import Transcript

NAME = "claude-code-session"

# A session that was opened and never used has only the last few.
_KINDS = ("user", "assistant", "progress", "attachment", "permission-mode", "queue-operation")


def recognises(record: Record) -> bool:
    return record.get("type") in _KINDS and ("sessionId" in record or "parentUuid" in record)


def read(records: Iterable[Record]) -> Transcript:
    transcript = Transcript()
    has_main_thread = False  # a sub-agent's own file has none, and there its prompt is the task
    for record in records:
        if record.get("type") in ("user", "assistant"):
            has_main_thread |= not record.get("isSidechain")
            _note_surroundings(transcript, record, has_main_thread)
            with transcript.delegate("" if has_main_thread and record.get("isSidechain") else None):
                _read_message(transcript, record)
        elif at(record, "data", "type") == "agent_progress":
            with transcript.delegate(string(record, "parentToolUseID")):
                _read_message(transcript, at(record, "data", "message"))
        elif at(record, "attachment", "type") == "queued_command" and transcript.task:
            read_claude_blocks(transcript, "user", at(record, "attachment", "prompt"))
    return transcript


def _note_surroundings(transcript: Transcript, record: Record, has_main_thread: bool) -> None:
    run_id = string(record, "sessionId")
    if run_id and not has_main_thread:
        run_id += "/" + string(record, "agentId")
    transcript.run_id = transcript.run_id or run_id
    transcript.cwd = string(record, "cwd") or transcript.cwd
    transcript.branches.add(string(record, "gitBranch"))


def _read_message(transcript: Transcript, record: object) -> None:
    if at(record, "isCompactSummary"):
        transcript.partial |= transcript.task is None  # what it sums up is in another file
    elif not at(record, "isMeta"):
        read_claude_blocks(transcript, string(record, "type"), at(record, "message", "content"))
