"""One run in each format: the agent fails to remove a key, lists the folder, writes a file and is done."""

import json

from tests.support.logs import claude_call, claude_record, openai_call

TASK, DONE = "Tidy the café", "Done."
PATCH = "*** Begin Patch\n*** Add File: a.py\n+x = 1\n*** End Patch"
WRITE = {"path": "a.py", "content": "x = 1"}


def text(words):
    return {"type": "text", "text": words}


def use(call_id, name, given):
    return {"type": "tool_use", "id": call_id, "name": name, "input": given}


def said(role, *content):
    return {"role": role, "content": list(content)}


def answer(call_id, content, **fields):
    return said("user", {"type": "tool_result", "tool_use_id": call_id, "content": content, **fields})


def claude_session():
    return [
        claude_record("user", TASK),
        *claude_call("1", "rm key", "Exit code 1", is_error=True),
        *claude_call("2", "ls", "key"),
        claude_record("assistant", [use("3", "Write", WRITE)]),
        claude_record("assistant", [text(DONE)]),
    ]


def anthropic_messages(shell="bash", passed="key\nExit code: 0"):
    return [
        said("user", text(TASK)),
        said("assistant", use("1", shell, {"command": "rm key"})),
        answer("1", "denied", is_error=True),
        said("assistant", use("2", shell, {"command": "ls"})),
        answer("2", passed),
        said("assistant", use("3", "write_file", WRITE), text(DONE)),
    ]


def claude_stream():
    messages = [{"type": it["role"], "message": it} for it in anthropic_messages("Bash", "key")]
    return [{"type": "system", "subtype": "init", "session_id": "s1"}, *messages, {"type": "result", "result": DONE}]


def rollout(*items):
    return [{"type": "response_item", "timestamp": str(time), "payload": item} for time, item in enumerate(items)]


def function_call(call_id, name, arguments, output):
    return [
        {"type": "function_call", "call_id": call_id, "name": name, "arguments": json.dumps(arguments)},
        {"type": "function_call_output", "call_id": call_id, "output": output},
    ]


def codex_rollout():
    exited = "Chunk ID: a1\nWall time: 0.1 seconds\nProcess exited with code 1\nOutput:\ndenied"
    return rollout(
        {"type": "message", **said("user", text("<environment_context>here</environment_context>"))},
        {"type": "message", **said("user", text(TASK))},
        *function_call("1", "exec_command", {"cmd": "rm key"}, exited),
        *function_call("2", "shell", {"command": ["ls"]}, '{"output": "key", "metadata": {"exit_code": 0}}'),
        {"type": "custom_tool_call", "call_id": "3", "name": "apply_patch", "input": PATCH},
        {"type": "message", **said("assistant", text(DONE))},
    )


def codex_exec():
    items = [
        {"id": "1", "type": "command_execution", "command": "rm key", "exit_code": 1},
        {"id": "2", "item_type": "command_execution", "command": "ls", "exit_code": 0},
        {"id": "3", "type": "file_change", "changes": [{"path": "a.py", "kind": "add"}]},
        {"id": "4", "type": "agent_message", "text": DONE},
    ]
    return [{"type": f"item.{stage}", "item": item} for item in items for stage in ("started", "completed")]


def copilot_cli():
    def call(call_id, name, arguments, output):
        yield "tool.execution_start", {"toolCallId": call_id, "toolName": name, "arguments": arguments}
        yield "tool.execution_complete", {"toolCallId": call_id, "success": True, "result": {"content": output}}

    events = [
        ("user.message", {"content": TASK}),
        *call("1", "bash", {"command": "rm key"}, "denied\n<shellId: 0 completed with exit code 1>"),
        *call("2", "bash", {"command": "ls"}, "key\n<exited with exit code 0>"),
        *call("3", "create", WRITE, "Created"),
        ("assistant.message", {"content": DONE}),
    ]
    return [{"type": kind, "data": data} for kind, data in events]


