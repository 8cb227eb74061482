"""OpenAI's chat messages, which several formats are made of."""

from collections.abc import Iterable

from loose_ends.inputs.logs.fields import Record, as_text, objects, string, text_of, texts
from loose_ends.inputs.logs.outcome import Result
from loose_ends.inputs.logs.records import without_repeats
from loose_ends.inputs.logs.tools import spells_out_calls
from loose_ends.inputs.logs.transcript import Transcript

_HOLDERS = ("messages", "trajectory", "history", "input")


def messages_in(record: Record) -> list[Record]:
    """The messages that a record holds, or else the record as one message."""
    held = (objects(record, key) for key in _HOLDERS)
    return next((found for found in held if any("role" in message for message in found)), [record])


def all_messages(records: Iterable[Record]) -> list[Record]:
    return [message for record in without_repeats(records) for message in messages_in(record)]


def read_message(transcript: Transcript, message: Record) -> None:
    role, content = message.get("role"), message.get("content")
    if role == "user" and not message.get("injected"):
        transcript.user(*texts(content))
    elif role == "assistant":
        transcript.agent(text_of(content))
        transcript.skipped += not message.get("tool_calls") and spells_out_calls(text_of(content))
        for call in objects(message, "tool_calls") or objects([message.get("function_call")]):
            function = call["function"] if isinstance(call.get("function"), dict) else call
            transcript.call(string(call, "id"), string(function, "name"), function.get("arguments"))
    elif role in ("tool", "function"):
        transcript.result(string(message, "tool_call_id"), Result(text_of(content) or _structured(content)))


def _structured(content: object) -> str:
    return as_text(content) if isinstance(content, dict) else ""
