"""Go."""
# ruff: noqa: RUF012  (the base class types the tables as read-only)

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from loose_ends.inputs.code.outline import Definition, Import, Parameter
from loose_ends.inputs.code.syntax.nodes import parts_of, search_in_context, span_of
from loose_ends.inputs.code.syntax.program import CallForm, ChoiceForm, Nodes, Program

if TYPE_CHECKING:
    from ast_grep_py import SgNode

    from loose_ends.inputs.code.modules import Modules

_QUOTED_PATH = re.compile(r'"([\w.~-]+/[\w./~-]+)"')


class Go(Program):
    line_ends = ""
    shares_folder = True
    methods_apart = True
    definition = re.compile(r"^(?:func(?: \([^)\n]*\))?|const|var|type) +(\w+)|^\t(\w+) += ", re.MULTILINE)

    strings = ("interpreted_string_literal_content", "raw_string_literal_content")
    quoted = ("interpreted_string_literal", "raw_string_literal")
    wrappers = (
        *("parenthesized_expression", "type_assertion_expression", "unary_expression"),
        *("pointer_type", "generic_type", "literal_element", "expression_list"),
    )
    members = {"selector_expression": ("operand", "field"), "qualified_type": ("package", "name")}
    indexes = {"index_expression": ("operand", "index")}
    calls = {"call_expression": CallForm("function"), "composite_literal": CallForm("type", "body")}
    keyword_arguments = ("keyed_element",)
    assignments = {
        **dict.fromkeys(("short_var_declaration", "assignment_statement", "range_clause"), ("left", "right")),
        **dict.fromkeys(("var_spec", "const_spec"), ("name", "value")),
    }
    entries = ("keyed_element",)
    functions = ("function_declaration", "method_declaration", "func_literal")
    groups = ("var_declaration", "var_spec_list", "const_declaration", "type_declaration")
    choices = {
        "if_statement": ChoiceForm("if"),
        "expression_switch_statement": ChoiceForm("switch", "value", (), ("expression_case", "default_case")),
        "for_statement": ChoiceForm("loop", "", ("body",)),
    }
    exits = {"return_statement": "return", "continue_statement": "jump", "break_statement": "jump"}
    imports = ("import_spec",)

    def search(self, root: SgNode, pattern: str) -> list[SgNode]:
        if pattern.endswith(")"):  # on its own, `a.b(c)` is read as the conversion of c to a type
            return search_in_context(root, f"func _() {{ {pattern} }}", "call_expression")
        return super().search(root, pattern)

    def defined(self, node: SgNode) -> Definition:
        receivers = parts_of(node.field("receiver"))
        return super().defined(node)._replace(receiver=self.dotted(receivers[0].field("type")) if receivers else "")

    def parameters(self, function: SgNode) -> Iterator[Parameter]:
        for node in parts_of(function.field("parameters")):  # `a, b int` is two
            yield from (Parameter(span_of(node), (name.text(),)) for name in node.field_children("name"))

    def names_defined(self, statement: SgNode) -> Sequence[str]:
        defines = statement.kind() in ("var_spec", "const_spec", "type_spec")
        return [self.dotted(statement.field("name"))] if defines else ()

    def imported(self, nodes: Nodes) -> Iterator[Import]:
        for spec in nodes["imports"]:
            module, alias = self.dotted(spec.field("path")), spec.field("name")
            package = re.sub(r"/v\d+$", "", module).rpartition("/")[2]
            yield Import(span_of(spec), module, alias.text() if alias else package)

    def resolve(self, importer: str, module: str, modules: Modules) -> Sequence[str]:
        parts = module.split("/")
        for dropped in range(1, len(parts)):
            for root in modules.folders_above(importer):
                if files := modules.beside(posixpath.join(root, *parts[dropped:], "any.go")):
                    return files
        return ()

    def named_modules(self, text: str) -> set[str]:
        return set(_QUOTED_PATH.findall(text))

    def module_name(self, path: str) -> str:
        return posixpath.basename(posixpath.dirname(path))
