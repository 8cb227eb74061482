"""The languages that are read, each through one adapter, and which of them a file is in."""

import re
from collections.abc import Mapping
from functools import lru_cache
from importlib import import_module
from typing import NamedTuple

from loose_ends.inputs.code.syntax.language import Language


class _Row(NamedTuple):
    adapter: str  # the class, in the module that bears the language's name
    suffixes: Mapping[str, str | None]  # each with ast-grep's grammar; a script with no suffix gets the first
    interpreters: tuple[str, ...] = ()  # the programs that the first line of such a script may name
    manifests: tuple[str, ...] = ()  # the files that mark the top of a package


LANGUAGES = {
    "python": _Row("Python", {".py": "python"}, ("python", "pypy", "uv"), ("pyproject.toml", "setup.py", "manage.py")),
    "javascript": _Row(
        "JavaScript",
        dict.fromkeys((".js", ".jsx", ".mjs", ".cjs", ".tsx"), "tsx")
        | dict.fromkeys((".ts", ".mts", ".cts"), "typescript"),
        ("node", "nodejs", "deno", "bun", "tsx", "ts-node", "zx"),
        ("package.json",),
    ),
    "go": _Row("Go", {".go": "go"}, (), ("go.mod",)),
    "ruby": _Row("Ruby", {".rb": "ruby", ".rake": "ruby"}, ("ruby",), ("Gemfile",)),
    "php": _Row("Php", {".php": "php"}, ("php",), ("composer.json",)),
    "java": _Row("Java", {".java": "java"}, (), ("pom.xml", "build.gradle", "build.gradle.kts")),
    "csharp": _Row("CSharp", {".cs": "csharp"}, (), ("Program.cs",)),
    "yaml": _Row("Yaml", {".yml": "yaml", ".yaml": "yaml"}),
    "hcl": _Row("Hcl", dict.fromkeys((".tf", ".tfvars", ".hcl"), "hcl")),
    "sql": _Row("Sql", {".sql": None}),
    "text": _Row("Text", {}),
}
_LOADED: dict[str, Language] = {}


def adapter(name: str) -> Language:
    """Imported with the first file of its language. There is one of each, whichever thread asks."""
    if name not in _LOADED:
        row = LANGUAGES[name]
        _LOADED.setdefault(name, getattr(import_module(f"{__name__}.{name}"), row.adapter)(name, row.suffixes))
    return _LOADED[name]


TEXT = adapter("text")

_BY_SUFFIX = {suffix: name for name, row in LANGUAGES.items() for suffix in row.suffixes}
_BY_INTERPRETER = {program: name for name, row in LANGUAGES.items() for program in row.interpreters}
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
    name = _BY_SUFFIX.get(_suffix(path))
    if name is None and text.startswith("#!") and _suffix(path) not in _OTHER:
        programs = _PROGRAM.findall(text[:200].splitlines()[0])
        name = next((_BY_INTERPRETER[program] for program in programs if program in _BY_INTERPRETER), None)
    return adapter(name) if name else TEXT


def grammar_of(path: str, language: Language) -> str | None:
    return language.suffixes.get(_suffix(path), next(iter(language.suffixes.values()), None))


def unparsed_language(path: str) -> str | None:
    """The name of a programming language whose syntax is not read."""
    return None if _suffix(path) in _BY_SUFFIX else _OTHER.get(_suffix(path))


@lru_cache(maxsize=50_000)
def _suffix(path: str) -> str:
    return path[path.rfind(".") :].lower()
