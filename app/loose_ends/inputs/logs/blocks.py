"""Anthropic's content blocks (`text`, `tool_use`, `tool_result`), which several formats are made of."""

import re
from collections.abc import Callable

from loose_ends.inputs.logs.fields import Record, objects, string, text_of, texts
from loose_ends.inputs.logs.outcome import Result
from loose_ends.inputs.logs.transcript import Transcript

_IN_BACKGROUND = re.compile(r"Command (?:running in|was manually) background|Command .{0,200}moved to the background")
_BACKGROUND_ENDED = re.compile(
    r"<task-notification>.{0,200}?<tool-use-id>([\w-]+)<.{0,4000}?exit code (\d{1,3})\)?</summary>", re.DOTALL
)


def plain_result(block: Record) -> Result:
    return Result(text_of(block.get("content")), ok=False if block.get("is_error") else None)


def read_blocks(
    transcript: Transcript, role: str, content: object, result: Callable[[Record], Result] = plain_result
) -> None:
    """One message. Those in the user's role also carry the results of calls."""
    if role == "user":
        transcript.user(*texts(content))
    elif role == "assistant":
        transcript.agent(string(content))
    for block in objects(content):
        if block.get("type") in ("tool_use", "mcp_tool_use"):
            transcript.call(string(block, "id"), string(block, "name"), block.get("input"))
        elif string(block, "type").endswith("tool_result"):
            transcript.result(string(block, "tool_use_id"), result(block))
        elif role == "assistant":
            transcript.agent(text_of(block))


def read_claude_blocks(transcript: Transcript, role: str, content: object) -> None:
    read_blocks(transcript, role, content, _claude_result)
    if role == "user" and (ended := _BACKGROUND_ENDED.match(text_of(content))):
        transcript.later_result(ended[1], Result(exit_code=int(ended[2])))


def _claude_result(block: Record) -> Result:
    """Claude Code marks every failed command as an error, where other harnesses mark only their own failures."""
    result = plain_result(block)
    return result if result.ok is False or _IN_BACKGROUND.match(result.output) else Result(result.output, ok=True)
