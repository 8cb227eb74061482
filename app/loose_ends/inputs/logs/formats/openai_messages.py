"""OpenAI's chat messages: a list, one a line, or under `messages`."""

from collections.abc import Iterator

from loose_ends.inputs.logs.fields import Record, as_text, objects, string, text_of, texts
from loose_ends.inputs.logs.outcome import Result
from loose_ends.inputs.logs.transcript import Transcript

NAME = "openai-messages"


def recognises(record: Record) -> bool:
    return any("role" in message and ("content" in message or "tool_calls" in message) for message in _messages(record))


def read(records: Iterator[Record]) -> Transcript:
    transcript = Transcript()
    for record in records:
        for message in _messages(record):
            _read_message(transcript, message)
    return transcript


def _messages(record: Record) -> list[Record]:
    return objects(record, "messages") or [record]


def _read_message(transcript: Transcript, message: Record) -> None:
    role, content = message.get("role"), message.get("content")
    if role == "user" and not message.get("injected"):
        transcript.user(*texts(content))
    elif role == "assistant":
        transcript.agent(text_of(content))
        for call in objects(message, "tool_calls"):
            function = call.get("function") if isinstance(call.get("function"), dict) else call
            transcript.call(string(call, "id"), string(function, "name"), (function or {}).get("arguments"))
    elif role == "tool":
        transcript.result(string(message, "tool_call_id"), Result(text_of(content) or as_text(content)))
