"""A shell's own state, and the built-in commands that change it."""

import posixpath
import re
from collections import ChainMap
from dataclasses import dataclass, field, replace

from loose_ends.inputs.shell.command import Command
from loose_ends.inputs.shell.paths import Place
from loose_ends.inputs.shell.values import Values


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
    match command.program:
        case "cd" | "pushd" | "popd":
            _change_folder(shell, "-" if command.program == "popd" else next(iter(operands), "~"), command.step.output)
        case "set":
            shell.strict |= any(re.fullmatch(r"-[a-z]*e[a-z]*", word) for word in command.words)
        case "trap" if {"EXIT", "0", "RETURN"} & set(operands[1:]):
            shell.traps = [] if operands[0] == "-" else operands[:1]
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
