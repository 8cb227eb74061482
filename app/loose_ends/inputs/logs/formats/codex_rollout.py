"""Codex's own record of a session."""

from collections.abc import Iterable
from urllib.parse import unquote

from loose_ends.core.agent_log import Edit, Step
from loose_ends.inputs.logs.edits import side_of
from loose_ends.inputs.logs.fields import Record, at, first_string, integer, string, text_of
from loose_ends.inputs.logs.outcome import Result
from loose_ends.inputs.logs.responses import ItemReader
from loose_ends.inputs.logs.transcript import Transcript

NAME = "codex-rollout"


def recognises(record: Record) -> bool:
    if "payload" in record:
        return record.get("type") in ("session_meta", "response_item", "event_msg")
    return record.get("record_type") == "state" or {"id", "timestamp", "instructions"} <= record.keys()


def read(records: Iterable[Record]) -> Transcript:
    transcript = Transcript()
    items = ItemReader(transcript)
    for record in records:
        kind, payload = record.get("type"), record.get("payload")
        if not isinstance(payload, dict):  # the first versions wrote a header and bare items
            kind, payload = "session_meta" if "instructions" in record else "response_item", record
        if kind == "response_item":
            items.read(payload)
        elif kind == "event_msg":
            _read_event(items, payload)
        elif kind in ("session_meta", "turn_context"):
            transcript.run_id = transcript.run_id or string(payload, "id")
            transcript.cwd = string(payload, "cwd") or transcript.cwd
            transcript.branches.add(string(payload, "git", "branch"))
    return transcript


def _read_event(items: ItemReader, event: Record) -> None:
    """Events mostly repeat the items. They add exit codes, and the calls that a script or the user made."""
    transcript, item = items.transcript, event.get("item")
    if event.get("type") == "item_completed" and isinstance(item, dict):
        event = {**item, "call_id": item.get("id")}
    kind, call_id = event.get("type"), string(event, "call_id")
    failed = False if event.get("status") in ("failed", "declined") else None
    if kind in ("user_message", "UserMessage"):
        transcript.user(string(event, "message") or text_of(event.get("content")))
    elif kind in ("agent_message", "AgentMessage", "task_complete"):
        transcript.agent(first_string(event, "message", "last_agent_message") or text_of(event.get("content")))
    elif kind in ("exec_command_end", "CommandExecution"):
        output = string(event, "aggregated_output") or text_of([string(event, "stdout"), string(event, "stderr")])
        cwd = string(event, "cwd")
        cwd = unquote(cwd.removeprefix("file://")) if cwd.startswith("file://") else cwd
        items.executed(call_id, event.get("command"), cwd, Result(output, integer(event, "exit_code"), failed))
    elif transcript.has(call_id):
        return
    elif kind in ("mcp_tool_call_end", "McpToolCall", "DynamicToolCall"):
        call = event.get("invocation") or event
        server = string(call, "server")
        transcript.call(call_id, (f"mcp__{server}__" if server else "") + string(call, "tool"), at(call, "arguments"))
        content = at(event, "result", "content") or at(event, "result", "Ok", "content")
        transcript.result(call_id, Result(text_of(content), ok=failed))
    elif kind == "FileChange" and isinstance(changes := event.get("changes"), dict):
        edits = tuple(_edit(path, change) for path, change in changes.items())
        transcript.add(Step(0, "apply_patch", arguments="\n".join(changes), edits=edits, call_id=call_id))
        transcript.result(call_id, Result(ok=failed))


def _edit(path: str, change: object) -> Edit:
    if at(change, "type") == "delete":
        return Edit(path, deleted=True)
    diff = string(change, "unified_diff")
    return Edit(path, side_of(diff, "-"), side_of(diff, "+") or string(change, "content"))
