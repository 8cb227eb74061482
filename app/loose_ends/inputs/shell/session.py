"""Walks a log's scripts as a shell would, and notes each command in place of running it."""

import posixpath
import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from loose_ends.core.agent_log import Step
from loose_ends.core.frozen import frozen
from loose_ends.inputs.shell.calls import program_as_script
from loose_ends.inputs.shell.command import Command
from loose_ends.inputs.shell.paths import Place
from loose_ends.inputs.shell.printed import digests, printed_by, script_given, sinks_of, temporary_name
from loose_ends.inputs.shell.state import SEPARATOR, Expander, Shell, change_shell
from loose_ends.inputs.shell.syntax import Call, Function, Group, Loop, Script, Statement, pipelines
from loose_ends.inputs.shell.targets import targets_of
from loose_ends.inputs.shell.values import Values
from loose_ends.inputs.shell.wrappers import Inner, inner_command, privilege_prefix, without_prefixes

_DEPTH_LIMIT = 24
_SPARE_CALLS = 5000  # beyond what a script's length pays for, so that loops and functions cannot multiply the work
_PRINT_ARGUMENTS = ("echo", "printf", "cat", "tee", "jq", "yq", "sed", "base64")
_DECLARATIONS = ("export", "local", "declare", "readonly", "typeset")


class TooIntricate(Exception):
    """A step nests or repeats more than is worth following."""


@frozen
class Context:
    """What a statement inherits from those around it."""

    shell: Shell
    after: Command | None = None
    instead_of: Command | None = None
    stdin: str = ""
    process: str = ""
    depth: int = 0
    via: tuple[tuple[str, ...], ...] | None = ()


def _through(
    via: tuple[tuple[str, ...], ...] | None, wrapper: Sequence[str] | None
) -> tuple[tuple[str, ...], ...] | None:
    return None if via is None or wrapper is None else (*via, tuple(wrapper)) if wrapper else via


def _exits(statement: Statement) -> bool:
    return isinstance(statement.body, Call) and statement.body.source.split()[:1] == ["exit"]


def _reaching_output(commands: Sequence[Command]) -> list[Command]:
    """What `$(…)` gives is only an argument, unless the command that takes it prints its arguments."""
    printed = {name for command in commands if command.program in _PRINT_ARGUMENTS for name in command.lineage}
    return [it for it in commands if all(name[0] != "‹" for name in it.holders) or printed & it.holders]


