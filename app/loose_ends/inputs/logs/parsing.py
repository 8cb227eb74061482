"""Recognises a log by its content and hands it to that format's reader."""

from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from loose_ends.core.agent_log import AgentLog
from loose_ends.core.errors import InputError
from loose_ends.inputs.logs.fields import Record, objects
from loose_ends.inputs.logs.formats import FORMATS
from loose_ends.inputs.logs.lines import read_lines
from loose_ends.inputs.logs.records import Records
from loose_ends.inputs.logs.transcript import Transcript


def read_log(path: Path) -> AgentLog:
    try:
        with path.open("rb") as stream:
            return parse_log(stream, str(path))
    except OSError as error:
        raise InputError(f"Cannot read the log {path}: {error.strerror or error}.") from error


def parse_log(stream: BinaryIO, name: str, source: str = "file") -> AgentLog:
    try:
        records = Records(read_lines(stream))
        if found := _read_records(records):
            format, transcript = found
            transcript.partial |= records.lost
            return transcript.finish(name=name, format=format, source=source)
        raise InputError("it is empty, or in no format of agent log that we know")
    except RecursionError as error:
        raise InputError(f"Cannot read the log {name}: its JSON is nested too deeply.") from error
    except InputError as error:
        raise InputError(f"Cannot read the log {name}: {error}.") from error


def log_from_messages(messages: Sequence[object], name: str) -> AgentLog:
    """A log from chat messages that are already parsed."""
    if found := _read_records(objects(list(messages))):
        format, transcript = found
        return transcript.finish(name=name, format=format, source="file")
    raise InputError(f"Cannot read the log {name}: it holds no chat messages.")


def _read_records(records: Iterable[Record]) -> tuple[str, Transcript] | None:
    remaining = iter(records)
    for record in remaining:
        for format in FORMATS:
            if format.recognises(record):
                return format.NAME, format.read(chain([record], remaining))
    return None
