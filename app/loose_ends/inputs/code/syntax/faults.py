"""Whether an edit breaks a file's syntax. Parsers run in the child process, and run nothing that they read."""

import ast
import json
import tomllib
import warnings
from collections.abc import Callable, Mapping

from loose_ends.core.fix import Refused
from loose_ends.inputs.child import Crashed, run_in_child
from loose_ends.inputs.code.languages import grammar_of, language_of, unparsed_language

# Of languages that have no adapter, those for which ast-grep has a grammar.
_GRAMMARS = {"C and C++": "cpp", "shell": "bash"} | {
    name: name.lower() for name in ("Elixir", "Haskell", "Kotlin", "Lua", "Rust", "Scala", "Solidity", "Swift")
}
# A grammar forgives what a language's own parser does not, such as Python's indentation.
_PARSERS: dict[str, Callable[[str], object]] = {"py": ast.parse, "json": json.loads, "toml": tomllib.loads}


def check_syntax(versions: Mapping[str, tuple[str, str]]) -> tuple[str, ...]:
    """Raises `Refused` where a path's new text has more faults than its old. Gives the paths that nothing parses."""
    unparsed = []
    results = run_in_child(_faults, [(path, text) for path, texts in versions.items() for text in texts])
    for path, before, after in zip(versions, results[::2], results[1::2], strict=True):
        if isinstance(after, Crashed) or isinstance(before, Crashed):
            raise Refused(f"The syntax of {path} could not be read.")
        if after is None:
            unparsed.append(path)
        elif worse := [new for old, new in zip(before or after, after, strict=True) if len(new) > len(old)]:
            raise Refused(f"With the patch, {path} does not parse: {worse[0][-1]}.")
    return tuple(unparsed)


def _faults(file: tuple[str, str]) -> tuple[list[str], list[str]] | None:
    """By the language's own parser, and by a grammar."""
    path, text = file
    language = language_of(path, text)
    parser = _PARSERS.get(path.rpartition(".")[2].lower())
    grammar = grammar_of(path, language) or _GRAMMARS.get(unparsed_language(path) or "")
    if not (parser or grammar):
        return None
    if not text.strip():
        return [], []
    own = _by_parser(parser, text) if parser else []
    return own, _by_grammar(grammar, language.parsable(text)) if grammar and (own or not parser) else []


def _by_parser(parser: Callable[[str], object], text: str) -> list[str]:
    try:
        with warnings.catch_warnings(action="ignore"):
            parser(text)
    except (SyntaxError, ValueError) as error:
        return [str(error).replace("<unknown>, ", "")]
    return []


def _by_grammar(grammar: str, text: str) -> list[str]:
    from ast_grep_py import SgRoot

    lines, waiting = [], SgRoot(text.encode(errors="replace").decode(), grammar).root().children()
    if waiting and (root := waiting[0].parent()) and root.kind() == "ERROR":
        waiting = [root]
    while waiting:
        node = waiting.pop()
        children = node.children()
        # A token with no text is one that the parser had to make up.
        if node.kind() == "ERROR" or not (children or node.text() or node.is_named()):
            lines.append(node.range().start.line + 1)
        waiting += children
    return [f"there is a fault at line {line}" for line in sorted(lines)]