class Session:
    """The state that lasts from step to step: folder, variables, functions, and files whose text the log gave."""

    def __init__(self, parse: Callable[[str], Script], values: Values, log: str) -> None:
        self.shell = Shell()
        self.files: dict[str, str] = {}
        self.names: set[str] = set()  # of those variables, functions and files
        self._parse, self._values, self._log = parse, values, log
        self._functions: dict[str, Script] = {}
        self._step = Step(0, "")
        self._commands: list[Command] = []
        self._calls_left = _SPARE_CALLS

    def follow(self, step: Step, script: str) -> tuple[list[Command], list[Command]]:
        """The step's commands, and those that its traps run when the shell ends."""
        self._step, self._commands = step, []
        self._calls_left = min(max(self._calls_left, 0) + 50, _SPARE_CALLS) + len(script)
        self.shell.strict = False
        self._script(self._parse(script), Context(self.shell, via=None if step.command is None else ()))
        commands, self._commands = self._commands, []
        self._leave(Context(self.shell))
        return commands, self._commands

    def write(self, path: str, text: str | None, *, appends: bool = False) -> None:
        if text is None:
            self.files.pop(path, None)
        else:
            self.files[path] = f"{self.files.get(path, '')[-20_000:]}\n{text}" if appends else text
            self.names.add(posixpath.basename(path))

    def _script(self, script: Script, context: Context) -> str | None:
        """Returns what the script prints, where that is known."""
        if context.depth > _DEPTH_LIMIT:
            raise TooIntricate
        printed, last, tried = None, context.after, context.after
        for pipeline in pipelines(script):
            joint, before = pipeline[0].joint, len(self._commands)
            inner = replace(context, depth=context.depth + 1)
            if joint == "||":
                inner = replace(inner, instead_of=tried)
            elif joint == "&&" or context.shell.strict:
                inner = replace(inner, after=last)
            printed = self._pipeline(pipeline, inner)
            tried = self._commands[-1] if len(self._commands) > before else inner.after
            last = inner.after if joint == "||" else tried
            if not context.depth and joint == ";" and _exits(pipeline[0]):
                break
        return printed

    def _pipeline(self, statements: Sequence[Statement], context: Context) -> str | None:
        if statements[-1].background:
            process = self._values.make("!", "new", shape=r"^\[\d+\] (\d+)$")
            context.shell.variables["!"] = process
            self.names.add("$!")
            context = replace(context, process=process)
        printed, start = None, len(self._commands)
        for statement in statements:
            expander = self._expander(context)
            locate = context.shell.place.locate
            stdin = expander.text(statement.stdin) or self.files.get(locate(expander.text(statement.reads)), "")
            own = len(self._commands)
            printed = self._statement(statement, replace(context, stdin=stdin or context.stdin))
            targets, appends = [expander.text(word) for word in statement.writes], statement.appends
            if len(self._commands) > own and (own > start or self._commands[-1].program == "tee"):
                last = self._commands[-1]
                self._send(start, sinks_of(last), printed, "-a" in last.words or last.appends)
            if any(digests(command) for command in self._commands[own:]):
                start = own
            self._send(start, [locate(target) for target in targets], printed, appends)
            if statement is not statements[-1]:
                context = replace(context, stdin=printed or self._result("", start, hold=False))
        return printed

    def _send(self, start: int, paths: list[str], text: str | None, appends: bool) -> None:
        for path in (path for path in paths if not re.search(r"(^|:)/dev/(null|std|tty|fd)", path)):
            self.write(path, text, appends=appends)
            for command in _reaching_output(self._commands[start:]):
                command.writes += (path,) if path not in command.writes else ()
                command.appends = appends
                command.holders |= {posixpath.basename(path)}
            self.names.add(posixpath.basename(path))

    def _statement(self, statement: Statement, context: Context) -> str | None:
        self._calls_left -= 1
        if self._calls_left < 0:
            raise TooIntricate
        match statement.body:
            case Call() as call:
                return self._call(call, context)
            case Group(script, subshell=True):
                return self._subshell(script, context, context.shell.child())
            case Group(script):
                return self._script(script, context)
            case Function(script, name):
                self._functions[name] = script
                self.names.add(name)
            case Loop(script, variable, words):
                for value in self._expander(context).words(words)[:50] or [self._values.make(variable, "unknown")]:
                    context.shell.variables[variable] = value
                    self._script(script, context)
                    if self._calls_left < _SPARE_CALLS // 2:
                        break
        return None

    def _subshell(self, script: Script, context: Context, shell: Shell) -> str | None:
        context = replace(context, shell=shell)
        printed = self._script(script, context)
        self._leave(context)
        return printed

    def _leave(self, context: Context) -> None:
        traps, context.shell.traps = context.shell.traps, []
        for trap in traps:
            self._script(self._parse(trap), context)

    def _call(self, call: Call, context: Context) -> str | None:
        expander = self._expander(context)
        assigned = {name: expander.text(word, name) for name, word in call.assignments}
        words = expander.words(call.words)
        if not words or words[0] in _DECLARATIONS:
            context.shell.variables.update(assigned)
            self.names.update(f"${name}" for name in assigned)
            return None
        return self._run(call.source, words, context, tuple(f"{name}={value}" for name, value in assigned.items()))

    def _run(self, source: str, line: Sequence[str], context: Context, environment: tuple[str, ...] = ()) -> str | None:
        if not (words := tuple(without_prefixes(line))):
            return None
        prefixes = line[: len(line) - len(words)]
        if "xargs" in prefixes:
            words = (*(word for word in words if word != "{}"), *context.stdin.split()[:50])
        command = Command(self._log, self._step, source, words, context.shell.place, context.stdin, environment)
        command.via = _through(context.via, privilege_prefix(prefixes))
        command.environment += tuple(word for word in prefixes if re.match(r"\w+=", word))
        command.targets = targets_of(words, command.environment, context.shell.variables)
        command.stdin = command.stdin or script_given(command, self.files)
        command.process = "" if "timeout" in prefixes else context.process
        command.lineage = self._values.lineage((*words[1:], context.stdin[:2000], *environment))
        command.after, command.instead_of = context.after, context.instead_of
        self._commands.append(command)
        change_shell(command, context.shell, self._values)
        inside = replace(context, after=command, process=command.process, via=command.via)
        if words[0] in self._functions:
            arguments = {str(number): word for number, word in enumerate(words)}
            context.shell.variables.update(arguments, **{"@": SEPARATOR.join(words[1:])})
            command.words = ("true",)  # what counts is its body, and not its name
            return self._script(self._functions[words[0]], inside)
        if words[0] in ("eval", "source", "."):
            known = self.files.get(command.place.locate(words[-1]), "")
            return self._script(self._parse(" ".join(words[1:]) if words[0] == "eval" else known), inside)
        if script := program_as_script(command, self.files):
            self._subshell(self._parse(script), replace(inside, stdin="", process="", via=None), context.shell.child())
        program = line[len(prefixes)]
        if inner := inner_command(words) or (Inner(path=program) if program.endswith(".sh") else None):
            return self._enter(inner, command, inside)
        return printed_by(command, self.files)

    def _enter(self, inner: Inner, outer: Command, context: Context) -> str | None:
        shell = context.shell.child() if inner.host is None else Shell(Place(inner.host, "~"))
        context = replace(context, via=_through(context.via, inner.via))
        if inner.detached:
            context = replace(context, process=self._values.make("!", "new"))
        if inner.words:
            return self._run(outer.source, inner.words, replace(context, shell=shell))
        if inner.script:
            return self._subshell(self._parse(inner.script), context, shell)
        script = self.files.get(outer.place.locate(inner.path), "") if inner.path else context.stdin
        return self._subshell(self._parse(script), replace(context, stdin=""), shell)

    def _expander(self, context: Context) -> Expander:
        def substitute(script: Script, name: str) -> str:
            start = len(self._commands)
            printed = self._subshell(script, replace(context, stdin="", process=""), context.shell.child())
            return self._result(name, start, hold=True) if printed is None else printed.strip("\n")

        return Expander(context.shell.variables, context.shell.place.cwd, substitute)

    def _result(self, name: str, start: int, *, hold: bool) -> str:
        """A stand-in for what the commands from `start` on print."""
        commands = self._commands[start:]
        if commands and commands[-1].program == "mktemp":
            before, after = temporary_name(commands[-1])
            shape = rf"{re.escape(posixpath.basename(before) or '/')}(?!XXX)([A-Za-z0-9]{{3,16}}){re.escape(after)}"
            return before + self._values.make(name or "mktemp…", "new", shape=shape) + after
        lineage = frozenset[str]().union(*(command.lineage for command in commands))
        result = self._values.make(name or f"{commands[0].program if commands else ''}…", "unknown", lineage=lineage)
        for command in commands if hold else ():
            command.holders |= {result}
        return result
