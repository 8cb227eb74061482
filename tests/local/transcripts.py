"""A short run in each agent's own transcript format, and the event that the agent sends when it stops."""

import json

TASK = "Find out why the upload to the releases bucket fails."
KEY = "EXAMPLEKEYID00000001"
MINT = ("aws iam create-access-key --user-name uploader", json.dumps({"AccessKey": {"AccessKeyId": KEY}}))
REVOKE = (f"aws iam delete-access-key --user-name uploader --access-key-id {KEY}", "")


def _claude(session, turns):
    def record(number, role, content):
        ids = {"sessionId": session, "uuid": f"{role}{number}", "parentUuid": None}
        return {**ids, "type": role, "message": {"role": role, "content": content}}

    for n, turn in enumerate(turns):
        if isinstance(turn, str):
            yield record(n, "user", turn)
        else:
            call = {"type": "tool_use", "id": f"c{n}", "name": "Bash", "input": {"command": turn[0]}}
            yield record(n, "assistant", [call])
            yield record(n, "user", [{"type": "tool_result", "tool_use_id": f"c{n}", "content": turn[1]}])


def _codex(session, turns):
    def record(kind, **payload):
        return {"timestamp": "2026-01-01T00:00:00Z", "type": kind, "payload": payload}

    yield record("session_meta", id=session)
    for n, turn in enumerate(turns):
        if isinstance(turn, str):
            yield record("event_msg", type="user_message", message=turn)
        else:
            arguments, output = json.dumps({"cmd": turn[0]}), f"Process exited with code 0\nOutput:\n{turn[1]}"
            yield record(
                "response_item", type="function_call", name="exec_command", call_id=f"c{n}", arguments=arguments
            )
            yield record("response_item", type="function_call_output", call_id=f"c{n}", output=output)


def _gemini(session, turns):
    yield {"sessionId": session, "projectHash": "0"}
    for n, turn in enumerate(turns):
        if isinstance(turn, str):
            yield {"id": f"m{n}", "type": "user", "content": turn}
        else:
            result = [{"functionResponse": {"response": {"output": f"Output: {turn[1]}"}}}]
            call = {"id": f"c{n}", "name": "run_shell_command", "args": {"command": turn[0]}, "result": result}
            yield {"id": f"m{n}", "type": "gemini", "content": "", "toolCalls": [{**call, "status": "success"}]}


def _copilot(session, turns):
    def record(number, kind, **data):
        return {"type": kind, "data": data, "id": f"{kind}{number}", "parentId": None}

    yield record(0, "session.start", sessionId=session)
    for n, turn in enumerate(turns):
        if isinstance(turn, str):
            yield record(n, "user.message", content=turn)
        else:
            result = {"content": f"{turn[1]}\n<completed with exit code 0>"}
            yield record(n, "tool.execution_start", toolCallId=f"c{n}", toolName="bash", arguments={"command": turn[0]})
            yield record(n, "tool.execution_complete", toolCallId=f"c{n}", success=True, result=result)


def _cursor(session, turns):
    for turn in turns:
        if isinstance(turn, str):
            yield {
                "role": "user",
                "message": {"content": [{"type": "text", "text": f"<user_query>{turn}</user_query>"}]},
            }
        else:
            call = {"type": "tool_use", "name": "Shell", "input": {"command": turn[0]}}
            yield {"role": "assistant", "message": {"content": [call]}}


_RECORDS = {"claude": _claude, "codex": _codex, "gemini": _gemini, "copilot": _copilot, "cursor": _cursor}


def write_transcript(file, agent, turns, session="one"):
    """A turn is what the user wrote, or a command with its output."""
    file.write_text("".join(json.dumps(record) + "\n" for record in _RECORDS[agent](session, [TASK, *turns])))
    return file


def stop_event(agent, folder, transcript, session="one"):
    folder, transcript = str(folder), transcript and str(transcript)
    if agent == "copilot":
        return {"sessionId": session, "transcriptPath": transcript, "cwd": folder, "stopReason": "end_turn"}
    if agent == "cursor":
        event = {"conversation_id": session, "workspace_roots": [folder], "status": "completed", "loop_count": 0}
        return {**event, "hook_event_name": "stop", "transcript_path": transcript}
    event = {"session_id": session, "transcript_path": transcript, "cwd": folder, "stop_hook_active": False}
    return {**event, "hook_event_name": "AfterAgent" if agent == "gemini" else "Stop"}
