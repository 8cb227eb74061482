"""PHP. Names are spelled without their `$`, and with a dot for `->` and `::`."""
# ruff: noqa: RUF012  (the base class types the tables as read-only)

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from loose_ends.inputs.code.outline import Binding, Call, Choice, Definition, Import, Mention, Outline, Span
from loose_ends.inputs.code.syntax.classes import ClassPerFile
from loose_ends.inputs.code.syntax.nodes import parts_of, span_of, subshells
from loose_ends.inputs.code.syntax.program import CallForm, ChoiceForm, Nodes

if TYPE_CHECKING:
    from ast_grep_py import SgNode

_ROUTERS = ("Route.", "app.", "group.")  # Laravel's, and Slim's
_VERBS = ("get", "post", "put", "patch", "delete", "any", "match")
_RESOURCE = ("index", "create", "store", "show", "edit", "update", "destroy")
# Strings and comments come first, since a `?>` inside one does not end the code.
_CODE_OR_PAGE = r"""(?sx)
    '(?:[^'\\]|\\.)*+' | "(?:[^"\\]|\\.)*+" | /\*.*?(?:\*/|\Z) | (?://|\#(?!\[))(?:(?!\?>)[^\n])*+
  | <<<[ '"]*(\w+).*?(?:\n\s*\1\b|\Z)
  | (?P<page> (?:\?>|\A\s*<(?!\?)) .*? (?:<\?(?:php|=)|\Z) )
"""
_SUPERGLOBAL = r"\$_(?:GET|POST|REQUEST|FILES|COOKIE)\b"
_PARAMETERS = ("simple_parameter", "property_promotion_parameter")
_ACTION = r"""(\w+)(?:::class\s*,\s*["']|@)(\w+)["']|(\w+)::class|["'](\w+)["']\s*\)$"""


class Php(ClassPerFile):
    # A controller's `::class` stands for none of its methods: `mentions` says which one a route calls.
    reference = re.compile(
        rb"(?<!\w)(?<!->)(?<!::)(?!\w*Controller::class)[A-Za-z_]\w*(?:\s*(?:\??->|::\$?)\s*[A-Za-z_]\w*)*"
    )
    dot = re.compile(rb"\s*(?:\??->|::\$?)\s*")
    selves = ("this", "self", "static", "parent")
    definition = re.compile(r"\b(?:function|class|trait|enum) +(\w+)")

    strings = ("string_content", "nowdoc_string")
    quoted = ("string", "encapsed_string")
    variables = ("variable_name",)
    wrappers = ("parenthesized_expression", "argument", "named_type", "optional_type")
    members = {
        **dict.fromkeys(("member_access_expression", "nullsafe_member_access_expression"), ("object", "name")),
        **dict.fromkeys(("class_constant_access_expression", "scoped_property_access_expression"), (0, 1)),
    }
    indexes = {"subscript_expression": (0, 1)}
    calls = {
        "function_call_expression": CallForm("function"),
        **dict.fromkeys(
            ("member_call_expression", "nullsafe_member_call_expression"), CallForm("name", receiver="object")
        ),
        "scoped_call_expression": CallForm("name", receiver="scope"),
        "object_creation_expression": CallForm(0, 1),
    }
    decorators = {"attribute": CallForm(0, "parameters")}
    assignments = {
        **dict.fromkeys(("assignment_expression", "augmented_assignment_expression"), ("left", "right")),
        **dict.fromkeys(("const_element", "property_element"), (0, 1)),
        "foreach_statement": (1, 0),
    }
    entries = ("array_element_initializer",)
    functions = ("function_definition", "method_declaration", "anonymous_function", "arrow_function")
    classes = ("class_declaration", "trait_declaration")
    choices = {
        **dict.fromkeys(("if_statement", "else_if_clause"), ChoiceForm("if", arms=("body",))),
        "conditional_expression": ChoiceForm("ternary", arms=("body", "alternative")),
        "switch_statement": ChoiceForm("switch", arms=(), cases=("case_statement", "default_statement")),
        "match_expression": ChoiceForm(
            "ternary", arms=(), cases=("match_conditional_expression", "match_default_expression")
        ),
        **dict.fromkeys(("foreach_statement", "for_statement", "while_statement"), ChoiceForm("loop", "", ("body",))),
        "try_statement": ChoiceForm("try", "", ("body",), ("catch_clause",)),
    }
    exits = {
        "return_statement": "return",
        **dict.fromkeys(("throw_expression", "exit_statement"), "raise"),
        **dict.fromkeys(("continue_statement", "break_statement"), "jump"),
    }
    imports = ("namespace_use_clause", *_PARAMETERS, "property_declaration")

    def parsable(self, text: str) -> str:
        """The page around the code ends a statement, and says nothing more."""

        def blanked(found: re.Match[str]) -> str:
            return re.sub(".", " ", found[0]).replace(" ", ";", 1) if found["page"] else found[0]

        return re.sub(_CODE_OR_PAGE, blanked, text) if "?>" in text else text

    def outline(self, root: SgNode) -> Outline:
        outline = super().outline(root)
        text, start = root.text(), span_of(root).start
        routes = [call for call in outline.calls if call.name.startswith(_ROUTERS)]
        return outline._replace(
            bindings=tuple(it for it in outline.bindings if it.span != it.value),  # an item of a list has no key
            definitions=(*outline.definitions, *self._script(root)),
            calls=(*outline.calls, *subshells(root, "shell_command_expression")),
            choices=(*outline.choices, *_assertions(outline.calls)),
            mentions=tuple(_actions(routes, " " * start + text)),
        )

    def _script(self, root: SgNode) -> Iterator[Definition]:
        """A file that reads the request outside any function is itself the function that serves it."""
        steps = [it for it in parts_of(root) if it.kind() not in (*self.functions, *self.classes, "php_tag")]
        if any(re.search(_SUPERGLOBAL, it.text()) and not it.find(kind="anonymous_function") for it in steps):
            start = span_of(steps[0]).start
            yield Definition(Span(start, span_of(steps[-1]).end), "function", "script", start)

    def word(self, node: SgNode) -> str:
        if node.kind() in ("qualified_name", "relative_scope"):
            return node.text().rpartition("\\")[2]
        return super().word(node).lstrip("$")

    def variables_of(self, target: SgNode | None) -> tuple[str, ...]:
        return (target.text(),) if target and target.kind() == "name" else super().variables_of(target)

    def call(self, node: SgNode) -> Call | None:
        if (call := super().call(node)) is None:
            return None
        method = call.name.rpartition(".")[2]
        is_route = call.name.startswith(_ROUTERS) and method in (*_VERBS, "resource", "apiResource")
        return self.whole_chain(call, node) if is_route or call.name == "this.middleware" else call

    def argument(self, node: SgNode) -> tuple[str, Span]:
        name = node.field("name") if node.kind() == "argument" else None
        return (name.text(), span_of(parts_of(node)[-1])) if name else ("", span_of(node))

    def entry(self, node: SgNode) -> Binding:
        parts = parts_of(node) or [node]
        return Binding(span_of(node), self.dotted(parts[0]), span_of(parts[-1]))

    def choice(self, node: SgNode) -> Choice:
        """The grammar lists `elseif` and `else` side by side, where each is the other arm of the one before."""
        choice = super().choice(node)
        rest = node.next_all() if node.kind() == "else_if_clause" else node.field_children("alternative")
        if choice.kind != "if" or not (clauses := [span_of(it) for it in rest if it.kind().endswith("_clause")]):
            return choice
        other = Span(clauses[0].start, clauses[-1].end)
        return choice._replace(span=Span(choice.span.start, other.end), arms=(*choice.arms, other))

    def result(self, function: SgNode) -> SgNode | None:
        return function.field("body") if function.kind() == "arrow_function" else None

    def bases(self, node: SgNode) -> Iterable[SgNode]:
        clauses = (*parts_of(node.field("body")), *parts_of(node))
        return [
            it for clause in clauses if clause.kind() in ("use_declaration", "base_clause") for it in parts_of(clause)
        ]

    def exports_unnamed(self, text: str) -> bool:
        """A resource's route names none of its controller's methods."""
        return "Controller" in text

    def imported(self, nodes: Nodes) -> Iterator[Import]:
        modules: dict[str, str] = {}
        declared = []
        for node in nodes["imports"]:
            if node.kind() == "namespace_use_clause":
                module = _used(node)
                modules[alias := self.word(parts_of(node)[-1])] = module
                yield Import(span_of(node), module, alias, module.rpartition(".")[2])
            elif kind := self.dotted(node.field("type")):
                variable = node.field("name") or node.find(kind="variable_name")
                declared.append((node, self.dotted(variable), modules.get(kind, kind)))
        yield from self.typed(declared)


