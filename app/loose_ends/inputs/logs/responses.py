"""The items of OpenAI's Responses API, as Codex and other agents record them."""

import json
import re
from dataclasses import dataclass, field, replace

from loose_ends.core.agent_log import Step
from loose_ends.inputs.logs.edits import edits_of
from loose_ends.inputs.logs.fields import Record, as_text, at, decoded, first_string, string, text_of, texts
from loose_ends.inputs.logs.outcome import Result
from loose_ends.inputs.logs.transcript import Transcript, step_of

_HEADER = re.compile(
    r"(?:Command: .{0,20000}?\n)?(?:Chunk ID: \w+\n)?Wall time: [^\n]*\n"
    r"(?:Process exited with code (?P<code>-?\d{1,10})\n|Process running with session ID (?P<session>\d+)\n)"
    r"(?:Original token count: \d+\n)?Output:\n?",
    re.DOTALL,
)
_NEVER_RAN = re.compile(
    r"Script failed|(?:exec_command|exec|execution) (?:failed|error)|failed (?:to parse function|in sandbox)"
    r"|[\w ]{0,30}(?:rejected|aborted) by user|approval policy is|apply_patch verification failed"
)
_JS_LITERAL = re.compile(
    r"""(?P<command>(?:\b(?:cmd|command)|"cmd"|'cmd')\s*:\s*)?"""
    r"""(?:"((?:[^"\\\n]|\\.)*+)"?|'((?:[^'\\\n]|\\.)*+)'?|`((?:[^`\\]|\\.)*+)`?)""",
    re.DOTALL,
)


@dataclass(slots=True)
class ItemReader:
    transcript: Transcript
    _started_by: dict[str, str] = field(default_factory=dict)  # a terminal session's number -> the call that opened it
    _polled_by: dict[str, str] = field(default_factory=dict)  # a write_stdin call -> that session's number

    def read(self, item: Record) -> None:
        kind, call_id = string(item, "type"), first_string(item, "call_id", "id")
        if kind.endswith("_call"):
            self._call(call_id, string(item, "name") or kind.removesuffix("_call"), item)
        elif kind.endswith("_output"):
            self._output(call_id, item.get("output"))
        elif item.get("role") == "user":
            self.transcript.user(*texts(item.get("content")))
        elif item.get("role") == "assistant":
            self.transcript.agent(text_of(item.get("content")))

    def _call(self, call_id: str, tool: str, item: Record) -> None:
        arguments = decoded(item.get("arguments") or item.get("input") or item.get("action"))
        if tool == "exec" and isinstance(arguments, str):
            self.transcript.add(_script_step(call_id, arguments))
            return
        self.transcript.add(step_of(call_id, tool, arguments))
        if tool == "write_stdin":
            self._polled_by[call_id] = str(at(arguments, "session_id"))

    def _output(self, call_id: str, output: object) -> None:
        text = text_of(output) or string(output, "content") or (as_text(output) if isinstance(output, dict) else "")
        result = Result(text, ok=False if _NEVER_RAN.match(text) else None)
        if header := _HEADER.match(text):
            result = Result(text[header.end() :], int(header["code"]) if header["code"] else None)
            if header["session"]:
                self._started_by.setdefault(header["session"], call_id)
        self.transcript.result(call_id, result)
        if opener := self._started_by.get(self._polled_by.get(call_id, "")):
            self.transcript.later_result(opener, result)


def _script_step(call_id: str, script: str) -> Step:
    """Codex's `exec` tool takes JavaScript. Commands and patches that it spells out are read; none is run."""
    literals = [
        (bool(match["command"]), _unescaped(match[2] or match[3] or match[4] or ""))
        for match in _JS_LITERAL.finditer(script)
    ]
    commands = [text for is_command, text in literals if is_command and "tools." in script]
    edits = tuple(edit for _, text in literals for edit in edits_of("apply_patch", text))
    step = Step(0, "exec", arguments=script, edits=edits, call_id=call_id or None)
    return replace(step, command="\n".join(commands), arguments="") if commands else step


def _unescaped(literal: str) -> str:
    """JavaScript's escapes are JSON's, and a few more that stand for the character itself."""

    def escape(match: re.Match[str]) -> str:
        return str(json.loads(f'"{match[0]}"')) if match[1] else match[2]

    return re.sub(r"\\(?:((?:u[0-9a-fA-F]{4}\\)?u[0-9a-fA-F]{4}|[bfnrt])|(.))", escape, literal, flags=re.DOTALL)
