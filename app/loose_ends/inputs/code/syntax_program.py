"""The outline of a Python, JavaScript, TypeScript or Go file."""

from collections import defaultdict
from collections.abc import Iterator

from ast_grep_py import SgNode

from loose_ends.inputs.code.nodes import (
    INDEXES,
    dotted_name,
    find_kinds,
    first_field,
    parts_of,
    span_of,
    variables_of,
)
from loose_ends.inputs.code.outline import Binding, Call, Outline, Span, Test
from loose_ends.inputs.code.syntax_definitions import definition_of, statements_of
from loose_ends.inputs.code.syntax_imports import imports_of, named_modules

_JAVASCRIPT = {
    "comment": "comment",
    "string": "string_fragment regex_pattern",
    "call": "call_expression new_expression decorator",
    "assignment": "assignment_expression augmented_assignment_expression variable_declarator for_in_statement",
    "entry": "pair public_field_definition shorthand_property_identifier",
    "definition": "function_declaration generator_function_declaration function_expression arrow_function "
    "method_definition class_declaration abstract_class_declaration",
    "test": "binary_expression if_statement ternary_expression switch_statement",
    "index": "subscript_expression",
    "return": "return_statement",
    "import": "import_statement export_statement",
}
# For each grammar, the kinds of node that play each part.
_KINDS = {
    "python": {
        "comment": "comment",
        "string": "string_content",
        "call": "call decorator",
        "assignment": "assignment augmented_assignment named_expression for_statement for_in_clause as_pattern",
        "entry": "pair keyword_argument",
        "definition": "function_definition class_definition",
        "test": "comparison_operator if_statement elif_clause conditional_expression assert_statement",
        "index": "subscript",
        "return": "return_statement",
        "import": "import_statement import_from_statement",
    },
    "typescript": _JAVASCRIPT,
    "tsx": {**_JAVASCRIPT, "comment": "comment jsx_text"},
    "go": {
        "comment": "comment",
        "string": "interpreted_string_literal_content raw_string_literal_content",
        "call": "call_expression composite_literal",
        "assignment": "short_var_declaration assignment_statement var_spec const_spec range_clause",
        "entry": "keyed_element",
        "definition": "function_declaration method_declaration func_literal",
        "test": "binary_expression if_statement expression_switch_statement",
        "index": "index_expression",
        "return": "return_statement",
        "import": "import_spec",
    },
}
_COMPARISONS = ("<", ">", "<=", ">=", "==", "!=", "===", "!==", "in")


def program_outline(root: SgNode, grammar: str) -> Outline:
    part_of = {kind: part for part, kinds in _KINDS[grammar].items() for kind in kinds.split()}
    nodes = defaultdict(list)
    for node in find_kinds(root, part_of):
        nodes[part_of[node.kind()]].append(node)
    docstrings = _docstrings(root) if grammar == "python" else []
    tests = [(node, span_of(test)) for node in nodes["test"] if (test := _test(node))]
    indexes = [index for node in nodes["index"] if (index := node.field(INDEXES[node.kind()][1]))]
    ternaries = [span for node, span in tests if node.kind() in ("ternary_expression", "conditional_expression")]
    return Outline(
        comments=tuple(map(span_of, nodes["comment"] + docstrings)),
        strings=tuple(map(span_of, nodes["string"])),
        calls=tuple(call for node in nodes["call"] if (call := _call(node))),
        bindings=(*_assignments(nodes["assignment"]), *_entries(nodes["entry"])),
        definitions=(*statements_of(root), *map(definition_of, nodes["definition"])),
        tests=tuple(Test(span, _branch(node, "consequence"), _branch(node, "alternative")) for node, span in tests),
        selectors=(*map(span_of, indexes), *ternaries),
        returns=tuple(map(span_of, nodes["return"])),
        imports=(*imports_of(nodes["import"], grammar), *named_modules(nodes["call"], nodes["string"], grammar)),
    )


def _docstrings(root: SgNode) -> list[SgNode]:
    return root.find_all(kind="string", inside={"kind": "expression_statement"})


def _call(node: SgNode) -> Call | None:
    span = span_of(node)
    if node.kind() == "decorator":
        parts = parts_of(node)
        if not parts or parts[0].kind() in ("call", "call_expression"):
            return None  # the call inside it stands for it
        return Call(span, f"@{dotted_name(parts[0])}", Span(span.end, span.end), ())
    name = dotted_name(first_field(node, "function", "constructor", "type"))
    if (parent := node.parent()) and parent.kind() == "decorator":
        name, span = f"@{name}", span_of(parent)
    brackets = first_field(node, "arguments", "body")
    if brackets is None:
        return Call(span, name, Span(span.end, span.end), ())
    lone = brackets.kind() in ("template_string", "generator_expression")
    return Call(span, name, span_of(brackets), tuple(map(_argument, [brackets] if lone else parts_of(brackets))))


def _argument(node: SgNode) -> tuple[str, Span]:
    if node.kind() in ("keyword_argument", "keyed_element") and len(parts := parts_of(node)) == 2:
        return dotted_name(parts[0]), span_of(parts[1])
    return "", span_of(node)


def _assignments(nodes: list[SgNode]) -> Iterator[Binding]:
    for node in nodes:
        target = first_field(node, "left", "name", "alias")
        value = node.child(0) if node.kind() == "as_pattern" else first_field(node, "right", "value")
        if target and value:
            # A loop's own span would take in its body.
            span = Span(span_of(node).start, max(span_of(target).end, span_of(value).end))
            yield Binding(span, dotted_name(target), span_of(value), variables_of(target))


def _entries(nodes: list[SgNode]) -> Iterator[Binding]:
    for node in nodes:
        parts = parts_of(node) or [node]
        key = first_field(node, "key", "name") or parts[0]
        yield Binding(span_of(node), dotted_name(key), span_of(parts[-1]))


def _branch(node: SgNode, name: str) -> Span | None:
    return span_of(branch) if (branch := node.field(name)) else None


def _test(node: SgNode) -> SgNode | None:
    match node.kind():
        case "comparison_operator" | "assert_statement":
            return node
        case "binary_expression":
            return node if (operator := node.field("operator")) and operator.text() in _COMPARISONS else None
        case "conditional_expression":
            return next(iter(parts_of(node)[1:]), None)
        case _:
            return first_field(node, "condition", "value")
