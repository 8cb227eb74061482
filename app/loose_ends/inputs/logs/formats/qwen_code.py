"""Qwen Code's own record of a session: Claude Code's envelope around Gemini's `parts`."""

import re
from collections.abc import Iterable

from loose_ends.inputs.logs.fields import Record, at, first_string, objects, string, texts
from loose_ends.inputs.logs.outcome import Result
from loose_ends.inputs.logs.transcript import Transcript

NAME = "qwen-code"

_SHELL_REPORT = re.compile(r"Command: .*?\nDirectory: [^\n]*\nOutput: (.*)\nError: .*?\nExit Code: (\S+)\n", re.DOTALL)
_TYPED = (None, "mid_turn_user_message")  # other subtypes are notices and timers that speak in the user's role


def recognises(record: Record) -> bool:
    return "sessionId" in record and isinstance(at(record, "message", "parts"), list)


def read(records: Iterable[Record]) -> Transcript:
    transcript = Transcript()
    for record in filter(recognises, records):
        run_id = "/".join(filter(None, (string(record, "sessionId"), string(record, "agentId"))))
        transcript.run_id = transcript.run_id or run_id
        transcript.cwd = string(record, "cwd") or transcript.cwd
        transcript.branches.add(string(record, "gitBranch"))
        parts = objects(record, "message", "parts")
        if record.get("type") == "user" and record.get("subtype") in _TYPED:
            transcript.user(*texts(parts))
        elif record.get("type") == "assistant":
            transcript.agent("".join(texts(parts)))
        for part in parts:
            if call := part.get("functionCall"):
                transcript.call(string(call, "id"), string(call, "name"), at(call, "args"))
            elif answer := part.get("functionResponse"):
                transcript.result(string(answer, "id"), _result(at(answer, "response"), record))
    return transcript


def _result(response: object, record: Record) -> Result:
    text = first_string(response, "output", "error")
    failed = at(response, "error") or string(record, "toolCallResult", "status") in ("error", "cancelled")
    report = _SHELL_REPORT.match(text) if "\nExit Code: " in text else None
    if report is None:
        return Result(text, ok=False if failed else None)
    code = int(report[2]) if re.fullmatch(r"\d{1,10}", report[2]) else None
    return Result("" if report[1] == "(empty)" else report[1], code, False if failed else None)
