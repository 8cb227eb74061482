"""The outline of a file of settings: every entry is a binding, named by its whole path of keys."""

from __future__ import annotations

from typing import TYPE_CHECKING

from loose_ends.inputs.code.outline import Binding, Definition, Outline, Span
from loose_ends.inputs.code.syntax.language import Language
from loose_ends.inputs.code.syntax.nodes import find_kinds, parts_of, span_of

if TYPE_CHECKING:
    from ast_grep_py import SgNode


class Data(Language):
    entries: tuple[str, ...] = ()  # kinds of node
    depth = 0  # how many entries lie around those that are to it what functions are to a program
    has_documents = False  # whether a file may hold several

    def outline(self, root: SgNode) -> Outline:
        bindings: list[Binding] = []
        definitions = [Definition(span_of(node), "statement", "", 0) for node in parts_of(root) if self.has_documents]
        parents: list[Binding] = []
        for node in find_kinds(root, self.entries):
            span = span_of(node)
            while parents and not parents[-1].span.holds(span):
                parents.pop()
            key, value = self.key_and_value(node, span)
            binding = Binding(span, f"{parents[-1].name}.{key}" if parents else key, value)
            if len(parents) == self.depth:
                definitions.append(Definition(span, "function", binding.name, value.start))
            bindings.append(binding)
            parents.append(binding)
        comments = tuple(map(span_of, root.find_all(kind="comment")))
        return Outline(comments=comments, bindings=tuple(bindings), definitions=tuple(definitions))

    def key_and_value(self, node: SgNode, span: Span) -> tuple[str, Span]:
        parts = parts_of(node)
        return self.key(parts[0]) if parts else "", span_of(parts[-1]) if parts[1:] else Span(span.end, span.end)

    def key(self, node: SgNode) -> str:
        return "".join(node.text().strip("\"'").split())