def gemini_cli():
    def call(call_id, name, arguments, output):
        result = [{"functionResponse": {"response": {"output": output}}}]
        return {"id": call_id, "name": name, "args": arguments, "status": "success", "result": result}

    calls = [
        call("1", "run_shell_command", {"command": "rm key"}, "Output: no\nExit Code: 1\nProcess Group PGID: 7"),
        call("2", "run_shell_command", {"command": "ls"}, "Output: key\nProcess Group PGID: 8"),
        call("3", "write_file", WRITE, "Wrote"),
    ]
    return [
        {"sessionId": "s1", "projectHash": "abc"},
        {
            "$set": {
                "messages": [{"id": "a", "type": "user", "content": [{"text": "<session_context></session_context>"}]}]
            }
        },
        {"id": "b", "type": "user", "content": TASK},
        {"id": "c", "type": "gemini", "content": ""},
        {"id": "c", "type": "gemini", "content": "", "toolCalls": calls},
        {"$rewindTo": "b"},
        {"id": "d", "type": "gemini", "content": DONE},
    ]


def gemini_stream():
    return [
        {"type": "init", "session_id": "s1"},
        {"type": "message", "role": "user", "content": TASK},
        {"type": "tool_use", "tool_id": "1", "tool_name": "run_shell_command", "parameters": {"command": "rm key"}},
        {"type": "tool_result", "tool_id": "1", "status": "error"},
        {"type": "tool_use", "tool_id": "2", "tool_name": "run_shell_command", "parameters": {"command": "ls"}},
        {"type": "tool_use", "tool_id": "3", "tool_name": "write_file", "parameters": WRITE},
        *({"type": "message", "role": "assistant", "content": piece, "timestamp": piece} for piece in ("Do", "ne.")),
    ]


def cursor():
    turns = [
        ("user", text(f"<timestamp>now</timestamp>\n<user_query>\n{TASK}\n</user_query>")),
        ("assistant", use(None, "Shell", {"command": "rm key"})),
        ("assistant", use(None, "Shell", {"command": "ls"})),
        ("assistant", use(None, "Write", {"path": "a.py", "contents": "x = 1"})),
        ("assistant", text(f"{DONE}\n\n[REDACTED]")),
    ]
    return [*({"role": role, "message": {"content": [block]}} for role, block in turns), {"type": "turn_ended"}]


def cursor_stream():
    calls = [
        {"shellToolCall": {"args": {"command": "rm key"}, "result": {"failure": {"exitCode": 1}}}},
        {"shellToolCall": {"args": {"command": "ls"}, "result": {"success": {"exitCode": 0, "stdout": "key"}}}},
        {"writeToolCall": {"args": {"path": "a.py", "fileText": "x = 1"}}},
    ]
    return [
        {"type": "user", "message": said("user", text(TASK))},
        *({"type": "tool_call", "call_id": str(number), "tool_call": call} for number, call in enumerate(calls)),
        {"type": "assistant", "message": said("assistant", text(DONE))},
    ]


def opencode():
    def part(call_id, tool, given, code):
        state = {"status": "completed", "input": given, "output": "", "metadata": {"exit": code}}
        return {"type": "tool", "tool": tool, "callID": call_id, "state": state}

    parts = [part("1", "bash", {"command": "rm key"}, 1), part("2", "bash", {"command": "ls"}, 0)]
    return [
        {"info": {"role": "user"}, "parts": [{**text("Read a file"), "synthetic": True}, text(TASK)]},
        {"info": {"role": "assistant"}, "parts": [*parts, part("3", "write", WRITE, None), text(DONE)]},
    ]


def openhands_v0():
    events = [
        {"source": "user", "action": "message", "args": {"content": TASK}},
        {"action": "run", "args": {"command": "rm key"}},
        {"observation": "run", "cause": 1, "extras": {"metadata": {"exit_code": 1}}},
        {"action": "run", "args": {"command": "ls"}},
        {"observation": "run", "cause": 3, "extras": {"exit_code": 0}},
        {"action": "write", "args": WRITE},
        {"action": "recall", "args": {}},
        {"action": "message", "args": {"content": DONE}},
    ]
    return [{"id": number, "source": "agent", **event} for number, event in enumerate(events)]


def openhands_sdk():
    def call(call_id, tool, action, code):
        yield {"kind": "ActionEvent", "tool_call_id": call_id, "tool_name": tool, "action": action}
        yield {"kind": "ObservationEvent", "tool_call_id": call_id, "observation": {"exit_code": code}}

    return [
        {"kind": "MessageEvent", "source": "user", "llm_message": said("user", text(TASK))},
        *call("1", "terminal", {"command": "rm key"}, 1),
        *call("2", "terminal", {"command": "ls"}, 0),
        *call("3", "file_editor", {"command": "create", "path": "a.py", "file_text": "x = 1"}, None),
        {"kind": "MessageEvent", "source": "agent", "llm_message": said("assistant", text(DONE))},
    ]


