"""The files that options name, any one of which may be standard input."""

import sys
from pathlib import Path

from loose_ends.core.agent_log import AgentLog
from loose_ends.core.errors import InputError
from loose_ends.core.limits import MB
from loose_ends.inputs import logs

STANDARD_INPUT = "-"


def named_bytes(name: str, limit: int) -> bytes:
    """An endless input is refused as soon as a large one."""
    try:
        if name == STANDARD_INPUT:
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with Path(name).open("rb") as stream:
                data = stream.read(limit + 1)
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror}.") from error
    if len(data) > limit:
        shown = "standard input" if name == STANDARD_INPUT else name
        raise InputError(f"Cannot read {shown}: it is over the limit of {limit // MB} MB.")
    return data


def named_log(name: str) -> AgentLog:
    return logs.parse_log(sys.stdin.buffer, "standard input") if name == STANDARD_INPUT else logs.read_log(Path(name))
