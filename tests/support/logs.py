"""Small logs for tests."""

import io
import json

from loose_ends.inputs.logs import parse_log


def lines(records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def parse(content, name="run"):
    """A log from bytes, text, a list of records or one JSON object."""
    if not isinstance(content, str | bytes):
        content = lines(content) if isinstance(content, list) else json.dumps(content, indent=2)
    return parse_log(io.BytesIO(content.encode() if isinstance(content, str) else content), name)


def outcomes(log):
    return [(step.command, step.ok) for step in log.steps]


def claude_record(kind, content, **fields):
    message = {"role": kind, "content": content}
    return {"type": kind, "sessionId": "s1", "uuid": json.dumps(content), "cwd": "/shop", "message": message, **fields}


def claude_call(call_id, command, output="", is_error=False, **fields):
    call = {"type": "tool_use", "id": call_id, "name": "Bash", "input": {"command": command}}
    result = {"type": "tool_result", "tool_use_id": call_id, "content": output, "is_error": is_error}
    return [claude_record("assistant", [call], **fields), claude_record("user", [result], **fields)]


def claude_session(*commands, task="Tidy the café", **fields):
    calls = [record for command in commands for record in claude_call(f"call {command}", command, **fields)]
    return [claude_record("user", task, **fields), *calls]


def openai_call(call_id, command, output=""):
    function = {"name": "bash", "arguments": json.dumps({"command": command})}
    return [
        {"role": "assistant", "content": None, "tool_calls": [{"id": call_id, "function": function}]},
        {"role": "tool", "tool_call_id": call_id, "content": output},
    ]


def copilot_job(*commands):
    """A job log of Copilot's cloud agent, which cuts each command at 120 characters."""
    cut = (command if len(command) <= 120 else f"{command[:120]}…" for command in commands)
    text = [
        *(f"Setting up, part {number}" for number in range(30)),
        "[cca-engine] Job 1-2-a: action=fix repo=acme/shop branch=copilot/report",
        "[cca-engine] Problem statement (18 chars, source=job): ----",
        "Upload the report.",
        "[Engine SDK] Cloning acme/shop",
        "[cca-engine] turn=1 tool.execution_start: view — README.md",
        *(f"[cca-engine] turn=2 tool.execution_start: bash — {command}" for command in cut),
        "[cca-engine] turn=2 tool.execution_complete: bash success=true",
    ]
    return "".join(f"2026-06-01T10:00:00.1234567Z {line}\n" for line in text)