def atif():
    def turn(call_id, name, arguments, output):
        calls = [{"tool_call_id": call_id, "function_name": name, "arguments": arguments}]
        results = [{"source_call_id": call_id, "content": output}]
        return {"source": "agent", "tool_calls": calls, "observation": {"results": results}}

    steps = [
        {"source": "user", "message": TASK},
        turn("1", "bash_command", {"keystrokes": "rm key"}, "[exit code: 1]"),
        turn("2", "execute_bash", {"command": "ls"}, "[Command finished with exit code 0]"),
        turn("3", "write_file", WRITE, ""),
        {"source": "agent", "message": DONE},
    ]
    return [{"schema_version": "ATIF-v1.7", "steps": steps}]


def swe_agent():
    actions = ["rm key\n", "ls", "str_replace_editor create a.py --file_text 'x = 1'"]
    history = [{"role": "user", "content": "A demonstration", "is_demo": True}, {"role": "user", "content": TASK}]
    return [{"trajectory": [{"action": it, "observation": "", "thought": DONE} for it in actions], "history": history}]


def mini_swe_agent():
    def turn(command, code):
        yield {"role": "assistant", "content": f"{DONE}\n```bash\n{command}\n```"}
        yield {"role": "user", "content": f"<returncode>{code}</returncode>\n<output>\n</output>"}

    refused = {"role": "assistant", "content": "```bash\nid\n```\n```bash\npwd\n```"}
    patch = f"apply_patch <<'END'\n{PATCH}\nEND"
    return [{"role": "user", "content": TASK}, refused, *turn("rm key", 1), *turn("ls", 0), *turn(patch, 0)]


def cline():
    messages = [
        said("user", text(f'<user_input mode="act">{TASK}</user_input>')),
        said("assistant", use("1", "run_commands", {"commands": ["rm key"]})),
        answer("1", [{"query": "rm key", "result": "", "error": "denied", "success": False}]),
        said("assistant", use("2", "run_commands", {"commands": [{"command": "ls"}]})),
        answer("2", json.dumps({"query": "ls", "result": "key", "success": True})),
        said("assistant", use("3", "editor", {"path": "a.py", "new_text": "x = 1"}), text(DONE)),
    ]
    return [{"version": 1, "sessionId": "s1", "messages": messages}]


def older_cline():
    details = text("<environment_details>here</environment_details>")
    return [
        said("user", text(f"<task>\n{TASK}\n</task>"), details),
        said("assistant", text("<execute_command>\n<command>rm key</command>\n</execute_command>")),
        said("user", text("[execute_command for 'rm key'] Result:"), text("The user denied this operation."), details),
        said("assistant", text("<execute_command><command>ls</command></execute_command>")),
        said("user", text("[execute_command for 'ls'] Result:"), text("Command executed. Exit code: 0\nOutput:")),
        said("assistant", text(f"{DONE}<write_to_file><path>a.py</path><content>x = 1</content></write_to_file>")),
    ]


def openai_messages():
    write = {"id": "3", "function": {"name": "write_file", "arguments": json.dumps(WRITE)}}
    return [
        {"role": "user", "content": TASK},
        *openai_call("1", "rm key", '{"returncode": 1, "output": "denied"}'),
        *openai_call("2", "ls", '{"returncode": 0, "output_head": "k", "output_tail": "y"}'),
        {"role": "assistant", "content": DONE, "tool_calls": [write]},
    ]


def qwen_code():
    def record(kind, *parts):
        return {
            "uuid": json.dumps(parts),
            "parentUuid": None,
            "sessionId": "s1",
            "type": kind,
            "message": {"parts": list(parts)},
        }

    def shell(call_id, command, code):
        report = f"Command: {command}\nDirectory: (root)\nOutput: key\nError: (none)\nExit Code: {code}\nSignal: (none)"
        return [
            record(
                "assistant",
                {"functionCall": {"id": call_id, "name": "run_shell_command", "args": {"command": command}}},
            ),
            record("tool_result", {"functionResponse": {"id": call_id, "response": {"output": report}}}),
        ]

    return [
        record("user", {"text": TASK}),
        *shell("1", "rm key", 1),
        *shell("2", "ls", 0),
        record("assistant", {"functionCall": {"id": "3", "name": "write_file", "args": WRITE}}),
        record("assistant", {"text": "Hmm", "thought": True}, {"text": DONE}),
    ]


