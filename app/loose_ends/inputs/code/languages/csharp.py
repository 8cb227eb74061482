"""C#."""
# ruff: noqa: RUF012  (the base class types the tables as read-only)

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from loose_ends.inputs.code.outline import Binding, Call, Import, Parameter, Span
from loose_ends.inputs.code.syntax.classes import ClassPerFile
from loose_ends.inputs.code.syntax.nodes import part, parts_of, search_in_context, span_of
from loose_ends.inputs.code.syntax.program import CallForm, ChoiceForm, Nodes

if TYPE_CHECKING:
    from ast_grep_py import SgNode

    from loose_ends.inputs.code.modules import Modules

_ROUTES = ("MapGet", "MapPost", "MapPut", "MapPatch", "MapDelete", "MapMethods", "MapGroup")


class CSharp(ClassPerFile):
    selves = ("this", "base")
    implicit_self = True
    joins_packages = True
    definition = re.compile(r"\b(?:class|interface|record|struct) +(\w+)|[\w>\]?] +(\w+)[(<]")

    strings = ("string_literal_content", "string_content", "raw_string_content", "verbatim_string_literal")
    quoted = ("string_literal",)
    wrappers = (
        *("parenthesized_expression", "await_expression", "postfix_unary_expression", "generic_name"),
        *("nullable_type", "argument", "primary_constructor_base_type"),
    )
    members = {
        "member_access_expression": ("expression", "name"),
        "qualified_name": (0, "name"),
        "conditional_access_expression": ("condition", 1),
    }
    indexes = {"element_access_expression": ("expression", "subscript")}
    calls = {
        "invocation_expression": CallForm("function"),
        "object_creation_expression": CallForm("type", "initializer|arguments"),
    }
    decorators = {"attribute": CallForm("name", 1)}
    assignments = {
        **dict.fromkeys(("assignment_expression", "foreach_statement"), ("left", "right")),
        "variable_declarator": ("name", 1),
    }
    functions = ("method_declaration", "constructor_declaration", "local_function_statement", "lambda_expression")
    constructors = ("constructor_declaration",)
    classes = ("class_declaration", "record_declaration", "struct_declaration", "interface_declaration")
    comparisons = ("binary_expression", "is_pattern_expression")
    choices = {
        "if_statement": ChoiceForm("if"),
        "conditional_expression": ChoiceForm("ternary"),
        "switch_statement": ChoiceForm("switch", "value", (), ("switch_section",)),
        "switch_expression": ChoiceForm("ternary", 0, (), ("switch_expression_arm",)),
        **dict.fromkeys(("foreach_statement", "for_statement", "while_statement"), ChoiceForm("loop", "", ("body",))),
        "try_statement": ChoiceForm("try", "", ("body",), ("catch_clause",)),
    }
    exits = {
        "return_statement": "return",
        "throw_statement": "raise",
        "continue_statement": "jump",
        "break_statement": "jump",
    }
    imports = ("using_directive", "field_declaration", "parameter")

    def search(self, root: SgNode, pattern: str) -> list[SgNode]:
        if pattern.endswith(")") and not pattern.startswith("new "):  # a call cannot stand on its own
            return search_in_context(root, f"class _ {{ void _() {{ {pattern}; }} }}", "invocation_expression")
        return super().search(root, pattern)

    def dotted(self, node: SgNode | None) -> str:
        """Without the arguments of generics."""
        name = super().dotted(node).replace("..", ".")
        return re.sub(r"<[^()]*?>+(?=[.(]|$)", "", name) if "<" in name else name

    def call(self, node: SgNode) -> Call | None:
        call = super().call(node)
        return self.whole_chain(call, node) if call and call.name.rpartition(".")[2] in _ROUTES else call

    def argument(self, node: SgNode) -> tuple[str, Span]:
        name = part(node, "name|left") if node.kind().endswith(("argument", "assignment_expression")) else None
        return (name.text(), span_of(parts_of(node)[-1])) if name else ("", span_of(node))

    def assignment(self, node: SgNode) -> Binding | None:
        """In `new Cookie { Secure = true }`, no variable gets a value."""
        binding, parent = super().assignment(node), node.parent()
        return (
            binding._replace(variables=())
            if binding and parent and parent.kind() == "initializer_expression"
            else binding
        )

    def result(self, function: SgNode) -> SgNode | None:
        body = function.field("body")
        return body if body and body.kind() != "block" else None

    def bases(self, node: SgNode) -> Iterable[SgNode]:
        return [name for clause in parts_of(node) if clause.kind() == "base_list" for name in parts_of(clause)]

    def parameters(self, function: SgNode) -> Iterator[Parameter]:
        if (lone := function.field("parameters")) and lone.kind() == "implicit_parameter":
            yield Parameter(span_of(lone), (lone.text(),))
        yield from super().parameters(function)

    def imported(self, nodes: Nodes) -> Iterator[Import]:
        declared = []
        for node in nodes["imports"]:
            if node.kind() == "using_directive":
                yield Import(span_of(node), module := self.dotted(part(node, -1)), f"using {module}")
            elif typed := node.find(kind="variable_declaration") if node.kind() == "field_declaration" else node:
                names = [
                    it.field("name")
                    for it in (typed, *parts_of(typed))
                    if it.kind() in ("parameter", "variable_declarator")
                ]
                declared += [(node, self.dotted(name), self.dotted(typed.field("type"))) for name in names]
        yield from self.typed(declared)

    def stems(self, name: str) -> Sequence[str]:
        return (name[1:], name) if re.match("I[A-Z]", name) else (name, f"{name}Attribute")

    def member_of(self, importer: str, found: Import, modules: Modules) -> str:
        files = self.files_of(importer, found, modules)
        return posixpath.basename(files[0]).removesuffix(".cs") if files else found.member
