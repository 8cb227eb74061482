"""The secrets that the vocabulary's commands print or are given."""

import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import replace

from loose_ends.core.agent_log import AgentLog, Step
from loose_ends.core.change import Change
from loose_ends.core.rule import Vocabulary
from loose_ends.inputs.redaction.printed import printed_secrets
from loose_ends.inputs.redaction.values import is_distinctive, is_literal
from loose_ends.inputs.shell.values import is_known
from loose_ends.rules.log.events import Event, events_in, facts_possible

_PRINTED = "secret.printed"  # every value in the output is a secret
_LISTED = "secret.listed"  # secrets stand among ordinary settings
_SEEN = "secret.seen"  # the capture SECRET is one
_FACTS = (_PRINTED, _LISTED, _SEEN)
_LINE_NUMBER = re.compile(r"^ *\d+(?:\t|→|\| )", re.MULTILINE)
_ECHOED = re.compile(r"""(?m)\b(?:echo|printf \S+) (?:-n )?"?\$\{?(\w+)\}?"? *(?:$|[;&'])""")
_FILE_ARGUMENT = re.compile(r'"(?:\w*(?:[pP]ath|file)|filename)": ?"([^"\\]{1,500})"')


def secrets_of_commands(logs: Sequence[AgentLog], vocabulary: Sequence[Vocabulary]) -> Iterator[str]:
    shell = Change(logs=tuple(map(_as_commands, logs)))
    if not facts_possible(shell, _FACTS, vocabulary):
        return
    events, _ = events_in(shell, _FACTS, vocabulary)
    given = (event.captures.get("SECRET", "") for event in events[_SEEN])
    found = {value for value in given if is_known(value) and is_literal(value)}
    for event in (*events[_PRINTED], *events[_LISTED]):
        found.update(_printed(event))
    # A short plain word that the command itself names, such as `postgres`, would make the rest unreadable.
    names = {word.lower() for e in events[_PRINTED] if e.command for word in re.findall(r"\w+", e.command.text)}
    yield from (value for value in found if is_distinctive(value) or (len(value) > 5 and value.lower() not in names))


def _printed(event: Event) -> Iterator[str]:
    if command := event.command:
        # What a variable or a file caught may be printed later, or only used.
        direct = event.fact == _PRINTED and not command.holders
        yield from printed_secrets(command.step.output, only_secrets=direct)
        for output in command.shown_later:
            yield from printed_secrets(output, only_secrets=False)


def _as_commands(log: AgentLog) -> AgentLog:
    """A tool that reads a file is `cat`, and `echo $NAME` is `printenv`. A failed command still got its secret."""

    def as_command(step: Step) -> Step:
        file = _FILE_ARGUMENT.search(step.arguments) if step.command is None and not step.edits else None
        command = f"cat {shlex.quote(file[1])}" if file else step.command
        if command and (echoed := _ECHOED.findall(command)):
            command += "".join(f"\nprintenv {name}" for name in echoed)
        output = _LINE_NUMBER.sub("", step.output) if file else step.output
        return Step(step.index, step.tool, command, ok=True, exit_code=0, output=output, cwd=step.cwd)

    return replace(log, steps=tuple(map(as_command, log.steps)), final_message=None)
