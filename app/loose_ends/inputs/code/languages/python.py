"""Python."""
# ruff: noqa: RUF012  (the base class types the tables as read-only)

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from loose_ends.inputs.code.outline import Binding, Choice, Import, Span
from loose_ends.inputs.code.syntax.nodes import part, parts_of, span_of
from loose_ends.inputs.code.syntax.program import CallForm, ChoiceForm, Nodes, Program

if TYPE_CHECKING:
    from ast_grep_py import SgNode

    from loose_ends.inputs.code.modules import Modules

_DOTTED_PATH = re.compile(r"[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)+")
_QUOTED_PATH = re.compile(rf"""["']({_DOTTED_PATH.pattern})["']""")
_IMPORT = re.compile(r"^[ \t]*(?:from +([\w.]+) +)?import +(\([^)]*|.*)", re.MULTILINE)


class Python(Program):
    selves = ("self", "cls")
    definition = re.compile(r"^[ \t]*(?:async +)?(?:def|class) +(\w+)|^[ \t]*(\w+) += ", re.MULTILINE)
    folders_own = ("__init__",)

    strings = ("string_content",)
    quoted = ("string",)
    wrappers = ("await", "parenthesized_expression", "expression_list", "as_pattern_target", "generic_type")
    members = {"attribute": ("object", "attribute")}
    indexes = {"subscript": ("value", "subscript")}
    calls = {"call": CallForm("function")}
    decorators = {"decorator": CallForm(0)}
    lone_arguments = ("generator_expression",)
    keyword_arguments = ("keyword_argument",)
    assignments = {
        **dict.fromkeys(("assignment", "augmented_assignment", "for_statement", "for_in_clause"), ("left", "right")),
        "named_expression": ("name", "value"),
        "as_pattern": ("alias", 0),
    }
    entries = ("pair", "keyword_argument")
    functions = ("function_definition",)
    classes = ("class_definition",)
    dressings = ("decorated_definition",)
    comparisons = ("comparison_operator",)
    choices = {
        "if_statement": ChoiceForm("if", arms=("consequence",)),
        "elif_clause": ChoiceForm("if", arms=("consequence",)),
        "conditional_expression": ChoiceForm("ternary", 1, (0, 2)),
        "match_statement": ChoiceForm("switch", "subject", (), ("case_clause",)),
        "for_statement": ChoiceForm("loop", "", ("body",)),
        "while_statement": ChoiceForm("loop", "", ("body",)),
        "try_statement": ChoiceForm("try", "", ("body",), ("except_clause",)),
        "assert_statement": ChoiceForm("assert", 0, ()),
    }
    exits = {
        "return_statement": "return",
        "raise_statement": "raise",
        "continue_statement": "jump",
        "break_statement": "jump",
    }
    imports = ("import_statement", "import_from_statement")

    def documentation(self, root: SgNode) -> Iterable[SgNode]:
        return root.find_all(kind="string", inside={"kind": "expression_statement"})

    def bases(self, node: SgNode) -> Iterable[SgNode]:
        return parts_of(node.field("superclasses"))

    def names_defined(self, statement: SgNode) -> Sequence[str]:
        node = part(statement, -1) if statement.kind() == "expression_statement" else statement
        target = node.field("left") if node and node.kind() == "assignment" else None
        return () if "." in self.dotted(target) else self.variables_of(target)

    def assignment(self, node: SgNode) -> Binding | None:
        """A comprehension uses its variable before the clause that gives it a value."""
        binding = super().assignment(node)
        if binding and node.kind() == "for_in_clause" and (whole := node.parent()):
            return binding._replace(span=Span(span_of(whole).start, binding.span.end), adds=True)
        return binding

    def choice(self, node: SgNode) -> Choice:
        """The grammar lists `elif` and `else` side by side, where each is the other arm of the one before."""
        choice = super().choice(node)
        if choice.kind != "if":
            return choice
        rest = node.next_all() if node.kind() == "elif_clause" else node.field_children("alternative")
        if not (clauses := [span_of(it) for it in rest if it.kind() != "comment"]):
            return choice
        other = Span(clauses[0].start, clauses[-1].end)
        return choice._replace(span=Span(choice.span.start, other.end), arms=(*choice.arms, other))

    def imported(self, nodes: Nodes) -> Iterator[Import]:
        for statement in nodes["imports"]:
            span, origin = span_of(statement), statement.field("module_name")
            for node in statement.field_children("name"):
                name, alias = (node.field("name") or node).text(), (node.field("alias") or node).text()
                yield Import(span, origin.text(), alias, name) if origin else Import(span, name, alias)
            if origin and statement.find(kind="wildcard_import"):
                yield Import(span, origin.text(), "*")
        for node in nodes["strings"]:  # such as "shop.urls"
            if _DOTTED_PATH.fullmatch(text := node.text()):
                module, _, member = text.rpartition(".")
                yield Import(span_of(node), module, "", member)

    def files_of(self, importer: str, found: Import, modules: Modules) -> tuple[str, ...]:
        return _submodule(importer, found, modules) or modules.resolve(importer, found.module)

    def member_of(self, importer: str, found: Import, modules: Modules) -> str:
        return "" if _submodule(importer, found, modules) else found.member

    def resolve(self, importer: str, module: str, modules: Modules) -> Sequence[str]:
        name = module.lstrip(".")
        stem, dots = name.replace(".", "/"), len(module) - len(name)
        endings = (f"{stem}.py", f"{stem}/__init__.py") if name else ("__init__.py",)
        folders = [f"{folder}/".lstrip("/") for folder in modules.folders_above(importer)]
        outside = [folder for folder in folders if not folder or not modules.has(f"{folder}__init__.py")]
        roots = folders[dots - 1 : dots] if dots else [*outside, *(f"{folder}src/" for folder in outside)]
        return modules.first(root + ending for root in roots for ending in endings)

    def named_modules(self, text: str) -> set[str]:
        modules = set(_QUOTED_PATH.findall(text))
        modules |= {module.rpartition(".")[0] for module in modules}
        for origin, names in _IMPORT.findall(text):
            dot = "." if origin.strip(".") else ""
            modules |= {origin, *(origin + dot + name for name in re.findall(r"[\w.]+", names))}
        return modules - {""}

    def tail_of(self, module: str) -> str:
        return module.lstrip(".").replace(".", "/")


def _submodule(importer: str, found: Import, modules: Modules) -> tuple[str, ...]:
    """An import's last name may be a module, or something in one."""
    dot = "" if found.module.endswith(".") else "."
    return modules.resolve(importer, found.module + dot + found.member) if found.member else ()
