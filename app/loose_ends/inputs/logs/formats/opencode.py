"""OpenCode's export, the messages that its server returns, and what `opencode run --format json` prints."""

from collections.abc import Iterable

from loose_ends.inputs.logs.fields import Record, at, first_string, integer, objects, string
from loose_ends.inputs.logs.outcome import Result
from loose_ends.inputs.logs.transcript import Transcript

NAME = "opencode"


def recognises(record: Record) -> bool:
    if string(record, "part", "sessionID") or ("part" in record and "sessionID" in record):
        return True
    return any("parts" in message and string(message, "info", "role") for message in _messages(record))


def read(records: Iterable[Record]) -> Transcript:
    transcript = Transcript()
    for record in records:
        for message in _messages(record):
            transcript.cwd = string(message, "info", "path", "cwd") or transcript.cwd
            parts = objects(message, "parts") or objects([message.get("part")])
            transcript.run_id = transcript.run_id or string(next(iter(parts), None), "sessionID")
            if at(message, "info", "role") == "user":
                transcript.user(*map(_text, parts))
            elif at(message, "info", "summary") is not True:  # a summary is written to compact the session
                for part in parts:
                    _read_part(transcript, part)
    return transcript


def _messages(record: Record) -> list[Record]:
    return objects(record, "messages") or [record]


def _text(part: Record) -> str:
    return string(part, "text") if part.get("type") == "text" and not part.get("synthetic") else ""


def _read_part(transcript: Transcript, part: Record) -> None:
    transcript.agent(_text(part))
    if part.get("type") != "tool":
        return
    call_id, state = first_string(part, "callID", "id"), part.get("state")
    transcript.call(call_id, string(part, "tool"), at(state, "input"))
    if (status := at(state, "status")) in ("completed", "error"):
        output, exit_code = first_string(state, "output", "error"), integer(state, "metadata", "exit")
        transcript.result(call_id, Result(output, exit_code, False if status == "error" else None))
