"""Java."""
# ruff: noqa: RUF012  (the base class types the tables as read-only)

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from loose_ends.inputs.code.outline import Import, Parameter
from loose_ends.inputs.code.syntax.classes import ClassPerFile
from loose_ends.inputs.code.syntax.nodes import parts_of, search_in_context, span_of
from loose_ends.inputs.code.syntax.program import CallForm, ChoiceForm, Nodes

if TYPE_CHECKING:
    from ast_grep_py import SgNode

    from loose_ends.inputs.code.modules import Modules


class Java(ClassPerFile):
    reference = re.compile(rb"(?:(?<![\w$.])|(?<=\)\.))[A-Za-z_$][\w$]*(?:\s*(?:\.|::)\s*[A-Za-z_$][\w$]*)*")
    dot = re.compile(rb"\s*(?:\.|::)\s*")
    accessor = re.compile(rb"\s*\.\s*(?!to[A-Z]|trim|strip|get\(|normalize)(\w+)\(\)")
    selves = ("this", "super")
    implicit_self = True
    joins_packages = True
    definition = re.compile(r"\b(?:class|interface|record|enum) +(\w+)|[\w>\]] +(\w+)\(")

    comments = ("line_comment", "block_comment")
    strings = ("string_fragment", "multiline_string_fragment")
    quoted = ("string_literal",)
    wrappers = ("parenthesized_expression", "generic_type", "superclass")
    members = {
        "field_access": ("object", "field"),
        "scoped_identifier": ("scope", "name"),
        "scoped_type_identifier": (0, -1),
    }
    indexes = {"array_access": ("array", "index")}
    calls = {"method_invocation": CallForm("name", receiver="object"), "object_creation_expression": CallForm("type")}
    decorators = dict.fromkeys(("annotation", "marker_annotation"), CallForm("name"))
    keyword_arguments = entries = ("element_value_pair",)
    assignments = {
        "assignment_expression": ("left", "right"),
        **dict.fromkeys(("variable_declarator", "enhanced_for_statement", "resource"), ("name", "value")),
    }
    functions = ("method_declaration", "constructor_declaration", "lambda_expression")
    constructors = ("constructor_declaration",)
    classes = ("class_declaration", "interface_declaration", "record_declaration", "annotation_type_declaration")
    choices = {
        "if_statement": ChoiceForm("if"),
        "ternary_expression": ChoiceForm("ternary"),
        "switch_expression": ChoiceForm("ternary", arms=(), cases=("switch_rule", "switch_block_statement_group")),
        **dict.fromkeys(
            ("enhanced_for_statement", "for_statement", "while_statement"), ChoiceForm("loop", "", ("body",))
        ),
        **dict.fromkeys(
            ("try_statement", "try_with_resources_statement"), ChoiceForm("try", "", ("body",), ("catch_clause",))
        ),
    }
    exits = {
        "return_statement": "return",
        "throw_statement": "raise",
        "continue_statement": "jump",
        "break_statement": "jump",
    }
    imports = ("import_declaration", "field_declaration", "record_declaration")

    def search(self, root: SgNode, pattern: str) -> list[SgNode]:
        if pattern.endswith(")") and not pattern.startswith(("@", "new ")):  # a call cannot stand on its own
            return search_in_context(root, f"class _ {{ void _() {{ {pattern}; }} }}", "method_invocation")
        return super().search(root, pattern)

    def result(self, function: SgNode) -> SgNode | None:
        body = function.field("body")
        return body if body and function.kind() == "lambda_expression" and body.kind() != "block" else None

    def bases(self, node: SgNode) -> Iterable[SgNode]:
        lists = (it for clause in parts_of(node) if clause.kind().endswith("_interfaces") for it in parts_of(clause))
        return [*filter(None, [node.field("superclass")]), *(name for each in lists for name in parts_of(each))]

    def parameters(self, function: SgNode) -> Iterator[Parameter]:
        if (lone := function.field("parameters")) and lone.kind() == "identifier":
            yield Parameter(span_of(lone), (lone.text(),))
        yield from super().parameters(function)

    def imported(self, nodes: Nodes) -> Iterator[Import]:
        modules: dict[str, str] = {}
        declared = []
        for node in nodes["imports"]:
            if node.kind() == "field_declaration":
                kind = self.dotted(node.field("type"))
                names = (self.dotted(it.field("name")) for it in node.field_children("declarator"))
                declared += [(node, name, modules.get(kind, kind)) for name in names if not name.isupper()]
            elif node.kind() == "record_declaration":
                for component in parts_of(node.field("parameters")):
                    kind = self.dotted(component.field("type"))
                    declared.append((component, self.dotted(component.field("name")), modules.get(kind, kind)))
            elif not node.find(kind="asterisk") and (parts := parts_of(node)):
                owner, _, name = (module := self.dotted(parts[0])).rpartition(".")
                modules[name] = module
                yield Import(span_of(node), owner if node.text().startswith("import static") else module, name, name)
        yield from self.typed(declared)

    def stems(self, name: str) -> Sequence[str]:
        return (f"{name}Impl", f"impl/{name}Impl", name)

    def member_of(self, importer: str, found: Import, modules: Modules) -> str:
        files = self.files_of(importer, found, modules)
        return (
            posixpath.basename(files[0]).removesuffix(".java") if files and found.member[0].isupper() else found.member
        )

    def module_name(self, path: str) -> str:
        return super().module_name(path).removesuffix("Impl")
