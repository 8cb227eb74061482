"""Counts what looks like a tool call in a log, and did not become a step.

Formats change without notice, and a reader passes over what it does not know. This looks at the same records by their
shape alone, so that a change of format is reported, and is not taken for a quiet run.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from loose_ends.core.agent_log import Step
from loose_ends.core.frozen import frozen
from loose_ends.inputs.logs.fields import Record, at, clean, decoded, first_string
from loose_ends.inputs.logs.tools import command_of, is_shell, plain_name

_NAMES = ("name", "tool", "toolName", "tool_name", "function_name", "toolId")
_ARGUMENTS = ("arguments", "args", "input", "tool_input", "toolArgs", "rawInput", "parameters", "params")
_IDS = ("id", "call_id", "callId", "callID", "tool_id", "toolCallId", "tool_call_id", "tool_use_id")
_KINDS = ("type", "kind", "role", "event")
_CALL_KIND = re.compile(r"(?:tool|function)[_.-]?(?:call|use)\Z", re.IGNORECASE)
_COMMAND_KIND = re.compile(r"(?!.*hook).*(?:exec|shell|bash|terminal|tool|call|run)", re.IGNORECASE)
_RESULT_KIND = re.compile(r"(?:tool|call)[_.-]?(?:result|output)\Z|\Atool\Z", re.IGNORECASE)
_TELLING = frozenset({*_ARGUMENTS, "command", "cmd"})
# What a tool gave back, and what tools and hooks there are, is other people's JSON and may have any shape.
# fmt: off
_DATA = frozenset({
    "result", "toolUseResult", "tool_use_result", "toolCallResult", "functionResponse", "structuredContent", "details",
    "structured_output", "observation", "tools", "functions", "tool_definitions", "dynamic_tools", "attachment",
    "config", "metadata", "toolTelemetry",
})
# fmt: on


@frozen
class _Call:
    ids: frozenset[str]
    tool: str
    command: str | None


@dataclass(slots=True)
class Lookout:
    repeats: Collection[str] = ()  # keys under which this format repeats calls, or lists some that never ran
    _seen: set[_Call] = field(default_factory=set)

    def watching(self, records: Iterable[Record]) -> Iterator[Record]:
        for record in records:
            self._search(record, None)
            yield record

    def skipped(self, steps: Sequence[Step], accounted_for: Collection[str]) -> int:
        ids = {*accounted_for, *(step.call_id for step in steps)}
        commands = {step.command.strip() for step in steps if step.command is not None}
        tools = {plain_name(step.tool) for step in steps}
        missed = {
            call.ids or call
            for call in self._seen
            if call.ids.isdisjoint(ids) and (call.command not in commands if call.command else call.tool not in tools)
        }
        return len(missed) + sum(map(_lacks_command, steps))

    def _search(self, value: Record | list[object], holder: Record | None) -> None:
        if isinstance(value, list):
            for item in value:
                if isinstance(item, dict | list):
                    self._search(item, None)
        elif not _TELLING.isdisjoint(value) and (call := _as_call(value, holder)):
            self._seen.add(call)
        elif not _RESULT_KIND.search(first_string(value, *_KINDS)):
            for key, inner in value.items():
                if isinstance(inner, dict | list) and key not in _DATA and key not in self.repeats:
                    self._search(inner, value)


def _as_call(value: Record, holder: Record | None) -> _Call | None:
    tool, kind = first_string(value, *_NAMES), first_string(value, *_KINDS)
    arguments = decoded(next((value[key] for key in _ARGUMENTS if key in value), None))
    is_schema = isinstance(at(arguments, "properties"), dict) and at(arguments, "type") == "object"
    if _CALL_KIND.search(kind) or (tool and isinstance(arguments, dict) and not is_schema):
        command = command_of(tool, arguments)
    elif not (_COMMAND_KIND.match(kind or tool) and (command := command_of("shell", value))):
        return None
    ids = {str(found) for each in (value, holder) for key in _IDS if isinstance(found := at(each, key), str | int)}
    return _Call(frozenset(ids), plain_name(tool), command and clean(command).strip())


def _lacks_command(step: Step) -> bool:
    """A call of the shell that was given some text, in which no command was found."""
    if step.command is not None or step.ok is False or "__" in step.tool or not is_shell(step.tool):
        return False
    arguments = decoded(step.arguments)
    return isinstance(arguments, dict) and any(isinstance(it, str | list | dict) and it for it in arguments.values())
