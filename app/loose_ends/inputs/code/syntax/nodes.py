"""Small readings of syntax nodes."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from loose_ends.inputs.code.outline import Call, Span

if TYPE_CHECKING:
    from ast_grep_py import SgNode

# Where a node keeps a part: fields such as "left|name", of which the first that is there counts, or a child's position.
Slot = str | int


def span_of(node: SgNode) -> Span:
    extent = node.range()
    return Span(extent.start.index, extent.end.index)


def find_kinds(root: SgNode, kinds: Iterable[str]) -> list[SgNode]:
    return root.find_all(any=[{"kind": kind} for kind in kinds])


def parts_of(node: SgNode | None) -> list[SgNode]:
    return [child for child in node.named_children() if not child.kind().endswith("comment")] if node else []


def part(node: SgNode, slot: Slot) -> SgNode | None:
    if isinstance(slot, int):
        parts = parts_of(node)
        return parts[slot] if -len(parts) <= slot < len(parts) else None
    for name in slot.split("|"):
        if name and (child := node.field(name)):
            return child
    return None


def search_in_context(root: SgNode, context: str, kind: str) -> list[SgNode]:
    """For a pattern that parses as what it is only inside other code."""
    return root.find_all(pattern={"context": context, "selector": kind, "strictness": "smart"})


def subshells(root: SgNode, kind: str) -> list[Call]:
    """A command in backticks is the call `subshell`."""
    return [Call(span, "subshell", span, (("", span),)) for span in map(span_of, find_kinds(root, [kind]))]
