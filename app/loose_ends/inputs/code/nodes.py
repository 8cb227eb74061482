"""Small readings of syntax nodes, alike in Python, JavaScript and Go."""

from collections.abc import Iterable

from ast_grep_py import SgNode

from loose_ends.inputs.code.outline import Span

STRINGS = ("string", "template_string", "interpreted_string_literal", "raw_string_literal")

_MEMBERS = {
    "attribute": ("object", "attribute"),
    "member_expression": ("object", "property"),
    "selector_expression": ("operand", "field"),
    "qualified_type": ("package", "name"),
}
INDEXES = {
    "subscript": ("value", "subscript"),
    "subscript_expression": ("object", "index"),
    "index_expression": ("operand", "index"),
}
_WRAPPERS = (
    "await",
    "await_expression",
    "parenthesized_expression",
    "non_null_expression",
    "as_expression",
    "satisfies_expression",
    "type_assertion_expression",
    "unary_expression",
    "pointer_type",
    "generic_type",
    "literal_element",
    "expression_list",
    "as_pattern_target",
)
_CALLEES = {"call": "function", "call_expression": "function", "new_expression": "constructor"}
_LONGEST_CHAIN = 40
_NOT_BOUND = ("type", "type_annotation", "decorator", "comment")


def span_of(node: SgNode) -> Span:
    extent = node.range()
    return Span(extent.start.index, extent.end.index)


def find_kinds(root: SgNode, kinds: Iterable[str]) -> list[SgNode]:
    return root.find_all(any=[{"kind": kind} for kind in kinds])


def first_field(node: SgNode, *names: str) -> SgNode | None:
    return next((child for name in names if (child := node.field(name))), None)


def parts_of(node: SgNode | None) -> list[SgNode]:
    return [child for child in node.named_children() if child.kind() != "comment"] if node else []


def unwrapped(node: SgNode) -> SgNode:
    while node.kind() in _WRAPPERS and (parts := parts_of(node)):
        node = parts[0]
    return node


def dotted_name(node: SgNode | None) -> str:
    """`(await db).query(User)["a"]?.first` is `db.query().a.first`."""
    pieces: list[str] = []
    while node and len(pieces) < _LONGEST_CHAIN:
        node = unwrapped(node)
        kind = node.kind()
        if kind in _MEMBERS:
            owner, member = map(node.field, _MEMBERS[kind])
            pieces.append(f".{member.text()}" if member else "")
            node = owner
        elif kind in INDEXES:
            owner, index = map(node.field, INDEXES[kind])
            pieces.append(f".{_word(index)}" if index and index.kind() in STRINGS else "[]")
            node = owner
        elif kind in _CALLEES:
            pieces.append("()")
            node = node.field(_CALLEES[kind])
        else:
            pieces.append(_word(node))
            node = None
    return "".join(reversed(pieces))


def variables_of(target: SgNode | None) -> tuple[str, ...]:
    """The variables that an assignment's target or a parameter names; of `a.b[c]`, that is `a`."""
    if target is None:
        return ()
    kind = target.kind()
    if kind in ("identifier", "shorthand_property_identifier_pattern"):
        return (target.text(),)
    if kind in _MEMBERS or kind in INDEXES:
        return (dotted_name(target).partition(".")[0].removesuffix("[]"),)
    if kind != "parameter_declaration" and (inner := first_field(target, "pattern", "name", "left")):
        return variables_of(inner)
    return tuple(
        name for part in target.named_children() if part.kind() not in _NOT_BOUND for name in variables_of(part)
    )


def _word(node: SgNode) -> str:
    if node.kind() in STRINGS:
        return "".join(node.text().strip("\"'`").split())[:80]
    return node.text() if node.is_named_leaf() else "_"
