"""JavaScript and TypeScript, with or without JSX."""
# ruff: noqa: RUF012  (the base class types the tables as read-only)

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from loose_ends.inputs.code.outline import Choice, Import, Outline
from loose_ends.inputs.code.syntax.nodes import part, parts_of, search_in_context, span_of
from loose_ends.inputs.code.syntax.program import CallForm, ChoiceForm, Nodes, Program

if TYPE_CHECKING:
    from ast_grep_py import SgNode

    from loose_ends.inputs.code.modules import Modules

_ENDINGS = (".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".mts", ".cts")  # in the order in which they are tried
_QUOTED_PATH = re.compile(r"""["']([\w@~#$-]*[./][\w@./\[\]()-]*)["']""")
_HOLDERS = ("export_statement", "expression_statement", "lexical_declaration", "variable_declaration")
_PROSE = ("jsx_element", "jsx_attribute", "string")  # where the grammar stumbles over a bare `&`
# Each throws unless its first argument is true. `console.assert` only prints.
_ASSERTIONS = ("assert", "assert.ok", "ctx.assert", "invariant")


class JavaScript(Program):
    line_ends = "\r\u2028\u2029"
    selves = ("this",)
    default_export = "default"
    definition = re.compile(
        r"^[ \t]*(?:(?:export|default|async|public|private|protected|static|function|class|const|let|var|type)[ \t]+)+"
        r"(\w+)|^[ \t]+(\w+)(?:\(.*[{(]$|\([^()]*\)[^=;()]*\{| += )|^(?:module\.)?exports\.(\w+)",
        re.MULTILINE,
    )
    folders_own = ("index",)

    strings = ("string_fragment", "regex_pattern")
    quoted = ("string", "template_string")
    variables = ("identifier", "shorthand_property_identifier_pattern")
    wrappers = (
        *("await_expression", "parenthesized_expression", "non_null_expression", "as_expression"),
        *("satisfies_expression", "unary_expression", "generic_type"),
    )
    members = {"member_expression": ("object", "property")}
    indexes = {"subscript_expression": ("object", "index")}
    calls = {"call_expression": CallForm("function"), "new_expression": CallForm("constructor")}
    decorators = {"decorator": CallForm(0)}
    lone_arguments = ("template_string",)
    assignments = {
        "assignment_expression": ("left", "right"),
        "augmented_assignment_expression": ("left", "right"),
        "for_in_statement": ("left", "right"),
        "variable_declarator": ("name", "value"),
    }
    entries = ("pair", "public_field_definition", "shorthand_property_identifier")
    functions = (
        *("function_declaration", "generator_function_declaration", "function_expression"),
        *("arrow_function", "method_definition"),
    )
    classes = ("class_declaration", "abstract_class_declaration")
    namers = {
        "variable_declarator": "name",
        "pair": "key",
        "assignment_expression": "left",
        "public_field_definition": "name",
    }
    dressings = ("export_statement", "lexical_declaration", "variable_declaration")
    choices = {
        "if_statement": ChoiceForm("if"),
        "ternary_expression": ChoiceForm("ternary"),
        "switch_statement": ChoiceForm("switch", "value", (), ("switch_case", "switch_default")),
        **dict.fromkeys(("for_statement", "for_in_statement", "while_statement"), ChoiceForm("loop", "", ("body",))),
        "try_statement": ChoiceForm("try", "", ("body", "handler")),
    }
    exits = {
        "return_statement": "return",
        "throw_statement": "raise",
        "continue_statement": "jump",
        "break_statement": "jump",
    }
    imports = ("import_statement", "export_statement")

    def outline(self, root: SgNode) -> Outline:
        outline = super().outline(root)
        calls = (it for it in outline.calls if it.name in _ASSERTIONS and it.arguments)
        assertions = (Choice(it.span, "assert", it.arguments[0][1], ()) for it in calls)
        return outline._replace(choices=(*outline.choices, *assertions))

    def documentation(self, root: SgNode) -> Iterable[SgNode]:
        with suppress(RuntimeError):  # plain TypeScript has no such kind
            return root.find_all(kind="jsx_text")
        return ()

    def unread(self, root: SgNode) -> Iterable[SgNode]:
        def is_prose(node: SgNode) -> bool:
            return (parent := node.parent()) is not None and parent.kind() in _PROSE and node.text().startswith("&")

        return [node for node in super().unread(root) if not is_prose(node)]

    def search(self, root: SgNode, pattern: str) -> list[SgNode]:
        if pattern.startswith("@"):
            return search_in_context(root, f"{pattern} class A {{}}", "decorator")
        return super().search(root, pattern)

    def bases(self, node: SgNode) -> Iterable[SgNode]:
        clauses = (clause for it in parts_of(node) if it.kind() == "class_heritage" for clause in parts_of(it))
        return (base for clause in clauses for base in parts_of(clause))

    def result(self, function: SgNode) -> SgNode | None:
        body = function.field("body")
        return body if body and body.kind() != "statement_block" else None

    def variables_of(self, target: SgNode | None) -> tuple[str, ...]:
        return super().variables_of(target.field("value") if target and target.kind() == "pair_pattern" else target)

    def keys_of(self, target: SgNode) -> Iterator[tuple[str, str]]:
        pattern = target.field("pattern") or target
        for entry in parts_of(pattern) if pattern.kind() == "object_pattern" else ():
            if entry.kind() != "rest_pattern":
                inner = dict(self.keys_of(value)) if (value := entry.field("value")) else {}
                key = self.dotted(part(entry, "key|left") or entry)
                yield from ((it, f"{key}.{inner[it]}" if it in inner else key) for it in self.variables_of(entry))

    def title(self, name: SgNode | None, whole: SgNode) -> str:
        dotted = self.dotted(name)
        unnamed = dotted == "module.exports" or (not dotted and _is_default_export(whole))
        return self.default_export if unnamed else dotted.rpartition(".")[2]

    def names_defined(self, statement: SgNode) -> Sequence[str]:
        if _is_default_export(statement):
            return [self.default_export]
        node = statement
        while node.kind() in _HOLDERS and (inner := part(node, -1)):
            node = inner
        if node.kind() == "variable_declarator":
            return self.variables_of(node.field("name"))
        if node.kind() in ("type_alias_declaration", "interface_declaration"):
            return [self.dotted(node.field("name"))]
        if node.kind() == "assignment_expression" and "exports" in self.dotted(node.field("left")).split("."):
            return [self.title(node.field("left"), node)]
        return ()

    def imported(self, nodes: Nodes) -> Iterator[Import]:
        statements = ((it, origin) for it in nodes["imports"] if (origin := it.field("source")))
        declared = [found for it, origin in statements for found in self._declared(it, self.dotted(origin))]
        yield from declared
        yield from self._injected(nodes["functions"], {it.alias: it for it in declared if it.module[:1] in (".", "~")})
        for call in nodes["calls"]:
            callee = call.field("function")
            is_import = callee and callee.kind() in ("identifier", "import") and callee.text() in ("require", "import")
            if is_import and (arguments := parts_of(call.field("arguments"))):
                yield from self._required(call, self.dotted(arguments[0]))

    def _injected(self, functions: Iterable[SgNode], classes: Mapping[str, Import]) -> Iterator[Import]:
        """After `constructor(private store: Ledger)`, `this.store` stands for that class of the project's."""
        for function in (it for it in functions if classes and it.kind() == "method_definition"):
            is_constructor = self.dotted(function.field("name")) == "constructor"
            for parameter in parts_of(function.field("parameters")) if is_constructor else ():
                if (typed := parameter.field("type")) and (found := classes.get(self.dotted(part(typed, 0)))):
                    yield found._replace(alias=f"this.{self.dotted(parameter.field('pattern'))}")

    def _declared(self, statement: SgNode, module: str) -> Iterator[Import]:
        span = span_of(statement)
        clauses = [it for it in parts_of(statement) if it.kind() != "string"]
        if not clauses:
            yield Import(span, module, "*" if statement.kind() == "export_statement" else "")
        for it in (inner for clause in clauses for inner in parts_of(clause)):
            if it.kind() == "identifier":
                yield Import(span, module, it.text(), self.default_export)
            elif it.kind() == "namespace_import":
                yield Import(span, module, it.text().split()[-1])
            else:
                for specifier in parts_of(it) if it.kind() == "named_imports" else [it]:
                    name = self.dotted(specifier.field("name"))
                    yield Import(span, module, self.dotted(specifier.field("alias")) or name, name)

    def _required(self, call: SgNode, module: str) -> Iterator[Import]:
        span, holder, member = span_of(call), call.parent(), ""
        if holder and holder.kind() in ("member_expression", "await_expression"):
            member, holder = self.dotted(holder.field("property")), holder.parent()
        target = holder.field("name") if holder and holder.kind() == "variable_declarator" else None
        if holder is None or target is None:
            yield Import(span, module, "", member)
        elif target.kind() == "identifier":
            yield Import(span_of(holder), module, target.text(), member)
        else:
            yield from (Import(span_of(holder), module, alias, key) for alias, key in self.keys_of(target))

    def resolve(self, importer: str, module: str, modules: Modules) -> Sequence[str]:
        if module.startswith("."):
            stems = [posixpath.normpath(posixpath.join(posixpath.dirname(importer), module))]
        elif "/" in module:  # an alias such as `@/lib/db` or `@shared/db`, or a workspace's package
            rest = module.partition("/")[2]
            aliased = [rest, f"packages/{rest}", f"packages/{rest}/src"] if module[0] in "@~#$" else []
            names, folders = [module.lstrip("@~#$/"), *aliased], modules.folders_above(importer)
            stems = [f"{it}/{src}{name}".lstrip("/") for it in folders for src in ("", "src/") for name in names]
        else:
            return ()
        files = (name for stem in map(_stem, stems) for name in (stem, posixpath.normpath(f"{stem}/index")))
        return modules.first(name + ending for name in files if modules.has_folder_of(name) for ending in _ENDINGS)

    def dotted_module(self, module: str) -> str:
        return super().dotted_module(module.removeprefix("node:").lstrip("@"))

    def named_modules(self, text: str) -> set[str]:
        return set(_QUOTED_PATH.findall(text))

    def tail_of(self, module: str) -> str:
        parts = posixpath.normpath(_stem(module)).split("/") if module.startswith(".") else []
        return "/".join(it for it in parts if it not in (".", ".."))

    def exports_unnamed(self, text: str) -> bool:
        return "export default" in text or "module.exports" in text


def _stem(module: str) -> str:
    return posixpath.splitext(module)[0] if module.endswith(_ENDINGS) else module


def _is_default_export(node: SgNode) -> bool:
    return node.kind() == "export_statement" and any(child.kind() == "default" for child in node.children())
