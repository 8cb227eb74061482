"""A place where a fact holds, and the stretches of code in which one is looked for."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from loose_ends.core.code_pattern import CodePattern
from loose_ends.inputs.code.outline import Span
from loose_ends.inputs.code.source import Source

_CAPTURE_CHARACTERS = 20_000
_LITERAL = re.compile(r"""(["'`])([^"'`\n]*)\1(?: as const)?""")


class Place(NamedTuple):
    source: Source
    span: Span


@dataclass(slots=True, eq=False)  # not frozen, which would make the thousands that a review builds three times as dear
class Match:
    source: Source
    span: Span
    head: Span  # without the bodies inside it; a change to these lines is a change to the match
    pattern: CodePattern
    spans: Mapping[str, Span] = field(default_factory=dict)  # captures
    words: Mapping[str, str] = field(default_factory=dict)  # captures that are not a stretch of the file
    kind: str = ""  # the selector that found it
    fact: str = ""
    guess: bool = False  # it may be the fact, and nothing could show that it is
    in_doubt: bool = False  # a guess for more than its name: it may not run, or may be about something else
    tested: bool = False  # it gives an answer, which protects only where something acts on it
    ordered: bool = False
    shown: "Match | None" = None  # the evidence, where that is another line
    applied: Place | None = None  # for a check in a helper, where that helper is used

    def of(self, fact: str, pattern: CodePattern) -> "Match":
        """The same place, as a match of a pattern that narrows it."""
        match = Match(self.source, self.span, self.head, pattern, self.spans, self.words, self.kind, fact)
        match.guess, match.tested = self.guess or pattern.guess, self.tested or pattern.tested
        match.ordered = self.ordered or pattern.ordered
        return match

    def capture(self, name: str) -> str | None:
        if name == "FILE":
            return self.source.path
        if name in self.words:
            return self.words[name]
        span = self.span if name == "MATCH" else self.spans.get(name)
        if span is None:
            return None
        return self.source.code_at(Span(span.start, min(span.end, span.start + _CAPTURE_CHARACTERS)))

    @property
    def line_number(self) -> int:
        return self.source.line_of(self.head.start)

    @property
    def line(self) -> str:
        return self.source.text[slice(*self.source.line_span(self.line_number))]

    @property
    def is_decorator(self) -> bool:
        return self.words.get("NAME", "").startswith("@")


class Region(NamedTuple):
    source: Source
    span: Span
    holes: tuple[Span, ...] = ()

    def holds(self, span: Span) -> bool:
        return self.span.holds(span) and not (self.holes and any(hole.holds(span) for hole in self.holes))


def literal(text: str) -> str | None:
    """What is between the quotes of a string."""
    return found[2] if (found := _LITERAL.fullmatch(text)) else None


def plain(text: str) -> str:
    """On one line, and without the quotes of a string."""
    return " ".join(text.split()) if (inner := literal(text)) is None else inner
