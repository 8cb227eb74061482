"""Ruby. A block is part of the method that holds it, and a name that is no variable is a call."""
# ruff: noqa: RUF012  (the base class types the tables as read-only)

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from loose_ends.inputs.code.outline import Binding, Call, Choice, Definition, Exit, Import, Outline, Span
from loose_ends.inputs.code.syntax.classes import ClassPerFile
from loose_ends.inputs.code.syntax.nodes import find_kinds, part, parts_of, span_of, subshells
from loose_ends.inputs.code.syntax.program import CallForm, ChoiceForm, Nodes

if TYPE_CHECKING:
    from ast_grep_py import SgNode

    from loose_ends.inputs.code.modules import Modules

_FILTERS = frozenset(f"{place}{when}_action" for place in ("", "prepend_", "append_") for when in ("before", "around"))
_SEQUENCES = ("body_statement", "then", "else", "begin", "parenthesized_statements", "block_body")
_BRANCHES = ("if", "unless", "elsif", "if_modifier", "unless_modifier", "case", "when")
_CLAUSES = ("rescue", "ensure")
_SHORT_CIRCUITS = ("and", "or", "&&", "||")


class Ruby(ClassPerFile):
    line_ends = ""
    reference = re.compile(rb"(?:(?<![\w.])|(?<=\)\.))[A-Za-z_]\w*(?:(?:\s*&?\.\s*|::)[A-Za-z_]\w*)*(?:[?!](?!=))?")
    dot = re.compile(rb"\s*&?\.\s*|::")
    accessor = re.compile(
        rb"\s*&?\.\s*(?:(?:up|down)case|strip|squish|to_s(?:ym)?|presence|dup)\b"
    )  # these pick nothing
    selves = ("self",)
    implicit_self = True
    definition = re.compile(r"^[ \t]*(?:def (?:self\.)?|(?:class|module) (?:\w+::)*)(\w+[?!]?)", re.MULTILINE)

    strings = ("string_content", "heredoc_content", "simple_symbol", "hash_key_symbol")
    quoted = ("string", "simple_symbol")
    variables = ("identifier", "instance_variable", "constant")
    wrappers = ("parenthesized_statements", "superclass")
    members = {"scope_resolution": ("scope", "name")}
    indexes = {"element_reference": ("object", 1)}
    calls = {"call": CallForm("method", receiver="receiver")}
    keyword_arguments = entries = ("pair",)
    assignments = dict.fromkeys(("assignment", "operator_assignment"), ("left", "right"))
    functions = ("method", "singleton_method")
    classes = ("class", "module")
    comparisons = ("binary",)
    choices = {
        **dict.fromkeys(("if", "unless", "elsif"), ChoiceForm("if")),
        **dict.fromkeys(("if_modifier", "unless_modifier"), ChoiceForm("if", arms=("body",))),
        "conditional": ChoiceForm("ternary"),
        "case": ChoiceForm("switch", "value", (), ("when", "else")),
        **dict.fromkeys(("while", "until", "for"), ChoiceForm("loop", "", ("body",))),
    }
    exits = {"return": "return", "next": "jump", "break": "jump"}
    imports = ("scope_resolution",)

    def outline(self, root: SgNode) -> Outline:
        outline = super().outline(root)
        calls, methods = find_kinds(root, ["call"]), find_kinds(root, self.functions)
        filters = [call for call in calls if _method(call) in _FILTERS]
        named = {span_of(it) for call in filters for it in _arguments(call) if it.kind() == "simple_symbol"}
        raised = (Exit(span_of(call), "raise") for call in calls if _method(call) in ("raise", "fail"))
        results = (span_of(last) for method in methods for last in _results(method.field("body")))
        return outline._replace(
            strings=tuple(span for span in outline.strings if span not in named),  # those name methods
            calls=(*outline.calls, *self._bare_calls(root, outline), *_hidden(methods), *subshells(root, "subshell")),
            bindings=(*outline.bindings, *self._block_variables(calls)),
            definitions=(*outline.definitions, *_deferred(calls)),
            choices=(*outline.choices, *_short_circuits(root), *_rescues(root), *_conditional(filters)),
            selectors=(*outline.selectors, *(it.test for it in outline.choices if it.test)),  # every branch has a value
            exits=(*outline.exits, *raised, *(Exit(span, "return", span) for span in results)),
        )

    def word(self, node: SgNode) -> str:
        return super().word(node).lstrip("@:")

    def dotted(self, node: SgNode | None) -> str:
        """`a.b` and `a.b()` are the same call, and both are spelled as the first."""
        if node and node.kind() == "call":
            names = (self.dotted(node.field("receiver")), _method(node) + "()" * bool(_arguments(node)))
            return ".".join(filter(None, names))
        if node and node.kind() == "element_reference":
            key = part(node, 1)
            return self.dotted(node.field("object")) + (
                f".{self.word(key)}" if key and key.kind() in self.quoted else "[]"
            )
        return super().dotted(node)

    def variables_of(self, target: SgNode | None) -> tuple[str, ...]:
        if target and target.kind() == "call":
            return (self.dotted(target).partition(".")[0],)
        return super().variables_of(target)

    def call(self, node: SgNode) -> Call | None:
        """With a block and no arguments, their place is before the block."""
        call, block = super().call(node), node.field("block")
        if call is None or block is None or node.field("arguments"):
            return call
        return call._replace(inside=Span(span_of(block).start, span_of(block).start))

    def argument(self, node: SgNode) -> tuple[str, Span]:
        keyword, span = super().argument(node)
        if node.kind() == "heredoc_beginning":  # its text follows the statement
            bodies = (it for outer in node.ancestors() for it in outer.next_all() if it.kind() == "heredoc_body")
            span = span_of(next(bodies, node))
        return keyword, span

    def choice(self, node: SgNode) -> Choice:
        """The test of an `unless` starts with that word, so that a pattern can tell which way it goes."""
        choice = super().choice(node)
        if choice.test and (keyword := next((it for it in node.children() if it.text() == "unless"), None)):
            return choice._replace(test=Span(span_of(keyword).start, choice.test.end))
        return choice

    def bases(self, node: SgNode) -> Iterable[SgNode]:
        mixed_in = (it for it in parts_of(node.field("body")) if _method(it) in ("include", "prepend"))
        return [
            *(module for call in mixed_in for module in _arguments(call)),
            *filter(None, [node.field("superclass")]),
        ]

    def names_defined(self, statement: SgNode) -> Sequence[str]:
        return self.variables_of(statement.field("left")) if statement.kind() == "assignment" else ()

    def imported(self, nodes: Nodes) -> Iterator[Import]:
        for node in nodes["imports"]:
            name, start = self.dotted(node).lstrip("."), span_of(node).start
            yield Import(Span(start, start), name, name, name.rpartition(".")[2])

    def resolve(self, importer: str, module: str, modules: Modules) -> Sequence[str]:
        stem = re.sub(r"(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", module).lower().replace(".", "/")
        return modules.ending_in(f"{stem}.rb", importer) if module[:1].isupper() else ()

    def module_name(self, path: str) -> str:
        return "".join(word.capitalize() for word in super().module_name(path).split("_"))

    def _bare_calls(self, root: SgNode, outline: Outline) -> Iterator[Call]:
        variables = {name for binding in outline.bindings if "." not in binding.name for name in binding.variables}
        variables |= {name for it in outline.definitions for parameter in it.parameters for name in parameter.variables}
        holders = (
            *_SEQUENCES,
            *_BRANCHES,
            "binary",
            "unary",
            "assignment",
            "operator_assignment",
            "argument_list",
            "pair",
        )
        for node in root.find_all(kind="identifier", inside={"any": [{"kind": kind} for kind in holders]}):
            if node.text() not in variables or node.text().startswith("current_"):
                span = span_of(node)
                yield Call(span, node.text(), Span(span.end, span.end), ())

    def _block_variables(self, calls: list[SgNode]) -> Iterator[Binding]:
        """In `items.each { |item| … }`, an item comes from the items."""
        for call in calls:
            block, receiver = call.field("block"), call.field("receiver")
            if block and receiver and (names := self.variables_of(block.field("parameters"))):
                yield Binding(span_of(receiver), names[0], span_of(receiver), names)


