"""From text to `syntax`. The parser can crash on hostile text, so call `parse_script` in a child process."""

import re
from collections.abc import Iterable
from dataclasses import replace

from ast_grep_py import SgNode, SgRoot

from loose_ends.inputs.shell.syntax import (
    Call,
    Function,
    Group,
    Joint,
    Loop,
    Script,
    Statement,
    Substitution,
    Text,
    Variable,
    Word,
)

_JOINTS: dict[str, Joint] = {"&&": "&&", "||": "||", "|": "|", "|&": "|"}
_CALLS = {"command", "declaration_command", "unset_command", "variable_assignments"}
_SEQUENCES = {"list", "pipeline", "negated_command", "do_group", "elif_clause", "else_clause", "case_item", "ERROR"}
_GROUPS = {"subshell", "compound_statement", "if_statement", "while_statement", "case_statement"}
_EXPANSIONS = {"simple_expansion", "expansion", "command_substitution", "process_substitution"}
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
_QUOTED_ESCAPE = re.compile(r'\\([$`"\\])|\\\n')


def parse_script(text: str) -> Script:
    # The grammar wants a line end after a here-document, and refuses lone surrogates.
    clean = text.encode(errors="replace").decode().replace("\r\n", "\n") + "\n"
    return _script(SgRoot(clean, "bash").root().children())


def _script(nodes: Iterable[SgNode]) -> Script:
    statements: list[Statement] = []
    _extend(statements, nodes)
    return tuple(statements)


def _extend(statements: list[Statement], nodes: Iterable[SgNode]) -> None:
    """Flattens lists and pipelines, whose nesting in the grammar is not the shell's."""
    joint: Joint = ";"
    pending = list(nodes)[::-1]
    while pending:
        node = pending.pop()
        kind = node.kind()
        if kind in _SEQUENCES or kind == "redirected_statement":
            pending += reversed(node.children())
        elif kind in _JOINTS:
            joint = _JOINTS[kind]
        elif kind == "&" and statements:
            statements[-1] = replace(statements[-1], background=True)
        elif kind.endswith("_redirect") and statements:
            statements[-1] = _redirected(statements[-1], node)
            if kind == "heredoc_redirect":
                pending += reversed(node.children())  # the rest of the line that opens it
        elif body := _body(node):
            statements.append(Statement(body, joint))
            joint = ";"
            if kind == "command":
                pending += (child for child in node.children() if child.kind().endswith("_redirect"))


def _body(node: SgNode) -> Call | Group | Loop | Function | None:
    kind = node.kind()
    if kind in _CALLS:
        return _call(node.text(), node.children())
    if kind == "variable_assignment":
        return _call(node.text(), [node])
    if kind == "test_command":
        return Call(node.text(), ((Text("test"),), *((Text(word.strip("\"'")),) for word in node.text().split()[1:-1])))
    if kind in _GROUPS:
        return Group(_script(_reachable(node.children())), subshell=kind == "subshell")
    if kind in ("for_statement", "c_style_for_statement", "function_definition"):
        script = _script(node.field_children("body"))
        if name := node.field("name"):
            return Function(script, name.text())
        variable = node.field("variable")
        return Loop(script, variable.text() if variable else "_", tuple(map(_word, node.field_children("value"))))
    return None


def _reachable(children: list[SgNode]) -> list[SgNode]:
    """Without the branch that a constant condition rules out."""
    start = [child.text() for child in children[:5] if child.kind() != ";"][:3]
    otherwise = ("elif_clause", "else_clause")
    if start == ["if", "true", "then"]:
        return [child for child in children if child.kind() not in otherwise]
    if start == ["if", "false", "then"]:
        return [child for child in children if child.kind() in otherwise]
    return children


def _call(source: str, children: list[SgNode]) -> Call:
    assignments = tuple(_assignment(child) for child in children if child.kind() == "variable_assignment")
    words = (
        _word(child)
        for child in children
        if child.kind() != "variable_assignment" and not child.kind().endswith("_redirect")
    )
    return Call(source, tuple(words), assignments)


def _assignment(node: SgNode) -> tuple[str, Word]:
    value = node.field("value")
    return node.children()[0].text(), _word(value) if value else ()


def _redirected(statement: Statement, node: SgNode) -> Statement:
    children = node.children()
    if node.kind() == "herestring_redirect":
        return replace(statement, stdin=_word(children[-1]))
    if node.kind() == "heredoc_redirect":
        return replace(statement, stdin=_here_document(children))
    descriptor = children[0].text() if children[0].kind() == "file_descriptor" else ""
    operator = children[1 if descriptor else 0].text()
    targets = tuple(map(_word, node.field_children("destination")))
    if targets[1:] and isinstance(statement.body, Call):  # arguments that follow the redirection
        statement = replace(statement, body=replace(statement.body, words=statement.body.words + targets[1:]))
    if targets and operator == "<":
        return replace(statement, reads=targets[0])
    if targets and descriptor in ("", "1") and operator in (">", ">>", ">|", "&>", "&>>"):
        return replace(statement, writes=(*statement.writes, targets[0]), appends=operator.endswith(">>"))
    return statement


def _here_document(children: list[SgNode]) -> Word:
    parts = {child.kind(): child for child in children}
    body, start = parts.get("heredoc_body"), parts.get("heredoc_start")
    if body is None or start is None:
        return ()
    return (Text(body.text(), quoted=True),) if start.text()[0] in "'\"\\" else _interpolated(body, body.text())


def _word(node: SgNode, *, quoted: bool = False) -> Word:
    text = node.text()
    match node.kind():
        case "command_name" | "concatenation":
            return tuple(part for child in node.children() for part in _word(child))
        case "array":
            return tuple(part for child in node.children()[1:-1] for part in (*_word(child), Text(" ")))
        case "raw_string":
            return (Text(text[1:-1], quoted=True),)
        case "ansi_c_string":
            return (Text(text[2:-1].replace("\\n", "\n"), quoted=True),)
        case "string":
            return _interpolated(node, text[1:-1])
        case "simple_expansion" | "expansion":
            return (_variable(node, quoted=quoted),)
        case "command_substitution" | "process_substitution":
            return (Substitution(_script(node.children()), quoted),)
    return (Text(_ESCAPE.sub(r"\1", text)),)


def _variable(node: SgNode, *, quoted: bool) -> Variable:
    name, bracket, _ = node.text().strip().lstrip("$").strip("{}").partition("[")
    children = node.children()
    if len(children) > 3 and children[2].text() in (":-", "-", ":=", ":?", "?"):
        default = _word(children[3]) if len(children) > 4 and "?" not in children[2].text() else ()
        return Variable(children[1].text(), quoted, default)
    if trimmed := re.fullmatch(r"(\w+)((?:##?|%%?)[^$`'\"]*)", name):
        return Variable(trimmed[1], quoted, trim=trimmed[2])
    return Variable(name, quoted and not bracket and name != "@")


def _interpolated(node: SgNode, text: str) -> Word:
    """The grammar leaves line ends out of a string's pieces, so they are cut from its text."""
    parts: list[Text | Variable | Substitution] = []
    done = seen = 0
    for child in node.children():
        piece = child.text().strip()
        start = text.find(piece, seen) if child.is_named() else -1
        if start < 0:
            continue
        seen = start + len(piece)
        if child.kind() in _EXPANSIONS:
            parts += (_unescaped(text[done:start]), *_word(child, quoted=True))
            done = seen
    return (*parts, _unescaped(text[done:]))


def _unescaped(text: str) -> Text:
    return Text(_QUOTED_ESCAPE.sub(r"\1", text), quoted=True)
