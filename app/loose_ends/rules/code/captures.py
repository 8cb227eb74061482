"""What a capture stands for."""

import re

from loose_ends.inputs.code.outline import Span
from loose_ends.inputs.code.source import Reference, Source
from loose_ends.inputs.code.symbols import Symbols
from loose_ends.rules.code.match import Match

_NAME = re.compile(r"[A-Za-z_][\w.]*")
_LITERAL = re.compile(r"""(["'`])([^"'`\n]*)\1(?: as const)?""")


def plain(text: str) -> str:
    """On one line, and without the quotes of a string."""
    literal = _LITERAL.fullmatch(text)
    return literal[2] if literal else " ".join(text.split())


def spellings(match: Match, capture: str, symbols: Symbols) -> set[str]:
    """Its text and, where that names a constant, the string in it. Empty where the match has no such capture."""
    text = match.capture(capture)
    if not text:
        return set()
    span = match.spans.get(capture)
    if capture in match.words or span is None or not _NAME.fullmatch(text):
        return {plain(text)}
    constant = _constant(match.source, text, span, symbols)
    return {text, *([constant] if constant else [])}


def _constant(source: Source, name: str, place: Span, symbols: Symbols) -> str | None:
    homes = [(source, place)] if source.bindings_of(name, place) else []
    for home, span in homes or [(s, d.span) for s, d in symbols.resolve(source, Reference(place.start, name))]:
        values = [home.code_at(binding.value) for binding in home.bindings_of(name.rpartition(".")[2], span)]
        if len(values) == 1 and (literal := _LITERAL.fullmatch(values[0])):
            return literal[2]
    return None
