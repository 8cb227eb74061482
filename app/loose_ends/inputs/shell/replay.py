"""The commands of whole logs, in order, each with its outcome."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import lru_cache

from loose_ends.core.agent_log import AgentLog, Edit, Step
from loose_ends.core.coverage import Gap
from loose_ends.core.frozen import frozen
from loose_ends.inputs.child import Child, Crashed
from loose_ends.inputs.sentences import sentences
from loose_ends.inputs.shell.calls import script_of, with_program_cues
from loose_ends.inputs.shell.command import EDIT, SAID, Command
from loose_ends.inputs.shell.outcome import judge
from loose_ends.inputs.shell.parse import parse_script
from loose_ends.inputs.shell.paths import Place
from loose_ends.inputs.shell.session import Session, TooIntricate
from loose_ends.inputs.shell.syntax import Script
from loose_ends.inputs.shell.values import Values, is_known, names_in

Wanted = Callable[[str, str], bool]  # by a command's text and its output

_LEADING_CD = re.compile(r"\s*(cd [\w./~-]+) *(?:&&|;|\n|$)")
_CHANGES_STATE = re.compile(
    r"(?:^|[;&\n'\"] ?)(?:cd |pushd |popd|unset |(?:export )?\w+=|\w+ ?\(\) ?\{)|> ?\S{1,200}\.(?:sql|ya?ml)\b"
    r"|(?:use|set)-context|\bkube(?:ctx|ns) |config set project|az account set"
)
_ASSIGNMENT = re.compile(r"""\b(\w{1,40})=("[^"]{0,200}"|'[^']{0,200}'|\S{0,200})""")
_USE = re.compile(r"(?<=\$)\w+|(?<=\$\{)\w+|(?<![\w-])[\w-]+\.sql\b")
_SQL_WRITTEN = re.compile(r"> ?(?:\S{0,200}/)?([\w-]+\.sql)\b")
_LATER_OUTPUTS = 3
_CRASHES_TOLERATED = 5  # each may take the parser's whole time limit


@frozen
class Replay:
    commands: tuple[Command, ...]
    gaps: tuple[Gap, ...]


def replay(logs: Iterable[AgentLog], wanted: Wanted) -> Replay:
    """Only steps whose text is `wanted`, or that the others may depend on, are parsed."""
    commands: list[Command] = []
    gaps: list[Gap] = []
    values = Values()
    with closing(Child()) as child:
        parse = _parser(child)
        for log in logs:
            found, unread = _follow(log, Session(parse, values, log.name), values, wanted)
            commands += found
            if unread:
                steps = ", ".join(map(str, unread[:10])) + (" and more" if unread[10:] else "")
                gaps.append(Gap("log-unreadable", f"The shell command in step {steps} could not be parsed.", log.name))
    for command in commands:
        _fill(command, values)
    return Replay(tuple(commands), tuple(gaps))


def texts_in(logs: Iterable[AgentLog]) -> Iterator[tuple[str, str]]:
    """All that `replay` could ask `wanted` about, with no parsing. Variables and SQL files are spelt out."""
    for log in logs:
        assigned: dict[str, str] = {}
        for step in log.steps:
            if step.said:
                yield f"{SAID} {step.said}", ""
            yield from ((_text_of(edit), "") for edit in _edits(step))
            assigned.update((posixpath.basename(e.path), e.new[:5000]) for e in step.edits if e.path.endswith(".sql"))
            if script := with_program_cues(script_of(step)):
                assigned.update(dict.fromkeys(_SQL_WRITTEN.findall(script), script[:5000]))
                assigned.update(_ASSIGNMENT.findall(script) if "=" in script else ())
                yield " ".join([script, *(assigned.get(name, "") for name in _USE.findall(script))]), step.output
        yield f"{SAID} {log.final_message or ''}", ""


def _edits(step: Step) -> tuple[Edit, ...]:
    return step.edits if step.command is None and step.ok is not False else ()


def _text_of(edit: Edit) -> str:
    return f"rm {edit.path}" if edit.deleted else with_program_cues(f"{EDIT} {edit.path} {edit.old} {edit.new}")


def _parser(child: Child) -> Callable[[str], Script]:
    crashes = 0

    @lru_cache(maxsize=4096)
    def parse(text: str) -> Script:
        nonlocal crashes
        if not text.strip():
            return ()
        if crashes < _CRASHES_TOLERATED:
            if not isinstance(script := child.run(parse_script, text), Crashed):
                return script
            crashes += 1
        raise TooIntricate

    return parse


