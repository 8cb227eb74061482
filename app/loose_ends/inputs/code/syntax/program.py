"""The outline of a program. An adapter lists which kinds of node play each part, and overrides what does not fit."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

from loose_ends.inputs.code.outline import (
    Binding,
    Call,
    Choice,
    ChoiceKind,
    Definition,
    Exit,
    Import,
    Outline,
    Parameter,
    Span,
)
from loose_ends.inputs.code.syntax.language import Language
from loose_ends.inputs.code.syntax.nodes import Slot, find_kinds, part, parts_of, span_of

if TYPE_CHECKING:
    from ast_grep_py import SgNode

Nodes = Mapping[str, Sequence["SgNode"]]  # by the name of the table that lists their kind

_LONGEST_CHAIN = 40
_COMPARING = frozenset(("<", ">", "<=", ">=", "==", "!=", "===", "!==", "in"))
_TABLES = (
    *("comments", "strings", "indexes", "calls", "decorators", "assignments", "entries"),
    *("functions", "classes", "comparisons", "choices", "exits", "imports"),
)


class CallForm(NamedTuple):
    callee: Slot
    arguments: Slot = "arguments"
    receiver: Slot = ""  # where the grammar keeps it apart from the callee


class ChoiceForm(NamedTuple):
    kind: ChoiceKind
    test: Slot = "condition"
    arms: tuple[Slot, ...] = ("consequence", "alternative")
    cases: tuple[str, ...] = ()  # kinds of node, among its children or its body's, that are further arms


class Program(Language):
    is_program = True

    comments: tuple[str, ...] = ("comment",)
    strings: tuple[str, ...] = ()  # the literal parts of strings
    quoted: tuple[str, ...] = ()  # whole strings
    variables: tuple[str, ...] = ("identifier",)
    wrappers: tuple[str, ...] = ("parenthesized_expression",)  # they stand for their first child
    members: Mapping[str, tuple[Slot, Slot]] = {}  # the owner, and the member
    indexes: Mapping[str, tuple[Slot, Slot]] = {}  # the owner, and the index
    calls: Mapping[str, CallForm] = {}
    decorators: Mapping[str, CallForm] = {}  # also annotations and attributes
    lone_arguments: tuple[str, ...] = ()  # they take the place of a list of arguments
    keyword_arguments: tuple[str, ...] = ()  # a keyword and then its value
    assignments: Mapping[str, tuple[Slot, Slot]] = {}  # the target, and the value
    entries: tuple[str, ...] = ()  # a key first and a value last
    functions: tuple[str, ...] = ()
    constructors: tuple[str, ...] = ()  # functions that bear their class's name; they are called `new`
    classes: tuple[str, ...] = ()
    namers: Mapping[str, Slot] = {}  # they give an anonymous function its name
    dressings: tuple[str, ...] = ()  # they add only keywords or decorators to the definition inside them
    groups: tuple[str, ...] = ()  # their children are statements at the top of the file
    comparisons: tuple[str, ...] = ("binary_expression",)  # where one has an `operator`, that must compare
    choices: Mapping[str, ChoiceForm] = {}
    exits: Mapping[str, Literal["return", "raise", "jump"]] = {}
    imports: tuple[str, ...] = ()

    def outline(self, root: SgNode) -> Outline:
        nodes = defaultdict(list)
        for node in find_kinds(root, self._tables):
            for table in self._tables[node.kind()]:
                nodes[table].append(node)
        choices = tuple(map(self.choice, nodes["choices"]))
        indexes = (index for node in nodes["indexes"] if (index := part(node, self.indexes[node.kind()][1])))
        results = (found for node in nodes["functions"] if (found := self.result(node)))
        return Outline(
            comments=tuple(map(span_of, (*nodes["comments"], *self.documentation(root)))),
            strings=tuple(map(span_of, nodes["strings"])),
            calls=tuple(filter(None, (*map(self.call, nodes["calls"]), *map(self.decorator, nodes["decorators"])))),
            bindings=(*filter(None, map(self.assignment, nodes["assignments"])), *map(self.entry, nodes["entries"])),
            definitions=(*self.statements(root), *map(self.defined, (*nodes["classes"], *nodes["functions"]))),
            comparisons=tuple(span_of(node) for node in nodes["comparisons"] if _compares(node)),
            choices=choices,
            selectors=(*map(span_of, indexes), *(it.test for it in choices if it.kind == "ternary" and it.test)),
            exits=(*map(self.exit, nodes["exits"]), *(Exit(span, "return", span) for span in map(span_of, results))),
            imports=tuple(self.imported(nodes)),
        )

    @cached_property
    def _tables(self) -> dict[str, list[str]]:
        tables = defaultdict(list)
        for table in _TABLES:
            for kind in getattr(self, table):
                tables[kind].append(table)
        return dict(tables)

    # What only an adapter can know.

    def imported(self, nodes: Nodes) -> Iterable[Import]:
        """Imports, and other places where one file names another."""
        return ()

    def documentation(self, root: SgNode) -> Iterable[SgNode]:
        """What is read as a comment, though its kind is not one."""
        return ()

    def bases(self, node: SgNode) -> Iterable[SgNode]:
        return ()

    def result(self, function: SgNode) -> SgNode | None:
        """What a function returns without saying so."""
        return None

    def keys_of(self, target: SgNode) -> Iterable[tuple[str, str]]:
        """Where a target takes a value apart by key: each variable, with its key."""
        return ()

    def names_defined(self, statement: SgNode) -> Sequence[str]:
        """The variables or types that a statement at the top of the file defines."""
        return ()

    # Names.

    def dotted(self, node: SgNode | None) -> str:
        """`(await db).query(User)["a"]?.first` is `db.query().a.first`."""
        pieces: list[str] = []
        while node and len(pieces) < _LONGEST_CHAIN:
            kind = node.kind()
            if kind in self.wrappers and (inner := part(node, 0)):
                node = inner
            elif slots := self.members.get(kind):
                pieces.append(f".{member.text()}" if (member := part(node, slots[1])) else "")
                node = part(node, slots[0])
            elif slots := self.indexes.get(kind):
                index = part(node, slots[1])
                pieces.append(f".{self.word(index)}" if index and index.kind() in self.quoted else "[]")
                node = part(node, slots[0])
            elif form := self.calls.get(kind):
                callee, receiver = part(node, form.callee), part(node, form.receiver)
                pieces.append(f".{self.dotted(callee)}()" if receiver else "()")
                node = receiver or callee
            else:
                pieces.append(self.word(node))
                node = None
        return "".join(reversed(pieces))

    def word(self, node: SgNode) -> str:
        """The first part of a dotted name. It must not start with @, which marks a decorator."""
        if node.kind() in self.quoted:
            return "".join(node.text().strip("\"'`").split())[:80]
        return node.text() if node.is_named_leaf() or node.kind() in self.variables else "_"

    def variables_of(self, target: SgNode | None) -> tuple[str, ...]:
        """The variables that an assignment's target or a parameter names; of `a.b[c]`, that is `a`."""
        if target is None:
            return ()
        kind = target.kind()
        if kind in self.variables:
            return (self.word(target),)
        if kind in self.members or kind in self.indexes:
            return (self.dotted(target).partition(".")[0].removesuffix("[]"),)
        if inner := part(target, "pattern|name|left"):
            return self.variables_of(inner)
        parts = (it for it in parts_of(target) if "type" not in it.kind() and it.kind() not in self.decorators)
        return tuple(name for it in parts for name in self.variables_of(it))

    # Calls and values.

    def call(self, node: SgNode) -> Call | None:
        if (parent := node.parent()) and parent.kind() in self.decorators:
            return None
        return self._call(node, self.calls[node.kind()], span_of(node), "")

    def decorator(self, node: SgNode) -> Call | None:
        form, inner = self.decorators[node.kind()], part(node, 0)
        if inner and inner.kind() in self.calls:
            return self._call(inner, self.calls[inner.kind()], span_of(node), "@")
        return self._call(node, form, span_of(node), "@")

    def _call(self, node: SgNode, form: CallForm, span: Span, mark: str) -> Call:
        name, brackets = self.dotted(part(node, form.callee)), part(node, form.arguments)
        if receiver := part(node, form.receiver):
            name = f"{self.dotted(receiver)}.{name}"
        if brackets is None:
            return Call(span, mark + name, Span(span.end, span.end), ())
        arguments = [brackets] if brackets.kind() in self.lone_arguments else parts_of(brackets)
        return Call(span, mark + name, span_of(brackets), tuple(map(self.argument, arguments)))

    def argument(self, node: SgNode) -> tuple[str, Span]:
        if node.kind() in self.keyword_arguments and len(parts := parts_of(node)) == 2:
            return self.dotted(parts[0]), span_of(parts[1])
        return "", span_of(node)

    def assignment(self, node: SgNode) -> Binding | None:
        target, value = (part(node, slot) for slot in self.assignments[node.kind()])
        if not target or not value:
            return None
        held, operator = span_of(value), node.field("operator")
        span = Span(span_of(node).start, max(span_of(target).end, held.end))  # a loop's own would take in its body
        adds = operator is not None and operator.text() not in ("=", ":=", "of", "in")
        return Binding(span, self.dotted(target), held, self.variables_of(target), tuple(self.keys_of(target)), adds)

    def entry(self, node: SgNode) -> Binding:
        parts = parts_of(node) or [node]
        return Binding(span_of(node), self.dotted(part(node, "key|name") or parts[0]), span_of(parts[-1]))

    # Order.

    def choice(self, node: SgNode) -> Choice:
        form = self.choices[node.kind()]
        arms = [arm for slot in form.arms if (arm := part(node, slot))]
        if form.cases:
            arms += [it for it in (*parts_of(node), *parts_of(node.field("body"))) if it.kind() in form.cases]
        test = part(node, form.test)
        return Choice(span_of(node), form.kind, span_of(test) if test else None, tuple(map(span_of, arms)))

    def exit(self, node: SgNode) -> Exit:
        value = part(node, 0)
        return Exit(span_of(node), self.exits[node.kind()], span_of(value) if value else None)

    # Definitions.

    def defined(self, node: SgNode) -> Definition:
        whole, name = node, node.field("name")
        if (parent := node.parent()) and parent.kind() in self.namers:
            whole, name = parent, part(parent, self.namers[parent.kind()])
        while (parent := whole.parent()) and parent.kind() in self.dressings:
            whole = parent
        first = whole
        while (previous := first.prev()) and previous.kind() in self.decorators:
            first = previous
        span = Span(span_of(first).start, span_of(whole).end)
        title = "new" if node.kind() in self.constructors else self.title(name, whole)
        body = span_of(block).start if (block := node.field("body")) else span.end
        if node.kind() in self.classes:
            bases = tuple(self.dotted(base).removesuffix("[]") for base in self.bases(node))
            return Definition(span, "class", title, body, bases=bases)
        return Definition(span, "function", title, body, tuple(self.parameters(node)))

    def title(self, name: SgNode | None, whole: SgNode) -> str:
        return self.dotted(name).rpartition(".")[2]

    def parameters(self, function: SgNode) -> Iterator[Parameter]:
        lone = function.field("parameter")
        for node in [lone] if lone else parts_of(function.field("parameters")):
            yield Parameter(span_of(node), self.variables_of(node), tuple(self.keys_of(node)))

    def statements(self, parent: SgNode) -> Iterator[Definition]:
        for node in parts_of(parent):
            if node.kind() in self.groups:
                yield from self.statements(node)
            else:
                span = span_of(node)
                yield from (Definition(span, "statement", it, span.start) for it in self.names_defined(node) or [""])


def _compares(node: SgNode) -> bool:
    operator = node.field("operator")
    return operator is None or operator.text() in _COMPARING
