"""Aider's `.aider.chat.history.md`: `####` marks the user's lines, `>` Aider's own, and the rest is the model's."""

import re
from collections.abc import Iterable
from itertools import groupby

from loose_ends.core.agent_log import Edit, Step
from loose_ends.inputs.logs.outcome import Result
from loose_ends.inputs.logs.transcript import Transcript

NAME = "aider"
SESSION_START = "# aider chat started at "

_USERS_COMMAND = re.compile(r"(?:/run\s+|!\s*)(\S.*)", re.DOTALL)
_SEARCH, _DIVIDER, _REPLACE = "<<<<<<< SEARCH", "=======", ">>>>>>> REPLACE"


def recognises(line: str) -> bool:
    return line.startswith(SESSION_START)


def read(lines: Iterable[str]) -> Transcript:
    transcript = Transcript()
    proposed: dict[str, list[Edit]] = {}
    for speaker, group in groupby(_once(lines), _speaker):
        if speaker == "user":
            _read_prompt(transcript, "\n".join(line[5:].removesuffix("  ") for line in group).strip())
        elif speaker == "aider":
            for line in group:
                _read_notice(transcript, line[2:].strip(), proposed)
        elif reply := "\n".join(group).strip():
            transcript.agent(reply)
            proposed = _proposed_edits(reply) or proposed
    return transcript


def _once(lines: Iterable[str]) -> Iterable[str]:
    """Without what stands above the first session, and without a second copy of one."""
    seen: set[str] = set()
    is_new = False
    for line in lines:
        if recognises(line):
            is_new = line not in seen
            seen.add(line)
        elif is_new:
            yield line


def _speaker(line: str) -> str:
    mark = line.partition(" ")[0]
    return {"####": "user", ">": "aider"}.get(mark, "model")


def _read_prompt(transcript: Transcript, text: str) -> None:
    if command := _USERS_COMMAND.match(text):
        transcript.call("", "run", command[1])
    elif not text.startswith("/") or text.startswith(("/ask ", "/code ", "/architect ")):
        transcript.user(text)


def _read_notice(transcript: Transcript, text: str, proposed: dict[str, list[Edit]]) -> None:
    """A command that the model suggests has run only if Aider says so."""
    if text.startswith("Running "):
        transcript.call("", "run", text.removeprefix("Running "))
    elif text.startswith("Applied edit to "):
        path = text.removeprefix("Applied edit to ")
        transcript.add(Step(0, "edit", arguments=path, edits=tuple(proposed.pop(path, [Edit(path)]))))
        transcript.result("", Result())


def _proposed_edits(reply: str) -> dict[str, list[Edit]]:
    edits: dict[str, list[Edit]] = {}
    path = ""
    before, *blocks = reply.split(f"\n{_SEARCH}")
    for block in blocks:
        names = [line.strip(" `*#:") for line in before.split("\n")[-3:] if line.strip() and not line.startswith("```")]
        path = names[-1] if names else path
        body, _, before = block.partition(f"\n{_REPLACE}")
        old, _, new = body.partition(f"\n{_DIVIDER}")
        edits.setdefault(path, []).append(Edit(path, old.removeprefix("\n"), new.removeprefix("\n")))
    return edits
