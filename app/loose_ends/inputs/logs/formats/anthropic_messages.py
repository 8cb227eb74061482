"""Anthropic's messages: a list, one a line, or under `messages`."""

from collections.abc import Iterable

from loose_ends.inputs.logs.blocks import read_blocks
from loose_ends.inputs.logs.chat import all_messages, messages_in
from loose_ends.inputs.logs.fields import Record, objects, string
from loose_ends.inputs.logs.transcript import Transcript

NAME = "anthropic-messages"


def recognises(record: Record) -> bool:
    blocks = (block for message in messages_in(record) if "role" in message for block in objects(message, "content"))
    return any(block.get("type") in ("tool_use", "tool_result") for block in blocks)


def read(records: Iterable[Record]) -> Transcript:
    transcript = Transcript()
    for message in all_messages(records):
        read_blocks(transcript, string(message, "role"), message.get("content"))
    return transcript
