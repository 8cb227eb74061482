"""The values that a program puts into strings: by interpolation, by joining, or through a format."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from loose_ends.inputs.code.outline import Call, Nest, Span
from loose_ends.inputs.code.source import Source, Stretch

_CONTEXT = 400  # of the string before a value
_LONGEST = 2000  # of a value
_HOLE = re.compile(rb"[$#]?\{")
_BARE_VARIABLE = re.compile(rb"\$\w+(?:->\w+)*")
_JOIN = re.compile(rb"""["'`]+\s*(?:\+|\.(?=[\s$])|\)\s*\.[aA]ppend\()\s*(?=[\w$@(])""")
_MARK = re.compile(rb"[()\[\]{}+;,\n]|\s\.\s")
_FORMATS = re.compile(r"(printf|format|formatted)$", re.IGNORECASE)
_VERB = re.compile(rb"%%|%[-+ #\d.]*([a-zA-Z])|\{(\w*)\}")


class Insertion(NamedTuple):
    span: Span
    before: bytes  # the literal text that leads up to it


def insertions(source: Source) -> Iterator[Insertion]:
    literals = Nest(map(Stretch, source.outline.strings))
    for (literal,) in literals.items:
        if spans := list(_following(source.bare, literal.end)):
            holders = (nest.innermost(literal) for nest in (source.bindings, source.calls, source.exits))
            start = max([literal.start - _CONTEXT, *(it.span.start for it in holders if it)])
            earlier = literals.within(Span(start, literal.end))
            before = b" ".join(source.code[it.span.start : it.span.end] for it in earlier)[-_CONTEXT:]
            yield from (Insertion(span, before) for span in spans)
    for call in source.outline.calls:
        if _FORMATS.search(call.name):
            yield from _formatted(source, call)


def _following(bare: bytes, position: int) -> Iterator[Span]:
    if joined := _JOIN.match(bare, position):
        yield Span(joined.end(), _end_of(bare, joined.end(), is_operand=True))
    elif variable := _BARE_VARIABLE.match(bare, position):
        yield Span(*variable.span())
    while hole := _HOLE.match(bare, position):
        end = _end_of(bare, hole.end(), is_operand=False)
        yield Span(hole.end(), end)
        position = end + 1


def _end_of(bare: bytes, start: int, *, is_operand: bool) -> int:
    depth, limit = 0, min(len(bare), start + _LONGEST)
    for mark in _MARK.finditer(bare, start, limit):
        depth += (mark[0] in b"([{") - (mark[0] in b")]}")
        if depth < 0 or (is_operand and not depth and mark[0] not in b")]}"):
            return start + len(bare[start : mark.start()].rstrip())
    return limit


def _formatted(source: Source, call: Call) -> Iterator[Insertion]:
    """The format is the receiver or the first string among the arguments. A verb for a number takes no text."""
    spans = [Span(call.span.start, call.inside.start), *(span for _, span in call.arguments)]
    at = next((n for n, span in enumerate(spans) if source.code[span.start : span.start + 1] in b"\"'`"), None)
    if at is None:
        return
    text = source.code[spans[at].start : spans[at].end]
    verbs = (verb for verb in _VERB.finditer(text) if verb[0] != b"%%")
    given = {keyword.encode(): span for keyword, span in call.arguments if keyword}
    given |= {b"%d" % number: span for number, span in enumerate(spans[at + 1 :])}
    for number, verb in enumerate(verbs):
        if verb[1] in (None, b"s", b"v") and (span := given.get(verb[2] or b"%d" % number)):
            yield Insertion(span, text[max(0, verb.start() - _CONTEXT) : verb.start()])
