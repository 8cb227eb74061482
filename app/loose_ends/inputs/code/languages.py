"""Which language a file is in."""

from functools import lru_cache

PROGRAMMING = ("python", "javascript", "go")
LANGUAGES = (*PROGRAMMING, "yaml", "hcl", "sql", "text")

# Extension -> the language that vocabularies name, and ast-grep's grammar for it.
_KNOWN: dict[str, tuple[str, str | None]] = {
    ".py": ("python", "python"),
    **dict.fromkeys((".js", ".jsx", ".mjs", ".cjs", ".tsx"), ("javascript", "tsx")),
    **dict.fromkeys((".ts", ".mts", ".cts"), ("javascript", "typescript")),
    ".go": ("go", "go"),
    **dict.fromkeys((".yml", ".yaml"), ("yaml", "yaml")),
    **dict.fromkeys((".tf", ".tfvars", ".hcl"), ("hcl", "hcl")),
    ".sql": ("sql", None),
}

_OTHER_LANGUAGES = {
    "C and C++": ".c .h .cc .cpp .cxx .hpp",
    "C#": ".cs .cshtml .razor",
    "Clojure": ".clj .cljs",
    "Dart": ".dart",
    "Elixir": ".ex .exs",
    "Erlang": ".erl",
    "Haskell": ".hs",
    "Java": ".java .jsp",
    "Kotlin": ".kt .kts",
    "Lua": ".lua",
    "Objective-C": ".m .mm",
    "Perl": ".pl .pm",
    "PHP": ".php",
    "PowerShell": ".ps1",
    "R": ".r",
    "Ruby": ".rb .erb .rake",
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


@lru_cache(maxsize=50_000)
def language_of(path: str) -> str:
    return _KNOWN.get(_extension(path), ("text", None))[0]


def grammar_of(path: str) -> str | None:
    return _KNOWN.get(_extension(path), ("text", None))[1]


def grammars_of(language: str) -> set[str]:
    return {grammar for name, grammar in _KNOWN.values() if name == language and grammar}


def unparsed_language(path: str) -> str | None:
    """The name of a programming language whose syntax is not read."""
    return _OTHER.get(_extension(path))


def _extension(path: str) -> str:
    return path[path.rfind(".") :].lower()