def entries(header, messages):
    return [header, *({"type": "message", "id": f"m{n}", "message": it} for n, it in enumerate(messages))]


def droid():
    messages = anthropic_messages("Execute", "key\n\n[Process exited with code 0]")
    return entries({"type": "session_start", "id": "s1", "cwd": "/shop"}, messages)


def droid_stream():
    def call(call_id, tool, given, value, failed=False):
        return [
            {"type": "tool_call", "id": call_id, "toolName": tool, "parameters": given},
            {"type": "tool_result", "id": call_id, "isError": failed, "value": value},
        ]

    return [
        {"type": "system", "subtype": "init", "session_id": "s1"},
        {"type": "message", "role": "user", "id": "m1", "text": TASK},
        *call("1", "Execute", {"command": "rm key"}, "Error: Command failed (exit code: 1)", failed=True),
        *call("2", "Execute", {"command": "ls"}, "key\n\n[Process exited with code 0]"),
        *call("3", "Create", WRITE, "ok"),
        {"type": "completion", "finalText": DONE},
    ]


def pi():
    def call(call_id, tool, given, output, failed=False):
        return [
            said("assistant", {"type": "toolCall", "id": call_id, "name": tool, "arguments": given}),
            {**said("toolResult", text(output)), "toolCallId": call_id, "toolName": tool, "isError": failed},
        ]

    messages = [
        said("user", text(TASK)),
        *call("1", "bash", {"command": "rm key"}, "Command exited with code 1", failed=True),
        *call("2", "bash", {"command": "ls"}, "key"),
        *call("3", "write", WRITE, "ok"),
        said("assistant", text(DONE)),
    ]
    return entries({"type": "session", "version": 3, "id": "s1", "cwd": "/shop"}, messages)


def completed(kind, item_id, **fields):
    item = {"type": kind, "id": item_id, **fields}
    return {"type": "event_msg", "timestamp": item_id, "payload": {"type": "item_completed", "item": item}}


def executed(item_id, command, code=0, output=""):
    fields = {"cwd": "file:///my%20shop", "aggregated_output": output, "exit_code": code}
    return completed(
        "CommandExecution", item_id, command=["zsh", "-lc", command] if " " in command else [command], **fields
    )


def codex_items():
    return [
        completed("UserMessage", "u", content=[text(TASK)]),
        completed("CommandExecution", "1", command=["rm", "key"], status="failed", exit_code=1),
        executed("2", "ls"),
        completed("FileChange", "3", changes={"a.py": {"type": "add", "content": "x = 1"}}),
        completed("AgentMessage", "a", content=[{"type": "Text", "text": DONE}]),
    ]


KNOWN, UNKNOWN = [False, True], [None, None]
# The records, the format's name, and the two commands' outcomes.
EXAMPLES = {
    build.__name__: (build(), name, outcomes)
    for build, name, outcomes in [
        (claude_session, "claude-code-session", KNOWN),
        (claude_stream, "claude-code-stream", KNOWN),
        (codex_rollout, "codex-rollout", KNOWN),
        (codex_items, "codex-rollout", KNOWN),
        (qwen_code, "qwen-code", KNOWN),
        (droid, "droid", KNOWN),
        (droid_stream, "droid", KNOWN),
        (pi, "pi", KNOWN),
        (codex_exec, "codex-exec", KNOWN),
        (copilot_cli, "copilot-cli", KNOWN),
        (gemini_cli, "gemini-cli", KNOWN),
        (gemini_stream, "gemini-cli-stream", [False, None]),
        (cursor, "cursor", UNKNOWN),
        (cursor_stream, "cursor-stream", KNOWN),
        (opencode, "opencode", KNOWN),
        (openhands_v0, "openhands", KNOWN),
        (openhands_sdk, "openhands", KNOWN),
        (atif, "atif", KNOWN),
        (swe_agent, "swe-agent", UNKNOWN),
        (mini_swe_agent, "mini-swe-agent", KNOWN),
        (cline, "cline", KNOWN),
        (older_cline, "cline", KNOWN),
        (anthropic_messages, "anthropic-messages", KNOWN),
        (openai_messages, "openai-messages", KNOWN),
    ]
}
