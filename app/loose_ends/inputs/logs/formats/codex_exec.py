"""What `codex exec --json` prints."""

from collections.abc import Iterable

from loose_ends.core.agent_log import Edit, Step
from loose_ends.inputs.logs.fields import Record, as_text, at, first_string, integer, objects, string, text_of
from loose_ends.inputs.logs.outcome import Result
from loose_ends.inputs.logs.transcript import Transcript

NAME = "codex-exec"

_OTHER_CALLS = ("mcp_tool_call", "web_search", "collab_tool_call")


def recognises(record: Record) -> bool:
    return record.get("type") in ("thread.started", "item.started", "item.completed")


def read(records: Iterable[Record]) -> Transcript:
    transcript = Transcript()
    for record in records:
        transcript.run_id = transcript.run_id or first_string(record, "thread_id", "session_id")
        if isinstance(item := record.get("item"), dict):
            _read_item(transcript, item, completed=record.get("type") == "item.completed")
    return transcript


def _read_item(transcript: Transcript, item: Record, completed: bool) -> None:
    kind, call_id = first_string(item, "type", "item_type"), string(item, "id")
    if kind in ("agent_message", "assistant_message"):
        transcript.agent(string(item, "text"))
        return
    if kind == "command_execution":
        transcript.call(call_id, kind, item)
    elif kind == "file_change":
        changes = objects(item, "changes")
        edits = tuple(Edit(string(change, "path"), deleted=change.get("kind") == "delete") for change in changes)
        transcript.add(
            Step(0, kind, arguments="\n".join(sorted(edit.path for edit in edits)), edits=edits, call_id=call_id)
        )
    elif kind in _OTHER_CALLS:
        arguments = item.get("arguments") or first_string(item, "query", "prompt")
        transcript.add(Step(0, string(item, "tool") or kind, arguments=as_text(arguments), call_id=call_id))
    else:
        return
    if completed:
        output = string(item, "aggregated_output") or text_of(at(item, "result", "content"))
        failed = item.get("status") in ("failed", "declined")
        transcript.result(call_id, Result(output, integer(item, "exit_code"), ok=False if failed else None))
