"""OpenAI's chat messages or Responses items: a list, one a line, or under `messages`."""

from collections.abc import Iterable

from loose_ends.inputs.logs.chat import messages_in, read_message
from loose_ends.inputs.logs.fields import Record
from loose_ends.inputs.logs.responses import ItemReader
from loose_ends.inputs.logs.transcript import Transcript

NAME = "openai-messages"


def recognises(record: Record) -> bool:
    return any(
        message.get("role") in ("user", "assistant") and ("content" in message or "tool_calls" in message)
        for message in messages_in(record)
    )


def read(records: Iterable[Record]) -> Transcript:
    transcript = Transcript()
    items = ItemReader(transcript)
    for record in records:
        for message in messages_in(record):
            if "role" in message:
                read_message(transcript, message)
            elif "call_id" in message:
                items.read(message)
    return transcript
