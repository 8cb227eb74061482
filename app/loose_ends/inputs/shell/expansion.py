"""From a word as written to the arguments that a program gets."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from loose_ends.inputs.shell.syntax import Script, Substitution, Text, Variable, Word
from loose_ends.inputs.shell.values import from_environment

_BRACES = re.compile(r"\{([^{},]*(?:,[^{},]*)+)\}")
_VALUE_LIMIT = 20_000  # a script can double a variable's length on every line
_USUAL = {"HOME": "~", "TMPDIR": "/tmp"}


@dataclass(frozen=True, slots=True)
class Expander:
    variables: Mapping[str, str]
    cwd: str
    substitute: Callable[[Script, str], str]  # a script, and the variable that is to hold what it prints

    def text(self, word: Word, name: str = "") -> str:
        return "".join(self._part(part, name) for part in word)

    def words(self, words: Iterable[Word]) -> list[str]:
        return [argument for word in words for argument in self._arguments(word)]

    def _arguments(self, word: Word) -> list[str]:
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
            return self.variables[part.name][:_VALUE_LIMIT]
        if part.name == "PWD":
            return self.cwd or "."
        return _USUAL.get(part.name) or self.text(part.default) or from_environment(part.name)
