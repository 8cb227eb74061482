"""Imports, and other places where one file names another."""

import re
from collections.abc import Iterator

from ast_grep_py import SgNode

from loose_ends.inputs.code.nodes import dotted_name, parts_of, span_of
from loose_ends.inputs.code.outline import Import

_DOTTED_PATH = re.compile(r"[A-Za-z_]\w*(\.[A-Za-z_]\w*)+")


def imports_of(statements: list[SgNode], grammar: str) -> Iterator[Import]:
    read = {"python": _python, "go": _go}.get(grammar, _javascript)
    return (found for statement in statements for found in read(statement))


def named_modules(calls: list[SgNode], strings: list[SgNode], grammar: str) -> Iterator[Import]:
    """`require("./x")` and `import("./x")`; in Python, a string such as "shop.urls"."""
    if grammar == "python":
        yield from (Import(span_of(node), node.text()) for node in strings if _DOTTED_PATH.fullmatch(node.text()))
        return
    for call in calls:
        callee, arguments = call.field("function"), parts_of(call.field("arguments"))
        if (
            callee
            and callee.kind() in ("identifier", "import")
            and callee.text() in ("require", "import")
            and arguments
        ):
            yield from _required(call, dotted_name(arguments[0]))


def _python(statement: SgNode) -> Iterator[Import]:
    span, origin = span_of(statement), statement.field("module_name")
    for node in statement.field_children("name"):
        name, alias = (node.field("name") or node).text(), (node.field("alias") or node).text()
        yield Import(span, origin.text(), alias, name) if origin else Import(span, name, alias)
    if origin and statement.find(kind="wildcard_import"):
        yield Import(span, origin.text(), "*")


def _go(spec: SgNode) -> Iterator[Import]:
    module, alias = dotted_name(spec.field("path")), spec.field("name")
    package = re.sub(r"/v\d+$", "", module).rpartition("/")[2]
    yield Import(span_of(spec), module, alias.text() if alias else package)


def _javascript(statement: SgNode) -> Iterator[Import]:
    if not (origin := statement.field("source")):
        return
    span, module = span_of(statement), dotted_name(origin)
    clauses = [part for part in parts_of(statement) if part.kind() != "string"]
    if not clauses:
        yield Import(span, module, "*" if statement.kind() == "export_statement" else "")
    for part in (inner for clause in clauses for inner in parts_of(clause)):
        if part.kind() == "identifier":
            yield Import(span, module, part.text(), "default")
        elif part.kind() == "namespace_import":
            yield Import(span, module, part.text().split()[-1])
        else:
            for specifier in parts_of(part) if part.kind() == "named_imports" else [part]:
                name = dotted_name(specifier.field("name"))
                yield Import(span, module, dotted_name(specifier.field("alias")) or name, name)


def _required(call: SgNode, module: str) -> Iterator[Import]:
    span, holder, member = span_of(call), call.parent(), ""
    if holder and holder.kind() in ("member_expression", "await_expression"):
        member, holder = dotted_name(holder.field("property")), holder.parent()
    target = holder.field("name") if holder and holder.kind() == "variable_declarator" else None
    if target is None or target.kind() == "identifier":
        yield Import(span, module, target.text() if target else "", member)
        return
    for part in parts_of(target):
        yield Import(span, module, dotted_name(part.field("value") or part), dotted_name(part.field("key") or part))
