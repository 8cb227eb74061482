"""Our own form of a log, for uploads and the store: a header, then one step a line."""

import json
from collections.abc import Iterable
from dataclasses import asdict

from loose_ends.core.agent_log import AgentLog, Edit, Step
from loose_ends.core.errors import InputError
from loose_ends.inputs.logs.fields import Record, clean, integer, objects, string, texts

_MARK = "loose_ends_log"
_VERSION = 1


def dump_log(log: AgentLog) -> bytes:
    """What `parse_log` reads back as the same log, under the name and source that it is then given."""
    header = {
        _MARK: _VERSION,
        "format": log.format,
        "run_id": log.run_id,
        "branches": log.branches,
        "partial": log.partial,
        "skipped": log.skipped,
        "task": log.task,
        "final_message": log.final_message,
        "steps": len(log.steps),
    }
    records = [header, *map(asdict, log.steps)]
    return b"".join(json.dumps(record, ensure_ascii=False).encode() + b"\n" for record in records)


def recognises(record: Record) -> bool:
    return _MARK in record


def load_log(header: Record, records: Iterable[Record], name: str, source: str) -> AgentLog:
    if header[_MARK] != _VERSION:
        raise InputError("it was written by a newer version of Loose Ends")
    distinct = {integer(record, "index"): record for record in records if string(record, "tool")}
    steps = tuple(_step(index, record) for index, record in enumerate(distinct.values(), 1))
    return AgentLog(
        name=name,
        format=_text(header, "format") or "unknown",
        steps=steps,
        task=_optional(header, "task"),
        final_message=_optional(header, "final_message"),
        source=source,
        run_id=_optional(header, "run_id"),
        partial=header.get("partial") is True or header.get("steps") != len(steps),
        branches=tuple(map(clean, texts(header.get("branches")))),
        skipped=max(integer(header, "skipped") or 0, 0),
    )


def _step(index: int, record: Record) -> Step:
    edits = objects(record, "edits")
    return Step(
        index=index,
        tool=_text(record, "tool"),
        command=_optional(record, "command"),
        ok=record["ok"] if isinstance(record.get("ok"), bool) else None,
        exit_code=integer(record, "exit_code"),
        output=_text(record, "output"),
        arguments=_text(record, "arguments"),
        edits=tuple(Edit(_text(e, "path"), _text(e, "old"), _text(e, "new"), e.get("deleted") is True) for e in edits),
        said=_text(record, "said"),
        asked=_text(record, "asked"),
        cwd=_optional(record, "cwd"),
        call_id=_optional(record, "call_id"),
        background=record.get("background") is True,
        delegated=_optional(record, "delegated"),
    )


def _text(record: Record, key: str) -> str:
    return clean(string(record, key))


def _optional(record: Record, key: str) -> str | None:
    return _text(record, key) if isinstance(record.get(key), str) else None
