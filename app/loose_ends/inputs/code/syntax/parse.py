"""From text to an outline. This runs in the child process, the only one that loads the grammars."""

from __future__ import annotations

import re
from collections.abc import Iterator
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from loose_ends.inputs.code.languages import adapter
from loose_ends.inputs.code.outline import Found, Outline, Span
from loose_ends.inputs.code.syntax.language import Language
from loose_ends.inputs.code.syntax.nodes import span_of

if TYPE_CHECKING:
    from ast_grep_py import SgNode

_METAVARIABLE = re.compile(r"\$+([A-Z_][A-Z0-9_]*)?")


class Job(NamedTuple):
    language: str
    grammar: str
    text: str = ""
    patterns: tuple[str, ...] = ()  # of ast-grep, to look for in it


def parse(job: Job) -> Outline:
    language = adapter(job.language)
    text = language.parsable(job.text)
    root = _root(text, job.grammar)
    unread = [span_of(node) for node in language.unread(root)]
    if text[(end := span_of(root).end) :].strip():  # a parser may give up and leave the rest out of its tree
        unread.append(Span(end, len(text)))
    found = tuple((pattern, match) for pattern in job.patterns for match in _find(root, language, pattern))
    return language.outline(root)._replace(found=found, unread=tuple(unread))


def load_grammars(_: None) -> None:
    import_module("ast_grep_py")


def is_pattern(job: Job) -> bool:
    try:
        adapter(job.language).search(_root("", job.grammar), job.patterns[0])
    except RuntimeError:
        return False
    return True


def _root(text: str, grammar: str) -> SgNode:
    from ast_grep_py import SgRoot

    return SgRoot(text, grammar).root()


def _find(root: SgNode, language: Language, pattern: str) -> Iterator[Found]:
    try:
        nodes = language.search(root, pattern)
    except RuntimeError:  # a pattern for several languages need not be valid in each
        return
    names = {name for name in _METAVARIABLE.findall(pattern) if name}
    for node in nodes:
        captures = {}
        for name in names:
            if parts := [one] if (one := node.get_match(name)) else node.get_multiple_matches(name):
                captures[name] = Span(span_of(parts[0]).start, span_of(parts[-1]).end)
        yield Found(span_of(node), captures)
