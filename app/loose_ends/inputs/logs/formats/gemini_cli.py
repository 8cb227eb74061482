"""Gemini CLI's own record of a session: one object, or lines that each add or revise a message."""

import re
from collections.abc import Iterable

from loose_ends.inputs.logs.fields import Record, at, first_string, objects, string, text_of, texts
from loose_ends.inputs.logs.outcome import Result
from loose_ends.inputs.logs.transcript import Transcript

NAME = "gemini-cli"

_ENDED = re.compile(r"^Process Group PGID: .*(?:\n</\w+>)?\s*\Z", re.MULTILINE)
_NOT_ZERO = re.compile(r"^(?:Exit Code|Signal|Error): ", re.MULTILINE)


def recognises(record: Record) -> bool:
    return {"sessionId", "projectHash"} <= record.keys() or any(it.get("type") == "gemini" for it in _messages(record))


def read(records: Iterable[Record]) -> Transcript:
    """Rewinding or compressing a chat drops messages, but what they ran has still run, so all are kept."""
    transcript = Transcript()
    latest: dict[object, Record] = {}
    for record in records:
        transcript.run_id = transcript.run_id or string(record, "sessionId")
        for message in _messages(record):
            key = string(message, "id") or len(latest)
            latest[key] = {**latest.get(key, {}), **message}
    for message in latest.values():
        if message.get("type") == "user":
            transcript.user(*(text for text in texts(message.get("content")) if not _is_own_command(text)))
        elif message.get("type") == "gemini":
            transcript.agent(text_of(message.get("content")))
            for call in objects(message, "toolCalls"):
                transcript.call(string(call, "id"), string(call, "name"), call.get("args"))
                if call.get("result") or call.get("status") in ("error", "cancelled"):
                    transcript.result(string(call, "id"), _result(call))
    return transcript


def _messages(record: Record) -> list[Record]:
    return objects(record, "messages") or objects(record, "$set", "messages") or [record]


def _is_own_command(text: str) -> bool:
    return bool(re.match(r"/[\w:-]+(?:\s|$)|<state_snapshot>", text))


def _result(call: Record) -> Result:
    responses = [at(part, "functionResponse", "response") for part in objects(call, "result")]
    output = text_of([first_string(response, "output", "error") for response in responses])
    if call.get("status") in ("error", "cancelled"):
        return Result(output, ok=False)
    # Newer versions leave the exit code out when it is 0.
    ending = output[-400:]
    return Result(output, 0 if _ENDED.search(ending) and not _NOT_ZERO.search(ending) else None)
