"""Cursor's agent transcripts, which have no ids and never record a result."""

from collections.abc import Iterable

from loose_ends.inputs.logs.blocks import read_blocks
from loose_ends.inputs.logs.fields import Record, at, objects, string, text_of
from loose_ends.inputs.logs.records import without_repeats
from loose_ends.inputs.logs.transcript import Transcript

NAME = "cursor"


def recognises(record: Record) -> bool:
    return record.get("role") in ("user", "assistant") and at(record, "message", "content") is not None


def read(records: Iterable[Record]) -> Transcript:
    transcript = Transcript()
    for record in without_repeats(filter(recognises, records)):
        content = at(record, "message", "content")
        text = text_of(content)
        if record["role"] == "user":
            _, wrapped, query = text.partition("<user_query>")
            transcript.user(query.partition("</user_query>")[0] if wrapped else text)
        else:
            transcript.agent(text.removesuffix("[REDACTED]"))  # which stands for the model's reasoning
            read_blocks(transcript, "assistant", [block for block in objects(content) if not string(block, "text")])
    return transcript
