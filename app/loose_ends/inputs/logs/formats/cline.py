"""Cline's messages: its SDK's, and the older `api_conversation_history.json`, whose tools are XML in the text."""

import re
from collections.abc import Iterable

from loose_ends.inputs.logs.blocks import plain_result, read_blocks
from loose_ends.inputs.logs.chat import messages_in
from loose_ends.inputs.logs.fields import Record, decoded, first_string, objects, string, text_of, texts
from loose_ends.inputs.logs.outcome import Result
from loose_ends.inputs.logs.records import without_repeats
from loose_ends.inputs.logs.transcript import Transcript

NAME = "cline"

_XML_CALL = re.compile(
    r"<(execute_command|read_file|write_to_file|replace_in_file|apply_diff|search_files|list_files|browser_action"
    r"|list_code_definition_names|use_mcp_tool|access_mcp_resource|ask_followup_question|attempt_completion"
    r"|new_task|plan_mode_respond|web_fetch)>(.*?)(?:</\1>|\Z)",
    re.DOTALL,
)
_XML_ARGUMENT = re.compile(r"<(\w+)>(.*?)(?:</\1>|\Z)", re.DOTALL)
_XML_RESULT = re.compile(r"\[\w+\b.*?\] Result:\s*", re.DOTALL)
_USER_WORDS = re.compile(
    r"<(task|feedback|user_message|user_input|answer)(?: [^>]{0,200})?>(.*?)(?:</\1>|\Z)", re.DOTALL
)


def recognises(record: Record) -> bool:
    if "sessionId" in record and "messages" in record:
        return any("role" in message for message in objects(record, "messages"))
    text = text_of(record.get("content"))
    return record.get("role") == "user" and "<task>" in text and "<environment_details>" in text


def read(records: Iterable[Record]) -> Transcript:
    transcript = Transcript()
    for record in without_repeats(records):
        transcript.run_id = transcript.run_id or string(record, "sessionId")
        for message in messages_in(record):
            content = message.get("content")
            if message.get("role") == "assistant":
                _read_reply(transcript, text_of(content))
            elif message.get("role") == "user":
                _read_prompt(transcript, texts(content))
            read_blocks(transcript, "tool", content, _result)
    return transcript


def _read_reply(transcript: Transcript, text: str) -> None:
    transcript.agent(_XML_CALL.sub("", text))
    for tool, body in _XML_CALL.findall(text):
        transcript.call("", tool, {name: value.strip() for name, value in _XML_ARGUMENT.findall(body)})


def _read_prompt(transcript: Transcript, parts: list[str]) -> None:
    text = "\n".join(part for part in parts if not part.startswith("<environment_details>"))
    if header := _XML_RESULT.match(text):
        transcript.result("", _text_result(text[header.end() :]))
        # A command's output could hold the same tags, so only what Cline itself introduces counts as the user's.
        text = text[header.end() :] if text.startswith("The user ", header.end()) else ""
    if wrapped := [words for _, words in _USER_WORDS.findall(text)]:
        transcript.user(*wrapped)
    elif not header:
        transcript.user(text)


def _text_result(text: str) -> Result:
    code = re.match(r"Command (?:executed|failed)[^\n]{0,200}?exit code:? (\d{1,3})", text, re.IGNORECASE)
    refused = text.startswith(("The user denied", "The tool execution failed"))
    return Result(text, int(code[1]) if code else None, False if refused else None)


def _result(block: Record) -> Result:
    """A call may run several commands. Its outcome is known only where they agree."""
    parts = [
        part for part in objects(block, "content") or objects([decoded(block.get("content"))]) if "success" in part
    ]
    if not parts:
        plain = plain_result(block)
        header = _XML_RESULT.match(plain.output)
        return plain if plain.ok is False else _text_result(plain.output[header.end() if header else 0 :])
    passed = {part["success"] is True for part in parts}
    output = text_of([first_string(part, "result", "error") for part in parts])
    return Result(output, ok=passed.pop() if len(passed) == 1 else None)
