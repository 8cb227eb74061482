"""Whether one command, or one sentence of the task, shows a pattern's fact, and with which captures."""

import posixpath
import re
import shlex
from collections.abc import Mapping
from functools import lru_cache

from loose_ends.core.command_pattern import CommandPattern
from loose_ends.core.cues import words_of
from loose_ends.inputs.shell.command import EDIT, SAID, Command
from loose_ends.inputs.shell.paths import Place, destination, without_host
from loose_ends.rules.log.actions import action_cue, match_action, parse_action
from loose_ends.rules.log.expressions import Captures, compiled, each_match, filled, holds
from loose_ends.rules.log.shape import Shape, combined, match_arguments, parse_shape
from loose_ends.rules.log.switches import switched

_REHEARSAL = re.compile(
    r"(?im) (--help|--dry-?run(=(client|server|true))?|--?what-?if|--generate-cli-skeleton|--validate-only|--noop)"
    r"(?!\S)|\A(rsync|git clean|rclone)( \S+)* -[a-z]*n[a-z]*(?!\S)|[?&\"]dry_?run\W{1,3}(true|1|all)\b"
)
_ROLLED_BACK = re.compile(r"(?is)\b(begin|start transaction)\b(?!.*\b(commit|end)\b).*\brollback\b")
_MEASURES = re.compile(r"\$\{#\w|\bwc -[cm]")
_OUTPUT_READ = 50_000
_PATHS = ("FILE", "FROM", "TO")
_LOCATED = "\0"  # marks a redirection's file, which may be on another host than the command
Options = Mapping[str, frozenset[str]]  # program -> its flags that take a value


def problem_of(pattern: CommandPattern) -> str | None:
    expressions = [pattern.task, pattern.text, pattern.output, pattern.without, *pattern.shows, *pattern.where.values()]
    try:
        for shape in map(parse_shape, pattern.run):
            terms = (shape.program, *shape.operands, shape.writes, *(flag.value for flag in shape.flags))
            expressions += (expression for term in terms if term for expression in term.expressions)
        if pattern.does:
            parse_action(pattern.does)
        for template in pattern.undo:
            if not shlex.split(template):
                return "`undo` is empty"
        for expression in expressions:
            compiled(expression)
    except ValueError as error:
        return str(error)
    return None


def cue_of(pattern: CommandPattern, shape: Shape) -> list[list[str]]:
    words = [max(words_of(word), key=len, default="") for word in pattern.words]
    return (action_cue(pattern.does) if pattern.does else []) + shape.cue + ([words] if words else [])


def may_have_printed(pattern: CommandPattern, output: str) -> bool:
    return not pattern.output or holds(pattern.output, output[:_OUTPUT_READ])


def match_sentence(pattern: CommandPattern, sentence: str, following: str) -> list[Captures]:
    """The next sentence may take back what this one asks: a token, say, that is to be revoked afterwards."""
    found = list(each_match(pattern.task, sentence))
    if not found or (pattern.without and holds(pattern.without, f"{sentence} {following}")):
        return []
    return _finished(pattern, found, Place())


def match_command(pattern: CommandPattern, shape: Shape, command: Command, options: Options) -> list[Captures]:
    program = _match_program(shape, command.program)
    if program is None or (shape.background and not command.process):
        return []
    if pattern.local and command.place.host:
        return []
    if pattern.does:
        arguments = match_action(pattern.does, command)
    else:
        arguments = match_arguments(shape, command.words[1:], options.get(command.program))
    if not arguments or (pattern.without and holds(pattern.without, command.text)) or _is_rehearsal(command):
        return []
    choices = [[program | ({"PID": command.process} if shape.background else {})], arguments]
    if shape.writes:
        written = (shape.writes.match(without_host(path)) for path in command.writes)
        choices.append([_exact(c, path) for c, path in zip(written, command.writes, strict=True) if c is not None])
    if pattern.text:
        choices.append(list(each_match(pattern.text, command.text)))
    if pattern.switches:
        choices.append(switched(pattern.switches, command))
    if pattern.output:
        choices.append(list(each_match(pattern.output, command.step.output[:_OUTPUT_READ])))
    found = [captures for captures in combined(choices) if _took_effect(shape, command, captures) is not pattern.fails]
    return _finished(pattern, found, command.place) if command.outcome != "skipped" else []


def shown(pattern: CommandPattern, command: Command, occurrence: int) -> Captures:
    """What the output adds. A step that matches the pattern several times prints their values in turn."""
    captures: Captures = {}
    for output in (command.step.output, *command.shown_later):
        text = output[:_OUTPUT_READ]
        if output is command.step.output and _MEASURES.search(command.step.command or ""):
            text = re.sub(r"(?m)^ *\d{1,4}$", "", text)  # a secret's length is not its id
        for expression in pattern.shows:
            found = list({str(match): match for match in each_match(expression, text)}.values())
            turn = occurrence if output is command.step.output else 0
            captures = (found[turn] if turn < len(found) else {}) | captures
    return captures


@lru_cache(maxsize=1)  # every pattern asks it of one command
def _is_rehearsal(command: Command) -> bool:
    if command.program in (EDIT, SAID):
        return False
    if re.search(r"\| *(kubectl|oc) [^|;&]*apply", (command.step.command or "").partition(command.source)[2]):
        return False  # it only writes the manifest, which is then applied
    return bool(_REHEARSAL.search(" ".join(command.words)[:2000]) or _ROLLED_BACK.search(command.text[:5000]))


def _match_program(shape: Shape, program: str) -> Captures | None:
    if program == SAID:  # words are not deeds, so no wildcard takes them
        return {} if SAID in shape.program.literals else None
    found = shape.program.match(program)
    return shape.program.match(program.rstrip("0123456789.")) if found is None else found  # python3.12


def _exact(captures: Captures, path: str) -> Captures:
    return {name: _LOCATED + path if name in _PATHS else value for name, value in captures.items()}


def _took_effect(shape: Shape, command: Command, captures: Captures) -> bool:
    if command.outcome != "failed":
        return True
    # `rm a b` removes a, although it complains of b.
    blamed = {word for word in command.words[1:] if (posixpath.basename(word) or word) in command.complaint}
    each = [captures[term.capture] for term in shape.operands if term.repeats and term.capture in captures]
    return bool(each) and any(word[:1] != "-" for word in blamed) and blamed.isdisjoint(each)


def _finished(pattern: CommandPattern, found: list[Captures], place: Place) -> list[Captures]:
    results: dict[str, Captures] = {}
    for raw in found:
        given = {name: filled(template, raw) for name, template in {"WHAT": pattern.what, **pattern.gives}.items()}
        captures = _located({name: value for name, value in (given | raw).items() if value}, place)
        if all(holds(expression, captures.get(name, "")) for name, expression in pattern.where.items()):
            results[str(captures)] = captures
    return list(results.values())


def _located(captures: Captures, place: Place) -> Captures:
    """A copy's FILE is where it lands."""
    paths = {
        name: value[1:] if value.startswith(_LOCATED) else place.locate(value)
        for name, value in captures.items()
        if name in _PATHS
    }
    if "FROM" in paths and "TO" in paths:
        into = captures["TO"].endswith(("/", ":")) or posixpath.basename(captures["TO"]) in (".", "..", "~")
        paths.setdefault("FILE", destination(paths["FROM"], paths["TO"], into=into))
    return captures | paths
