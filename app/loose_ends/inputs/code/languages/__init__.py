"""The languages that are read, each through one adapter, and which of them a file is in."""

import re
from functools import lru_cache

from loose_ends.inputs.code.languages.csharp import CSharp
from loose_ends.inputs.code.languages.go import Go
from loose_ends.inputs.code.languages.hcl import Hcl
from loose_ends.inputs.code.languages.java import Java
from loose_ends.inputs.code.languages.javascript import JavaScript
from loose_ends.inputs.code.languages.php import Php
from loose_ends.inputs.code.languages.python import Python
from loose_ends.inputs.code.languages.ruby import Ruby
from loose_ends.inputs.code.languages.sql import Sql
from loose_ends.inputs.code.languages.text import Text
from loose_ends.inputs.code.languages.yaml import Yaml
from loose_ends.inputs.code.syntax.language import Language

TEXT = Text()
LANGUAGES: dict[str, Language] = {
    language.name: language
    for language in (
        Python(),
        JavaScript(),
        Go(),
        Ruby(),
        Php(),
        Java(),
        CSharp(),
        Yaml(),
        Hcl(),
        Sql(),
        TEXT,
    )
}
PROGRAMMING = tuple(name for name, language in LANGUAGES.items() if language.is_program)

_BY_SUFFIX = {suffix: language for language in LANGUAGES.values() for suffix in language.suffixes}
_BY_INTERPRETER = {program: language for language in LANGUAGES.values() for program in language.interpreters}
_PROGRAM = re.compile(r"[/ ]([a-z][a-z-]*)[\d.]*(?=\s|$)")

# So that a report can name what no adapter reads.
_OTHER_LANGUAGES = {
    "C and C++": ".c .h .cc .cpp .cxx .hpp",
    "Clojure": ".clj .cljs",
    "Dart": ".dart",
    "Elixir": ".ex .exs",
    "ERB": ".erb",
    "Erlang": ".erl",
    "Haskell": ".hs",
    "JSP": ".jsp",
    "Kotlin": ".kt .kts",
    "Lua": ".lua",
    "Objective-C": ".m .mm",
    "Perl": ".pl .pm",
    "PowerShell": ".ps1",
    "R": ".r",
    "Razor": ".cshtml .razor",
    "Rust": ".rs",
    "Scala": ".scala",
    "shell": ".sh .bash .zsh",
    "Solidity": ".sol",
    "Svelte": ".svelte",
    "Swift": ".swift",
    "Vue": ".vue",
    "Zig": ".zig",
}
_OTHER = {extension: name for name, extensions in _OTHER_LANGUAGES.items() for extension in extensions.split()}


def language_of(path: str, text: str = "") -> Language:
    """By its suffix. Given its text, a script whose suffix says nothing goes by its first line."""
    language = _BY_SUFFIX.get(_suffix(path))
    if language is None and text.startswith("#!") and _suffix(path) not in _OTHER:
        programs = _PROGRAM.findall(text[:200].splitlines()[0])
        language = next((_BY_INTERPRETER[program] for program in programs if program in _BY_INTERPRETER), None)
    return language or TEXT


def grammar_of(path: str, language: Language) -> str | None:
    return language.suffixes.get(_suffix(path), next(iter(language.suffixes.values()), None))


def unparsed_language(path: str) -> str | None:
    """The name of a programming language whose syntax is not read."""
    return None if _suffix(path) in _BY_SUFFIX else _OTHER.get(_suffix(path))


@lru_cache(maxsize=50_000)
def _suffix(path: str) -> str:
    return path[path.rfind(".") :].lower()
