"""Pi's own record of a session, and what `pi --mode json` prints."""

from collections.abc import Iterable

from loose_ends.inputs.logs.fields import Record, at, integer, objects, string, text_of, texts
from loose_ends.inputs.logs.outcome import Result
from loose_ends.inputs.logs.transcript import Transcript

NAME = "pi"


def recognises(record: Record) -> bool:
    is_header = record.get("type") == "session" and {"id", "cwd"} <= record.keys()
    return is_header or any(block.get("type") == "toolCall" for block in objects(record, "message", "content"))


def read(records: Iterable[Record]) -> Transcript:
    """A session is a tree. What was run on a branch that was left has still run, so all entries count."""
    transcript = Transcript()
    for record in records:
        if record.get("type") == "session":
            transcript.run_id = transcript.run_id or string(record, "id")
            transcript.cwd = string(record, "cwd") or transcript.cwd
        elif record.get("type") in ("message", "message_end"):
            _read_message(transcript, record.get("message"))
    return transcript


def _read_message(transcript: Transcript, message: object) -> None:
    role, content = string(message, "role"), at(message, "content")
    if role == "user":
        transcript.user(*texts(content))
    elif role == "assistant":
        transcript.agent(text_of(content))
        for block in objects(content):
            if block.get("type") == "toolCall":
                transcript.call(string(block, "id"), string(block, "name"), block.get("arguments"))
    elif role == "toolResult":  # a command that exits with another code than 0 is an error
        transcript.result(string(message, "toolCallId"), Result(text_of(content), ok=not at(message, "isError")))
    elif role == "bashExecution":  # typed by the user, after a `!`
        transcript.call("", "bash", {"command": string(message, "command")})
        transcript.result("", Result(string(message, "output"), integer(message, "exitCode")))