def _method(call: SgNode) -> str:
    return name.text() if call.kind() == "call" and (name := call.field("method")) else ""


def _arguments(call: SgNode) -> list[SgNode]:
    return parts_of(call.field("arguments"))


def _results(node: SgNode | None) -> Iterator[SgNode]:
    """The expressions that may be the last to run."""
    if node is None or node.kind() == "return":
        return
    if node.kind() in _SEQUENCES:
        steps = [it for it in parts_of(node) if it.kind() not in (*_CLAUSES, "heredoc_body")]
        yield from _results(steps[-1] if steps else None)
    elif node.kind() in _BRANCHES:
        arms = [node.field(name) for name in ("consequence", "alternative", "body")]
        for arm in parts_of(node)[1:] if node.kind() == "case" else arms:
            yield from _results(arm)
    else:
        yield node


def _hidden(methods: list[SgNode]) -> Iterator[Call]:
    """A method that is not public has the decorator `@private`."""
    hidden: set[Span] = set()
    for body in {span_of(it): it for method in methods if (it := method.parent())}.values():
        statements, is_hidden = parts_of(body), body.kind() == "argument_list"  # `private def …`
        listed = {
            it.text()[1:] for call in statements if _method(call) in ("private", "protected") for it in _arguments(call)
        }
        for statement in statements:
            if statement.kind() == "identifier" and statement.text() in ("private", "protected", "public"):
                is_hidden = statement.text() != "public"
            elif statement.kind() == "singleton_method" or (
                statement.kind() == "method" and (is_hidden or parts_of(statement)[0].text() in listed)
            ):
                hidden.add(span_of(statement))
    return (Call(Span(start, start + 3), "@private", Span(start + 3, start + 3), ()) for start, _ in sorted(hidden))


