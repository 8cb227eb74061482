"""HCL, as Terraform writes it. A top-level block is to it what a function is to a program."""

from __future__ import annotations

from typing import TYPE_CHECKING

from loose_ends.inputs.code.outline import Span
from loose_ends.inputs.code.syntax.data import Data
from loose_ends.inputs.code.syntax.nodes import parts_of, span_of

if TYPE_CHECKING:
    from ast_grep_py import SgNode


class Hcl(Data):
    entries = ("block", "attribute", "object_elem")

    def key_and_value(self, node: SgNode, span: Span) -> tuple[str, Span]:
        if node.kind() != "block":
            return super().key_and_value(node, span)
        labels = [part for part in parts_of(node) if part.kind() in ("identifier", "string_lit")]
        return ".".join(map(self.key, labels)), Span(span_of(labels[-1]).end if labels else span.start, span.end)
