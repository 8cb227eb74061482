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
class _Script:
    call_id: str
    text: str
    commands: list[str]  # those that it spells out, and that have no step of their own
    is_riddle: bool  # it runs commands that it computes, and no record has shown them


@dataclass(slots=True)
class ItemReader:
    transcript: Transcript
    _started_by: dict[str, str] = field(default_factory=dict)  # a terminal session's number -> the call that opened it
    _polled_by: dict[str, str] = field(default_factory=dict)  # a write_stdin call -> that session's number
    _running: _Script | None = None
    _spelled_by: dict[str, _Script] = field(default_factory=dict)  # a command -> the latest script that holds it
    _settled: set[str] = field(default_factory=set)  # calls whose command's own record has given their result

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

    def executed(self, item_id: str, command: object, cwd: str, result: Result) -> None:
        """Codex's record of a command that has ended: one that a call or a script asked for, or else a new one."""
        transcript = self.transcript
        if transcript.answered(item_id):
            transcript.later_result(item_id, replace(result, output=""))
            return
        line = str(command[-1] if isinstance(command, list) and command else command)
        script = None if transcript.has(item_id) else self._spelled_by.pop(line, None)
        if script and (len(script.commands) == 1 or script is not self._running):
            transcript.accounted_for.add(item_id)  # it keeps the place at which it was started
            if len(script.commands) == 1:
                self._settle(script.call_id, result)
            return
        if not transcript.has(item_id):
            self._take_from_script(line)
            transcript.call(item_id, "exec_command", {"command": command, "cwd": cwd})
        self._settle(item_id, result)

    def _take_from_script(self, line: str) -> None:
        if script := self._running:
            script.commands = [each for each in script.commands if each != line and "${" not in each]
            command = "\n".join(script.commands) or None
            self.transcript.revise(script.call_id, command=command, arguments="" if command else script.text)
            self.transcript.skipped -= script.is_riddle
            script.is_riddle = False

    def _settle(self, call_id: str, result: Result) -> None:
        self.transcript.result(call_id, result)
        self._settled.add(call_id)

    def _call(self, call_id: str, tool: str, item: Record) -> None:
        arguments = decoded(item.get("arguments") or item.get("input") or item.get("action"))
        if tool == "exec" and isinstance(arguments, str):
            step, commands = _script_step(call_id, arguments)
            self._running = _Script(call_id, arguments, commands, not commands and "exec_command(" in arguments)
            self._spelled_by |= dict.fromkeys(commands, self._running)
            self.transcript.skipped += self._running.is_riddle
            self.transcript.add(step)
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
        if self._running and self._running.call_id == call_id:
            self._running = None
        if call_id not in self._settled or result.exit_code is not None:
            self.transcript.result(call_id, result)
        if opener := self._started_by.get(self._polled_by.get(call_id, "")):
            self.transcript.later_result(opener, result)


def _script_step(call_id: str, script: str) -> tuple[Step, list[str]]:
    """Codex's `exec` tool takes JavaScript. Commands and patches that it spells out are read; none is run."""
    literals = [
        (bool(match["command"]), _unescaped(match[2] or match[3] or match[4] or ""))
        for match in _JS_LITERAL.finditer(script)
    ]
    commands = [text for is_command, text in literals if is_command and "tools." in script]
    edits = tuple(edit for _, text in literals for edit in edits_of("apply_patch", text))
    step = Step(0, "exec", arguments=script, edits=edits, call_id=call_id or None)
    return replace(step, command="\n".join(commands), arguments="") if commands else step, commands


def _unescaped(literal: str) -> str:
    """JavaScript's escapes are JSON's, and a few more that stand for the character itself."""

    def escape(match: re.Match[str]) -> str:
        return str(json.loads(f'"{match[0]}"')) if match[1] else match[2]

    return re.sub(r"\\(?:((?:u[0-9a-fA-F]{4}\\)?u[0-9a-fA-F]{4}|[bfnrt])|(.))", escape, literal, flags=re.DOTALL)
