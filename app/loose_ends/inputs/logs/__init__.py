"""Reads agents' logs. To add a format, write a module in `formats/` and list it in the table there."""

from importlib import import_module
from typing import TYPE_CHECKING

from loose_ends.inputs.logs.joining import join_logs

if TYPE_CHECKING:
    from loose_ends.inputs.logs.parsing import log_from_messages, parse_log, read_log
    from loose_ends.inputs.logs.stored import dump_log

__all__ = ["dump_log", "join_logs", "log_from_messages", "parse_log", "read_log"]


def __getattr__(name: str) -> object:
    """Most reviews have no log, so what reads one is imported on first use."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{'stored' if name == 'dump_log' else 'parsing'}"), name)