def _deferred(calls: list[SgNode]) -> Iterator[Definition]:
    """A block that a class hands to `rescue_from`, `scope` or the like does not run before its methods."""
    for call in calls:
        if _method(call) in (*_FILTERS, "included") or any(it.kind() in Ruby.functions for it in call.ancestors()):
            continue
        block = call.field("block") or next((it for it in _arguments(call) if it.kind() == "lambda"), None)
        if block and not block.find(kind="method") and any(it.kind() in Ruby.classes for it in call.ancestors()):
            yield Definition(span_of(block), "function", f"{_method(call)} block", span_of(block).start)


def _short_circuits(root: SgNode) -> Iterator[Choice]:
    """As statements, `allowed? or raise Denied` and `user || deny` are branches. The test ends with its operator."""
    for node in root.find_all(kind="binary", inside={"any": [{"kind": kind} for kind in _SEQUENCES[:3]]}):
        operator, right = node.field("operator"), node.field("right")
        is_deed = right and right.kind() in ("return", "identifier", "call") and not right.field("receiver")
        if right and is_deed and operator and operator.text() in _SHORT_CIRCUITS:
            yield Choice(span_of(node), "if", Span(span_of(node).start, span_of(operator).end), (span_of(right),))


def _rescues(root: SgNode) -> Iterator[Choice]:
    for body in {span_of(it): it for node in find_kinds(root, _CLAUSES) if (it := node.parent())}.values():
        whole, clauses = span_of(body), [it for it in parts_of(body) if it.kind() in _CLAUSES]
        handlers = (span_of(it) for it in clauses if it.kind() == "rescue")
        yield Choice(whole, "try", None, (Span(whole.start, span_of(clauses[0]).start), *handlers))
    for node in find_kinds(root, ["rescue_modifier"]):
        yield Choice(span_of(node), "try", None, tuple(map(span_of, parts_of(node))))


def _conditional(filters: list[SgNode]) -> Iterator[Choice]:
    """A filter with `if:` or `unless:` may not run."""
    for call in filters:
        for option in _arguments(call):
            if (key := option.field("key")) and key.text() in ("if", "unless"):
                yield Choice(span_of(call), "if", None, (span_of(call),))
