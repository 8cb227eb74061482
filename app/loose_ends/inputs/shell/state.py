"""A shell's own state, the built-in commands that change it, and the arguments that its variables expand to."""

import posixpath
import re
from collections import ChainMap
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase

from loose_ends.core.frozen import frozen
from loose_ends.inputs.shell.command import Command
from loose_ends.inputs.shell.paths import Place
from loose_ends.inputs.shell.syntax import Script, Substitution, Text, Variable, Word
from loose_ends.inputs.shell.targets import chosen_by
from loose_ends.inputs.shell.values import Values, from_environment, is_known


@dataclass(slots=True)
class Shell:
    """What a subshell gets a copy of."""

    place: Place = field(default_factory=Place)
    previous_folder: str = ""
    variables: ChainMap[str, str] = field(default_factory=ChainMap)
    traps: list[str] = field(default_factory=list)
    strict: bool = False  # `set -e`

    def child(self) -> "Shell":
        return replace(self, variables=self.variables.new_child(), traps=[])


def change_shell(command: Command, shell: Shell, values: Values) -> None:
    operands = [word for word in command.words[1:] if word == "-" or not word.startswith("-")]
    shell.variables.update(chosen_by(command.words))
    match command.program:
        case "cd" | "pushd" | "popd":
            _change_folder(shell, "-" if command.program == "popd" else next(iter(operands), "~"), command.step.output)
        case "set":
            shell.strict |= any(re.fullmatch(r"-[a-z]*e[a-z]*", word) for word in command.words)
        case "trap" if {"EXIT", "0", "RETURN"} & set(operands[1:]):
            shell.traps = [] if operands[0] == "-" else operands[:1]
        case "unset" if "-f" not in command.words:
            shell.variables.update(dict.fromkeys(operands, ""))
        case "read":
            lineage = values.lineage([command.stdin])
            shell.variables.update({name: values.make(name, "unknown", lineage=lineage) for name in operands})


def _change_folder(shell: Shell, target: str, output: str) -> None:
    here = shell.place.cwd
    # Many agents start each step in a new shell, and so repeat the same relative `cd`.
    repeated = f"/{here}".endswith(f"/{posixpath.normpath(target)}") and ".." not in target
    if not repeated and f"cd: {target}: " not in output:
        shell.place = replace(shell.place, cwd=shell.previous_folder if target == "-" else shell.place.folder(target))
        shell.previous_folder = here


def _trimmed(value: str, trim: str) -> str:
    if not trim or not is_known(value) or len(value) > 500:
        return value
    glob, lengths = trim.lstrip("#%"), range(len(value) + 1)
    for length in reversed(lengths) if trim[:2] in ("##", "%%") else lengths:
        cut = length if trim[0] == "#" else len(value) - length
        taken, left = (value[:cut], value[cut:]) if trim[0] == "#" else (value[cut:], value[:cut])
        if fnmatchcase(taken, glob):
            return left
    return value


_BRACES = re.compile(r"\{([^{},]*(?:,[^{},]*)+)\}")
SEPARATOR = "\x1f"  # between the arguments in `$@`
_VALUE_LIMIT = 20_000  # a script can double a variable's length on every line
_USUAL = {"HOME": "~", "TMPDIR": "/tmp", "true": "true", "false": "false"}  # the last two are PowerShell's


@frozen
class Expander:
    variables: Mapping[str, str]
    cwd: str
    substitute: Callable[[Script, str], str]  # a script, and the variable that is to hold what it prints

    def text(self, word: Word, name: str = "") -> str:
        return "".join(self._part(part, name) for part in word)

    def words(self, words: Iterable[Word]) -> list[str]:
        return [argument for word in words for argument in self._arguments(word)]

    def _arguments(self, word: Word) -> list[str]:
        if [part.name if isinstance(part, Variable) else part for part in word if part != Text("", True)] == ["@"]:
            return [argument for argument in self.variables.get("@", "").split(SEPARATOR) if argument]
        text = self.text(word)
        if Text("{") in word and (braces := _BRACES.search(text)):
            return [text[: braces.start()] + choice + text[braces.end() :] for choice in braces[1].split(",")[:50]]
        splits = any(not isinstance(part, Text) for part in word) and not any(part.quoted for part in word)
        return text.split() if splits else [text]

    def _part(self, part: Text | Variable | Substitution, name: str) -> str:
        if isinstance(part, Text):
            return part.text
        if isinstance(part, Substitution):
            return self.substitute(part.script, name)[:_VALUE_LIMIT]
        if part.name in self.variables:
            return _trimmed(self.variables[part.name][:_VALUE_LIMIT], part.trim) or self.text(part.default)
        if part.name == "PWD":
            return self.cwd or "."
        return _USUAL.get(part.name) or self.text(part.default) or from_environment(part.name)