def _used(clause: SgNode) -> str:
    group = clause.parent()
    prefix = group.prev_all() if group and group.kind() == "namespace_use_group" else []
    names = (*(it for it in prefix if it.kind() == "namespace_name"), parts_of(clause)[0])
    return ".".join(name.text().strip("\\").replace("\\", ".") for name in names)


def _assertions(calls: Iterable[Call]) -> Iterator[Choice]:
    """`abort_unless($allowed, 403)` raises, or does nothing. Its name is part of the test."""
    for call in calls:
        if call.name in ("abort_if", "abort_unless", "throw_if", "throw_unless") and call.arguments:
            yield Choice(call.span, "assert", Span(call.span.start, call.arguments[0][1].end), ())


def _actions(routes: list[Call], text: str) -> Iterator[Mention]:
    """The methods that routes lead to: `[Notes::class, 'show']`, `'Notes@show'`, or those of a resource."""
    groups = [call for call in routes if call.name.endswith(".group") and "controller()" in call.name]
    for call in routes:
        method, whole = call.name.rpartition(".")[2], text[slice(*call.span)]
        if len(call.arguments) < 2 or (handler := text[call.arguments[-1][1].start : call.inside.end]).startswith(
            ("f", "static")
        ):
            continue
        if method in ("resource", "apiResource"):
            owner = re.search(r"""(\w+)(?:::class|["'])""", text[slice(*call.arguments[1][1])])
            only, excepted = (" ".join(re.findall(rf"\b{word}\b[^\])]*", whole)) for word in ("only", "except"))
            served = [name for name in _RESOURCE if name not in excepted and (not only or name in only)]
            yield from (Mention(call.span, f"{owner[1]}.{name}") for name in served if owner)
        elif method in _VERBS and (found := re.search(_ACTION, handler)):
            around = (text[group.span.start : group.inside.start] for group in groups if group.span.holds(call.span))
            grouped = re.findall(r"controller\(\s*[\w\\]*?(\w+)::class", " ".join(around))[:1]
            if owners := [name for name in (found[1], found[3], *grouped) if name]:
                yield Mention(call.span, f"{owners[0]}.{found[2] or found[4] or '__invoke'}")
