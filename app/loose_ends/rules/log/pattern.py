"""Whether one command, or one sentence of the task, shows a pattern's fact, and with which captures."""

import posixpath
from collections.abc import Mapping

from loose_ends.core.command_pattern import CommandPattern
from loose_ends.core.cues import words_of
from loose_ends.inputs.shell.command import Command
from loose_ends.inputs.shell.paths import Place
from loose_ends.rules.log.arguments import combined, match_arguments
from loose_ends.rules.log.expressions import Captures, compiled, each_match, holds
from loose_ends.rules.log.shape import parse_shape
from loose_ends.rules.log.wording import filled

_REHEARSALS = {"--help", "--dry-run", "--dryrun", "--dry-run=client", "--dry-run=server", "--generate-cli-skeleton"}
_OUTPUT_READ = 50_000


def pattern_problem(pattern: CommandPattern) -> str | None:
    expressions = [pattern.task, pattern.text, pattern.output, pattern.without, *pattern.shows, *pattern.where.values()]
    try:
        if pattern.run:
            shape = parse_shape(pattern.run)
            terms = (shape.program, *shape.operands, shape.writes, *(flag.value for flag in shape.flags))
            expressions += (expression for term in terms if term for expression in term.expressions)
        for expression in expressions:
            compiled(expression)
    except ValueError as error:
        return str(error)
    return None


def cue_of(pattern: CommandPattern) -> list[list[str]]:
    words = [max(words_of(word), key=len, default="") for word in pattern.words]
    return parse_shape(pattern.run).cue + ([words] if words else [])


def match_sentence(pattern: CommandPattern, sentence: str) -> list[Captures]:
    if pattern.without and holds(pattern.without, sentence):
        return []
    return _finished(pattern, list(each_match(pattern.task, sentence)), Place())


def match_command(pattern: CommandPattern, command: Command, options: Mapping[str, frozenset[str]]) -> list[Captures]:
    shape = parse_shape(pattern.run)
    program = shape.program.match(command.program)
    if program is None:
        program = shape.program.match(command.program.rstrip("0123456789."))  # python3.12
    if program is None or (shape.background and not command.process) or _REHEARSALS.intersection(command.words):
        return []
    arguments = match_arguments(shape, command.words[1:], options.get(command.program))
    if not arguments or (pattern.without and holds(pattern.without, command.text)):
        return []
    choices = [[program], arguments]
    if shape.writes:
        written = (shape.writes.match(path.removeprefix(f"{command.place.host}:")) for path in command.writes)
        choices.append([_exact(c, path) for c, path in zip(written, command.writes, strict=True) if c is not None])
    if pattern.text:
        choices.append(list(each_match(pattern.text, command.text)))
    if pattern.output:
        choices.append(list(each_match(pattern.output, command.step.output[:_OUTPUT_READ])))
    found = [captures for captures in combined(choices) if _took_effect(pattern, command, captures)]
    return _finished(pattern, found, command.place)


def shown(pattern: CommandPattern, command: Command, occurrence: int) -> Captures:
    """What the output adds. A step that matches the pattern several times prints their values in turn."""
    captures: Captures = {}
    for output in (command.step.output, *command.shown_later):
        for expression in pattern.shows:
            found = list({str(match): match for match in each_match(expression, output[:_OUTPUT_READ])}.values())
            turn = occurrence if output is command.step.output else 0
            captures = (found[turn] if turn < len(found) else {}) | captures
    return captures


def is_path(capture: str) -> bool:
    return capture in ("FILE", "FROM", "TO")


def _exact(captures: Captures, path: str) -> Captures:
    """A redirection's file is already located, and may be on another host than the command."""
    return {name: f"\0{path}" if is_path(name) else value for name, value in captures.items()}


def _took_effect(pattern: CommandPattern, command: Command, captures: Captures) -> bool:
    if command.outcome != "failed":
        return command.outcome == "done" and not pattern.fails
    # `rm a b` removes a, although it complains of b.
    blamed = [word for word in command.words[1:] if word and posixpath.basename(word) in command.complaint]
    one_of_several = any(term.repeats and term.capture in captures for term in parse_shape(pattern.run).operands)
    spared = one_of_several and bool(blamed) and not set(blamed) & set(captures.values())
    return spared != pattern.fails


def _finished(pattern: CommandPattern, found: list[Captures], place: Place) -> list[Captures]:
    results: dict[str, Captures] = {}
    for raw in found:
        given = {name: text for name, template in pattern.gives.items() if (text := filled(template, raw))}
        captures = {name: _located(name, value, place) for name, value in (given | raw).items()}
        if all(holds(expression, captures.get(name, "")) for name, expression in pattern.where.items()):
            results[str(captures)] = captures
    return list(results.values())


def _located(name: str, value: str, place: Place) -> str:
    if not is_path(name):
        return value
    if value.startswith("\0"):
        return value[1:]
    into_folder = name == "TO" and (value.endswith(("/", ":")) or posixpath.basename(value) in (".", "..", "~"))
    return place.locate(value) + ("/" if into_folder else "")
