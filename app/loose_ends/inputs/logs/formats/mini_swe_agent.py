"""mini-swe-agent's trajectories: chat messages in which every call is a shell command, often as a fenced block."""

import re
from collections.abc import Iterable

from loose_ends.inputs.logs.chat import all_messages, messages_in, read_message
from loose_ends.inputs.logs.fields import Record, integer, objects, string, text_of
from loose_ends.inputs.logs.outcome import Result
from loose_ends.inputs.logs.responses import ItemReader
from loose_ends.inputs.logs.transcript import Transcript

NAME = "mini-swe-agent"

_ACTION = re.compile(
    r"```(?:mswea_bash_command|bash)[ \t]*\n(.*?)(?:\n```|\Z)"
    r"|<(?:mswea_bash_command|bash_code)>(.*?)(?:</(?:mswea_bash_command|bash_code)>|\Z)",
    re.DOTALL,
)


def recognises(record: Record) -> bool:
    return string(record, "trajectory_format").startswith("mini-swe-agent") or any(map(_is_own, messages_in(record)))


def read(records: Iterable[Record]) -> Transcript:
    transcript = Transcript()
    items = ItemReader(transcript)
    awaits_result = False
    for message in all_messages(records):
        role, text = message.get("role"), text_of(message.get("content"))
        if role == "assistant" and not message.get("tool_calls"):
            awaits_result = _read_reply(transcript, message, text)
        elif role == "user" and awaits_result:
            transcript.result("", _result(message, text))
            awaits_result = False
        elif role == "tool":
            transcript.result(string(message, "tool_call_id"), _result(message, text))
        elif role is None:
            for item in objects(message, "output") or [message]:
                items.read(item)
        elif role != "user" or transcript.task is None:  # later ones are the harness's complaints
            read_message(transcript, message)
    return transcript


def _is_own(message: Record) -> bool:
    role, text = message.get("role"), text_of(message.get("content"))
    if role == "assistant":
        return "mswea_bash_command" in text or bool(objects(message, "extra", "actions"))
    return role == "exit" or (role == "user" and text.startswith("<returncode>"))


def _read_reply(transcript: Transcript, message: Record, text: str) -> bool:
    """Whether the reply ran a command. The harness refuses one that holds several."""
    commands = [string(action, "command") for action in objects(message, "extra", "actions")]
    commands = commands or [(fenced or tagged).strip() for fenced, tagged in _ACTION.findall(text)]
    transcript.agent(_ACTION.sub("", text))
    if len(commands) == 1:
        transcript.call("", "bash", {"command": commands[0]})
    return len(commands) == 1


def _result(message: Record, text: str) -> Result:
    head, opened, rest = text.partition("<output>")
    code = re.search(r"<returncode>(-?\d{1,10})<", head)
    if opened and code:
        return Result(rest.removeprefix("\n").rstrip().removesuffix("</output>"), int(code[1]))
    return Result(text, None if text.lstrip().startswith("{") else integer(message, "extra", "returncode"))
