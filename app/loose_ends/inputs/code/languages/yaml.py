"""YAML. A second-level entry, such as a job or a service, is to it what a function is to a program."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from loose_ends.inputs.code.outline import Span
from loose_ends.inputs.code.syntax.data import Data
from loose_ends.inputs.code.syntax.nodes import part, span_of

if TYPE_CHECKING:
    from ast_grep_py import SgNode

_ACTION = r"\{\{(?:[^{}]|\{[^{}]*\}){0,2000}\}\}|\{%[^%]{0,2000}%\}"
_TEMPLATE = re.compile(rf"(?P<line>^[ \t]*(?:(?:{_ACTION})[ \t]*)+$)|(?<!\$)(?:{_ACTION})", re.MULTILINE)


class Yaml(Data):
    entries = ("block_mapping_pair", "flow_pair", "block_sequence_item")
    depth = 1
    has_documents = True

    def parsable(self, text: str) -> str:
        """In a template, such as Helm's, an action is a blank line or a plain word."""
        return _TEMPLATE.sub(lambda found: re.sub(".", " ", found[0]) if found["line"] else "x" * len(found[0]), text)

    def key_and_value(self, node: SgNode, span: Span) -> tuple[str, Span]:
        if node.kind() == "block_sequence_item":
            return "-", span_of(value) if (value := part(node, -1)) else span
        return super().key_and_value(node, span)
