"""A place where a fact holds, and the stretches of code in which one is looked for."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from loose_ends.core.code_pattern import CodePattern
from loose_ends.inputs.code.outline import Span
from loose_ends.inputs.code.source import Source

_CAPTURE_CHARACTERS = 20_000


@dataclass(slots=True, eq=False)  # not frozen, which would make the thousands that a review builds three times as dear
class Match:
    source: Source
    span: Span
    head: Span  # without the bodies inside it; a change to these lines is a change to the match
    pattern: CodePattern
    spans: Mapping[str, Span] = field(default_factory=dict)  # captures
    words: Mapping[str, str] = field(default_factory=dict)  # captures that are not a stretch of the file
    fact: str = ""
    shown: "Match | None" = None  # the evidence, where that is another line

    def of(self, fact: str, pattern: CodePattern, shown: "Match | None" = None) -> "Match":
        return Match(self.source, self.span, self.head, pattern, self.spans, self.words, fact, shown)

    def capture(self, name: str) -> str | None:
        if name == "FILE":
            return self.source.path
        if name in self.words:
            return self.words[name]
        span = self.span if name == "MATCH" else self.spans.get(name)
        return (
            None
            if span is None
            else self.source.code_at(Span(span.start, min(span.end, span.start + _CAPTURE_CHARACTERS)))
        )

    @property
    def line_number(self) -> int:
        return self.source.line_of(self.head.start)

    @property
    def line(self) -> str:
        return self.source.text[slice(*self.source.line_span(self.line_number))]

    @property
    def is_decorator(self) -> bool:
        return self.source.text.startswith("@", self.span.start)


class Region(NamedTuple):
    source: Source
    span: Span
    holes: tuple[Span, ...] = ()

    def holds(self, span: Span) -> bool:
        return self.span.holds(span) and not any(hole.holds(span) for hole in self.holes)
