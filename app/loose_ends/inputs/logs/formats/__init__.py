"""The table of log formats. The first that recognises a record reads the log from that record on."""

from collections.abc import Iterator
from typing import Protocol

from loose_ends.inputs.logs.fields import Record
from loose_ends.inputs.logs.formats import claude_session, openai_messages
from loose_ends.inputs.logs.transcript import Transcript


class Format(Protocol):
    NAME: str

    def recognises(self, record: Record) -> bool: ...

    def read(self, records: Iterator[Record]) -> Transcript: ...


FORMATS: tuple[Format, ...] = (
    claude_session,
    openai_messages,
)
