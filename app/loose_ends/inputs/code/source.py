"""One parsed file, and the questions that are asked about places in it."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from loose_ends.inputs.code.languages import language_of
from loose_ends.inputs.code.outline import Binding, Call, Definition, Import, Outline, Span

_REFERENCE = re.compile(rb"(?:(?<![\w$.])|(?<=\.\.\.)|(?<=\)\.))[A-Za-z_$][\w$]*(?:\s*[?!]?\.\s*[A-Za-z_$][\w$]*)*")
_LONGEST_NAME = 60
_NOT_IN_A_NAME = b" \t\n?!"
_BLANK = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))


class Reference(NamedTuple):
    start: int
    name: str  # dotted


class Source:
    """Its views are ASCII bytes with the same positions as the text, which RE2 searches without converting them."""

    def __init__(self, path: str, text: str, outline: Outline) -> None:
        self.path = path
        self.text = text
        self.outline = outline
        self.language = language_of(path) if path else "task"

    @cached_property
    def code(self) -> bytes:
        """Without comments."""
        return _blanked(self.text.encode("ascii", "replace"), self.outline.comments)

    @cached_property
    def code_without_prose(self) -> bytes:
        """Without comments, and without strings that are more than a word or a path."""
        prose = (span for span in self.outline.strings if re.search(rb"[\s(]", self.code[span.start : span.end]))
        return _blanked(self.code, prose)

    @cached_property
    def bare(self) -> bytes:
        """Without comments and strings."""
        return _blanked(self.code, self.outline.strings)

    def code_at(self, span: Span) -> str:
        return self.code[span.start : span.end].decode()

    def line_of(self, position: int) -> int:
        return bisect_right(self._line_starts, position)

    def lines_of(self, span: Span) -> range:
        return range(self.line_of(span.start), self.line_of(max(span.start, span.end - 1)) + 1)

    def line_span(self, line: int) -> Span:
        starts = self._line_starts
        return Span(starts[line - 1], starts[line] - 1 if line < len(starts) else len(self.text))

    @property
    def whole(self) -> Span:
        return Span(0, len(self.text))

    def references_in(self, span: Span) -> list[Reference]:
        return [
            Reference(found.start(), found[0].translate(None, _NOT_IN_A_NAME).decode())
            for found in _REFERENCE.finditer(self.bare, *span)
        ]

    def references_to(self, words: Iterable[str]) -> list[Reference]:
        """Those with one of the words among their parts."""
        return sorted({reference for word in words for reference in self._references.get(word, ())})

    def calls_taking(self, variable: str) -> list[Call]:
        return self._by_argument.get(variable, [])

    def calls_in(self, span: Span) -> list[Call]:
        """Outermost first."""
        first, last = (bisect_left(self._calls, edge, key=lambda call: call.span.start) for edge in span)
        return [call for call in self._calls[first:last] if call.span.end <= span.end]

    def definitions_around(self, span: Span) -> list[Definition]:
        """Innermost first, so a function comes before the statement that is nothing but that function."""
        starts, nests = self._nesting
        index = bisect_right(starts, span.start)
        return [found for found in nests[index - 1] if found.span.holds(span)] if index else []

    def function_around(self, span: Span) -> Definition | None:
        return next((found for found in self.definitions_around(span) if found.kind == "function"), None)

    def class_around(self, span: Span) -> Definition | None:
        return next((found for found in self.definitions_around(span) if found.kind == "class"), None)

    def methods_of(self, owner: Definition) -> list[Definition]:
        return [
            found
            for found in self.outline.definitions
            if found.kind == "function" and found.name and owner.span.holds(found.span)
        ]

    def bindings_of(self, variable: str, place: Span) -> list[Binding]:
        """What gives the variable its value, in the nearest scope that is visible from `place`."""
        scopes = defaultdict(list)
        for binding in self._bindings.get(variable, ()):
            scopes[self.function_around(binding.span)].append(binding)
        for function in self.definitions_around(place):
            if function in scopes or any(variable in parameter.variables for parameter in function.parameters):
                return [binding for binding in scopes[function] if binding.span.start < place.end]
        return scopes[None]

    @cached_property
    def named(self) -> dict[str, list[Definition]]:
        index: dict[str, list[Definition]] = defaultdict(list)
        for definition in sorted(self.outline.definitions, key=lambda found: found.kind == "statement"):
            if definition.name and all(definition.span != other.span for other in index[definition.name]):
                index[definition.name].append(definition)
        return dict(index)

    @cached_property
    def aliases(self) -> dict[str, Import]:
        return {found.alias: found for found in self.outline.imports if found.alias not in ("", "*")}

    @cached_property
    def _nesting(self) -> tuple[list[int], list[list[Definition]]]:
        """Where each definition starts; and for each, itself and those around it."""
        ordered = sorted(self.outline.definitions, key=lambda d: (d.span.start, -d.span.end, d.kind != "statement"))
        nests: list[list[Definition]] = []
        for definition in ordered:
            outer = [found for found in nests[-1] if found.span.holds(definition.span)] if nests else []
            nests.append([definition, *outer])
        return [definition.span.start for definition in ordered], nests

    @cached_property
    def _references(self) -> dict[str, list[Reference]]:
        index = defaultdict(list)
        for reference in self.references_in(self.whole):
            for word in reference.name.split("."):
                index[word].append(reference)
        return index

    @cached_property
    def _by_argument(self) -> dict[str, list[Call]]:
        index = defaultdict(list)
        for call in self._calls:
            for _, span in call.arguments:
                if span.size < _LONGEST_NAME:
                    index[self.code_at(span)].append(call)
        return index

    @cached_property
    def _calls(self) -> list[Call]:
        return sorted(self.outline.calls, key=lambda call: (call.span.start, -call.span.end))

    @cached_property
    def _bindings(self) -> dict[str, list[Binding]]:
        index = defaultdict(list)
        for binding in self.outline.bindings:
            for variable in binding.variables:
                index[variable].append(binding)
        return index

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer("\n", self.text))]


def _blanked(text: bytes, spans: Iterable[Span]) -> bytes:
    view = bytearray(text)
    for start, end in spans:
        view[start:end] = text[start:end].translate(_BLANK)
    return bytes(view)
