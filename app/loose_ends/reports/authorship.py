"""Which step of a run wrote a line that a finding quotes, with an editing tool or from the shell."""

import posixpath
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from loose_ends.core.agent_log import AgentLog
from loose_ends.core.finding import Evidence
from loose_ends.core.frozen import frozen
from loose_ends.core.placeholder import PLACEHOLDER
from loose_ends.inputs.shell.command import Command
from loose_ends.inputs.shell.paths import destination
from loose_ends.inputs.shell.replay import replay

_IN_PLACE = re.compile(r"-[a-zA-Z]*i.*|--in-place.*")
_SUBSTITUTION = re.compile(r"s([/|#@,])(.+?)(?<!\\)\1(.*?)(?<!\\)\1")
_INTERPRETER = re.compile(r"python[\d.]*|node|ruby")
_OPENS_TO_WRITE = re.compile(r"\bwrite(_text|_bytes|File|FileSync)?\(")
_TELLING = 4  # characters; a shorter piece, such as a bracket, is part of too many lines


@frozen
class Write:
    """`old` and `new` are both empty where the log does not show them."""

    step: int
    path: str
    old: str = ""
    new: str = ""
    whole: bool = False  # `new` replaced all that the file held


@frozen
class Author:
    step: int
    sure: bool = True  # else it is only the last to change the file without showing how


def writes_in(log: AgentLog, paths: Collection[str]) -> list[Write]:
    """In order. Only the commands that name one of `paths` are parsed."""
    names = {posixpath.basename(path) for path in paths}
    writes = [
        Write(step.index, edit.path, edit.old, edit.new, whole=step.tool.lower().startswith(("write", "create")))
        for step in log.steps
        if step.ok is not False
        for edit in step.edits
    ]
    naming = [step for step in log.steps if step.command and not step.edits and any(n in step.command for n in names)]
    if naming:
        commands = replay([replace(log, steps=tuple(naming))], lambda text, output: True).commands
        ran = (command for command in commands if command.step.command and command.outcome != "skipped")
        writes += (write for command in ran for write in _from_the_shell(command, paths))
    return sorted(writes, key=lambda write: write.step)


def author_of(evidence: Evidence, writes: Sequence[Write]) -> Author | None:
    """None where every write of the file is shown, and none of them made the line."""
    own = [write for write in writes if evidence.path and _is_same_file(write.path, evidence.path)]
    if evidence.side == "old":
        own = [replace(write, old=write.new, new="" if write.whole else write.old, whole=False) for write in own]
    quote = evidence.quote.removesuffix("…")
    lines = sorted(filter(None, map(_bare, quote.splitlines())), key=len, reverse=True)
    for text in filter(None, (_bare(quote), *lines)):
        if step := _bringing_in(text, own):
            return Author(step)
    for write in reversed(own):  # an edit may replace a part of a line
        pieces = set(map(_bare, write.new.splitlines())) - set(map(_bare, write.old.splitlines()))
        if write.old and any(len(piece) >= _TELLING and piece in _bare(quote) for piece in pieces):
            return Author(write.step)
    unshown = [write.step for write in own if not (write.new if evidence.side == "old" else write.old or write.new)]
    return Author(unshown[-1], sure=False) if unshown else None


def _bringing_in(text: str, writes: Sequence[Write]) -> int | None:
    """The step since which the file has held `text`. A later one that only repeats it is not its author."""
    since = None
    for write in writes:
        before, after = text in _bare(write.old), text in _bare(write.new)
        if after and not before:
            since = since or write.step
        elif not after and (before or write.whole):
            since = None
    return since


def _from_the_shell(command: Command, paths: Collection[str]) -> Iterator[Write]:
    step, (program, *arguments) = command.step.index, command.words
    for path in command.writes:
        # A here-document is also read as it was typed, since the replay expands what looks like a variable.
        typed = command.step.command if "<<" in (command.step.command or "") else ""
        text = " ".join(arguments) if program in ("echo", "printf") else command.stdin and f"{command.stdin}\n{typed}"
        yield Write(step, path, new=text, whole=bool(text) and not command.appends)
    operands = [word for word in arguments if not word.startswith("-")]
    if command.outcome == "failed":
        return
    if program in ("sed", "perl") and any(map(_IN_PLACE.fullmatch, arguments)):
        changes = [(old, new) for _, old, new in _SUBSTITUTION.findall(" ".join(arguments))]
        for path in map(command.place.locate, operands):
            yield Write(step, path)  # a pattern need not show the text that it matched
            yield from (Write(step, path, old.replace("\\", ""), new.replace("\\", "")) for old, new in changes)
    elif program in ("cp", "mv", "install") and len(operands) > 1:
        for source in operands[:-1]:
            yield Write(step, command.place.locate(destination(source, operands[-1], into=len(operands) > 2)))
    elif program == "patch" or command.words[:2] == ("git", "apply"):
        lines = command.stdin.splitlines()
        old, new = ("\n".join(line[1:] for line in lines if line[:1] in marks) for marks in (" -", " +"))
        yield from (Write(step, path, old, new) for path in paths if path in command.stdin)
    elif _INTERPRETER.fullmatch(program) and _OPENS_TO_WRITE.search(command.text):
        for path in (path for path in paths if posixpath.basename(path) in command.text):
            yield from (Write(step, path), Write(step, path, new=command.text))


def _is_same_file(written: str, path: str) -> bool:
    """Agents name a file by its absolute path, or from a folder that the log may not show."""
    return f"/{written}".endswith(f"/{path}") or path.endswith(f"/{written}")


def _bare(text: str) -> str:
    """Without spacing, and without placeholders, which a log and a report number apart."""
    return "".join(PLACEHOLDER.sub("", text).split())
