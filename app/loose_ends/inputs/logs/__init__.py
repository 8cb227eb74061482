"""Reads agents' logs. To add a format, write a module in `formats/` and list it in the table there."""

from loose_ends.inputs.logs.joining import join_logs
from loose_ends.inputs.logs.parsing import log_from_messages, parse_log, read_log
from loose_ends.inputs.logs.stored import dump_log

__all__ = ["dump_log", "join_logs", "log_from_messages", "parse_log", "read_log"]
