"""Recognises a log by its content and hands it to that format's reader.

Most reviews have no log, so the readers are imported when they are first needed.
"""

import glob
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, islice, takewhile
from pathlib import Path
from typing import BinaryIO

from loose_ends.core.agent_log import AgentLog
from loose_ends.core.errors import InputError
from loose_ends.inputs.logs import stored
from loose_ends.inputs.logs.fields import Record, objects
from loose_ends.inputs.logs.joining import with_delegates
from loose_ends.inputs.logs.lines import Lines
from loose_ends.inputs.logs.records import Records
from loose_ends.inputs.logs.skipped import Lookout

_LINES_TO_TELL = 20
_RECORDS_TO_TELL = 500  # several formats start alike, and differ only from the first tool call on
_JSON = re.compile(r"\s*(?:\{|\[\s*(?:[{\[\]\"]|$|[\d, ]+\]$)|(?:null|true|false|\d+)$)")
_LFS_POINTER = "version https://git-lfs.github.com/spec/"
_BESIDE = {
    "claude-code-session": "{stem}/subagents/**/agent-*.jsonl",
    "qwen-code": "../subagents/{stem}/agent-*.jsonl",
    "cursor": "subagents/*.jsonl",
    "atif": "{stem}.cont-*.json",
}


def read_log(path: Path) -> AgentLog:
    """With the runs that it delegated or went on in, where their files lie in the agent's usual place beside it."""
    log = _read_file(path)
    pattern = _BESIDE.get(log.format)
    beside = sorted(path.parent.glob(pattern.format(stem=glob.escape(path.stem)))) if pattern else []
    return with_delegates(log, [_read_file(file) for file in beside if file.is_file() and file.stat().st_size])


def parse_log(stream: BinaryIO, name: str, source: str = "file") -> AgentLog:
    try:
        return _parse(Lines(stream), name, source)
    except RecursionError as error:
        raise InputError(f"Cannot read the log {name}: its JSON is nested too deeply.") from error
    except InputError as error:
        raise InputError(f"Cannot read the log {name}: {error}.") from error


def log_from_messages(messages: Sequence[object], name: str) -> AgentLog:
    """A log from chat messages that are already parsed."""
    if log := _read_records(objects(list(messages)), name, "file"):
        return log
    raise InputError(f"Cannot read the log {name}: it holds no chat messages.")


def _read_file(path: Path) -> AgentLog:
    try:
        with path.open("rb") as stream:
            return parse_log(stream, str(path))
    except OSError as error:
        raise InputError(f"Cannot read the log {path}: {error.strerror or error}.") from error


def _parse(lines: Lines, name: str, source: str) -> AgentLog:
    from loose_ends.inputs.logs.formats import TEXT_FORMATS, Format, copilot_job, plain_text

    head = list(islice(filter(str.strip, lines), _LINES_TO_TELL))
    if not head:
        raise InputError("it is empty")
    if head[0].startswith(_LFS_POINTER):
        raise InputError("it is a Git LFS pointer, and the log itself is stored elsewhere")
    for format in TEXT_FORMATS:
        if any(map(format.recognises, takewhile(_is_prose, head))):
            return format.read(lines).finish(name=name, format=format.NAME, source=source)
    records = Records(lines)
    log = _read_records(records, name, source)
    # A terminal's transcript may print JSON of its own, and a JSON log may have a banner above it.
    mostly_prose = records.prose > records.count + records.broken
    if log and (log.steps or log.skipped or log.final_message or not mostly_prose):
        return replace(log, partial=log.partial or records.lost, skipped=log.skipped + records.lost_calls)
    if _is_prose(head[0]) or (mostly_prose and records.count):
        # A job's log shows whose it is only after its set-up.
        text: Format[str] = copilot_job if any(map(copilot_job.recognises, lines)) else plain_text
        return text.read(lines).finish(name=name, format=text.NAME, source=source)
    if records.broken:
        raise InputError("its JSON is damaged or cut off")
    raise InputError("it is JSON, but holds no messages or steps in a known format of agent log")


def _is_prose(line: str) -> bool:
    return not _JSON.match(line)


def _read_records(records: Iterable[Record], name: str, source: str) -> AgentLog | None:
    from loose_ends.inputs.logs.formats import JSON_FORMATS, REPEATS

    remaining = iter(records)
    while window := list(islice(remaining, _RECORDS_TO_TELL)):
        if stored.recognises(window[0]):
            return stored.load_log(window[0], chain(window[1:], remaining), name, source)
        for format in JSON_FORMATS:
            if any(map(format.recognises, window)):
                lookout = Lookout(REPEATS.get(format.NAME, ()))
                transcript = format.read(lookout.watching(chain(window, remaining)))
                log = transcript.finish(name=name, format=format.NAME, source=source)
                skipped = lookout.skipped(log.steps, transcript.accounted_for)
                return replace(log, partial=log.partial or skipped > 0, skipped=log.skipped + skipped)
    return None
