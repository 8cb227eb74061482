"""Any other text, such as a terminal's or a job's. Lines that show a command become steps; the log is partial."""

import re
from collections.abc import Iterable

from loose_ends.inputs.logs.outcome import Result
from loose_ends.inputs.logs.transcript import Transcript

NAME = "text"

_PROMPT = r"(?:\([\w.-]{1,60}\) )?(?:\$|\[?[\w.-]{1,60}@[\w.-]{1,100}[: ][^$#]{0,200}[$#]|PS [A-Z]:[^>]{0,200}>)"
_CLAUDE_SCREEN = r"[⏺●] Bash\((.+)\)$"
_COMMAND = re.compile(rf"{_PROMPT} (\S.*)|{_CLAUDE_SCREEN}")


def read(lines: Iterable[str]) -> Transcript:
    transcript = Transcript(partial=True)
    remaining = iter(lines)
    text: list[str] = []
    has_commands = False
    for line in remaining:
        shown = _COMMAND.match(line)
        if shown is None:
            text.append(line)
            continue
        _read_between(transcript, text, has_commands)
        command = ["".join(filter(None, shown.groups()))]
        while command[-1].endswith("\\"):
            command.append(next(remaining, "").removeprefix("> "))
        transcript.call("", "shell", "\n".join(command))
        text, has_commands = [], True
    _read_between(transcript, text, has_commands)
    if has_commands:
        transcript.final_message = None  # nothing tells the agent's words from the last command's output
    return transcript


def _read_between(transcript: Transcript, lines: list[str], after_command: bool) -> None:
    text = "\n".join(lines).strip("\n")
    if after_command:
        transcript.result("", Result(text))
    else:
        transcript.agent(text)
