"""Anthropic's content blocks (`text`, `tool_use`, `tool_result`), which several formats are made of."""

import re

from loose_ends.inputs.logs.fields import Record, objects, string, text_of, texts
from loose_ends.inputs.logs.outcome import Result
from loose_ends.inputs.logs.transcript import Transcript

_CALLS = ("tool_use", "server_tool_use", "mcp_tool_use")
_IN_BACKGROUND = re.compile(r"Command (?:running in|was manually) background|.{0,200}moved to the background")


def read_reply(transcript: Transcript, content: object, *, delegated: bool = False) -> None:
    """What a delegate says goes to the agent that called it, so it is never the final message."""
    final_message = transcript.final_message
    transcript.agent(string(content))
    for block in objects(content):
        if block.get("type") in _CALLS:
            transcript.call(string(block, "id"), string(block, "name"), block.get("input"))
        else:
            transcript.agent(text_of(block))
    if delegated:
        transcript.final_message = final_message


def read_prompt(transcript: Transcript, content: object, *, typed: bool = True, claude_code: bool = False) -> None:
    """A message in the user's role, which also carries the results of calls."""
    results = [block for block in objects(content) if block.get("type") == "tool_result"]
    for block in results:
        transcript.result(string(block, "tool_use_id"), _result(block, claude_code))
    if typed:
        transcript.user(*texts(content))


def _result(block: Record, claude_code: bool) -> Result:
    output = text_of(block.get("content"))
    if block.get("is_error"):
        return Result(output, ok=False)
    # Claude Code marks every failed command as an error. Other harnesses mark only their own failures.
    return Result(output, ok=True if claude_code and not _IN_BACKGROUND.match(output) else None)
