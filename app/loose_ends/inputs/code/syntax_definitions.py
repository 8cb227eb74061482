"""Functions, classes and top-level statements."""

from collections.abc import Iterator

from ast_grep_py import SgNode

from loose_ends.inputs.code.nodes import dotted_name, first_field, parts_of, span_of, variables_of
from loose_ends.inputs.code.outline import Definition, Parameter, Span

_CLASSES = ("class_definition", "class_declaration", "abstract_class_declaration")
# Nodes that give an anonymous function its name.
_NAMERS = ("variable_declarator", "pair", "assignment_expression", "public_field_definition")
# Nodes that add only keywords or decorators to the definition inside them.
_DRESSINGS = ("decorated_definition", "export_statement", "lexical_declaration", "variable_declaration")
_GROUPS = ("var_declaration", "var_spec_list", "const_declaration", "type_declaration")
_HOLDERS = ("export_statement", "expression_statement", "lexical_declaration", "variable_declaration")


def definition_of(node: SgNode) -> Definition:
    whole, name = node, node.field("name")
    if (parent := node.parent()) and parent.kind() in _NAMERS:
        whole, name = parent, first_field(parent, "name", "key", "left")
    while (parent := whole.parent()) and parent.kind() in _DRESSINGS:
        whole = parent
    first = whole
    while (previous := first.prev()) and previous.kind() == "decorator":
        first = previous
    span = Span(span_of(first).start, span_of(whole).end)
    body = span_of(node.field("body") or node).start
    title = _last_word(name) or ("default" if _is_default_export(whole) else "")
    if node.kind() in _CLASSES:
        return Definition(span, "class", title, body, bases=_bases(node))
    receivers = parts_of(node.field("receiver"))
    receiver = dotted_name(receivers[0].field("type")) if receivers else ""
    return Definition(span, "function", title, body, tuple(_parameters(node)), receiver=receiver)


def statements_of(parent: SgNode) -> Iterator[Definition]:
    for node in parts_of(parent):
        if node.kind() in _GROUPS:
            yield from statements_of(node)
        else:
            span = span_of(node)
            yield from (Definition(span, "statement", name, span.start) for name in _names_defined(node) or [""])


def _names_defined(statement: SgNode) -> list[str]:
    if _is_default_export(statement):
        return ["default"]
    node = statement
    while node.kind() in _HOLDERS and (parts := parts_of(node)):
        node = parts[-1]
    if node.kind() in ("assignment", "variable_declarator", "var_spec", "const_spec"):
        target = first_field(node, "left", "name")
        return [] if "." in dotted_name(target) else list(variables_of(target))
    if node.kind() in ("type_spec", "type_alias_declaration", "interface_declaration"):
        return [dotted_name(node.field("name"))]
    if node.kind() == "assignment_expression" and "exports" in dotted_name(node.field("left")).split("."):
        return [_last_word(node.field("left"))]
    return []


def _last_word(name: SgNode | None) -> str:
    dotted = dotted_name(name)
    return "default" if dotted == "module.exports" else dotted.rpartition(".")[2]


def _is_default_export(node: SgNode) -> bool:
    return node.kind() == "export_statement" and any(child.kind() == "default" for child in node.children())


def _parameters(function: SgNode) -> Iterator[Parameter]:
    lone = function.field("parameter")
    for node in [lone] if lone else parts_of(function.field("parameters")):
        variables = variables_of(node)
        if node.kind() == "parameter_declaration":  # Go's `a, b int` is two
            yield from (Parameter(span_of(node), (variable,)) for variable in variables)
        else:
            yield Parameter(span_of(node), variables)


def _bases(node: SgNode) -> tuple[str, ...]:
    heritage = [clause for part in parts_of(node) if part.kind() == "class_heritage" for clause in parts_of(part)]
    bases = [*parts_of(node.field("superclasses")), *(base for clause in heritage for base in parts_of(clause))]
    return tuple(dotted_name(base).removesuffix("[]") for base in bases)