def _follow(log: AgentLog, session: Session, values: Values, wanted: Wanted) -> tuple[list[Command], list[int]]:
    """The log's commands, and the steps that could not be followed."""
    commands: list[Command] = []
    at_exit: list[Command] = []
    unread: list[int] = []
    held: dict[str, list[Command]] = {}
    followed = ""
    for step in log.steps:
        commands += _said(log, step, wanted)
        if step.cwd and step.cwd != session.shell.place.cwd:
            session.shell.place, followed = Place(cwd=step.cwd), ""
        edits = (edit for edit in _edits(step) if edit.path.endswith((".sql", ".json")) or wanted(_text_of(edit), ""))
        commands += (_edit(log, step, edit, session) for edit in edits)
        script = _worth_parsing(step, session, wanted)
        if not script or (script == followed and _LEADING_CD.fullmatch(script)):
            continue
        followed = script
        try:
            ran, trapped = session.follow(step, script)
        except (TooIntricate, RecursionError):
            unread += [step.index] if step.command else []  # another tool's text need not be a script
            continue
        judge(ran, step)
        _learn(ran, step, session, values)
        _note_readers(ran, step, held)
        commands += ran + trapped
        # The log does not say whether the shell ended with the step or with the run.
        at_exit += map(replace, trapped)
    return commands + at_exit + _said(log, Step(0, "", said=log.final_message or ""), wanted), unread


def _worth_parsing(step: Step, session: Session, wanted: Wanted) -> str:
    script = script_of(step)
    spelt_out = with_program_cues(script.replace(" -delete", " -exec rm"))
    if (
        not script
        or wanted(spelt_out, step.output)
        or (session.names and not session.names.isdisjoint(names_in(script)))
    ):
        return script
    leading = _LEADING_CD.match(script)
    if _CHANGES_STATE.search(script[leading.end() :] if leading else script) or script == "pwd":
        return script
    return leading[1] if leading else ""


def _said(log: AgentLog, step: Step, wanted: Wanted) -> list[Command]:
    if not step.said or not wanted(f"{SAID} {step.said}", ""):
        return []
    return [Command(log.name, step, sentence, (SAID,), Place(), sentence) for sentence in sentences(step.said)]


def _edit(log: AgentLog, step: Step, edit: Edit, session: Session) -> Command:
    place = session.shell.place
    if edit.deleted:
        return Command(log.name, step, f"{step.tool}: delete {edit.path}", ("rm", edit.path), place)
    path = place.locate(edit.path)
    session.write(path, None if edit.old else edit.new)
    source = f"{step.tool} {edit.path}: {edit.new}"
    return Command(log.name, step, source, (EDIT, edit.path, edit.old), place, edit.new, writes=(path,))


def _learn(commands: Sequence[Command], step: Step, session: Session, values: Values) -> None:
    if not (output := step.output.strip()[:20_000]):
        return
    if step.command == "pwd" and posixpath.isabs(output) and "\n" not in output:
        session.shell.place = Place(cwd=output)
    for command in commands:
        values.learn_from_shapes((*command.words, *command.writes, command.process), output)
        printed = " ".join(command.words[1:])
        if command.program == "echo" and not command.holders and not is_known(printed):
            if not re.fullmatch(r"‹\S+›", printed):
                values.learn_from_echo(printed, output.splitlines())
            elif command is commands[-1]:  # with no text around the value, only its place tells which line it is
                values.learn_from_echo(printed, output.splitlines()[-1:])


def _note_readers(commands: Sequence[Command], step: Step, held: dict[str, list[Command]]) -> None:
    """An id is often printed a step later, from the variable or file that caught the reply."""
    for name in {name for command in commands for name in command.lineage} & held.keys():
        for earlier in held[name]:
            if len(earlier.shown_later) < _LATER_OUTPUTS:
                earlier.shown_later.append(step.output)
    for name in {name for command in commands for name in command.holders}:
        held[name] = [command for command in commands if name in command.holders]


def _fill(command: Command, values: Values) -> None:
    command.words = tuple(map(values.filled, command.words))
    command.writes = tuple(map(values.filled, command.writes))
    command.via = command.via and tuple(tuple(map(values.filled, wrapper)) for wrapper in command.via)
    command.stdin, command.process = values.filled(command.stdin), values.filled(command.process)
    if not is_known(command.place.cwd):
        command.place = replace(command.place, cwd=values.filled(command.place.cwd))
