"""One parsed file, and the questions that are asked about places in it. None takes longer in a longer file."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, cached_property
from typing import NamedTuple

from loose_ends.inputs.code.outline import Binding, Call, Choice, Definition, Exit, Import, Nest, Outline, Span
from loose_ends.inputs.code.syntax.language import Language

_LONGEST_NAME = 60
_BLANK = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))
_PROSE = re.compile(rb"[\s(]")
_LABEL = re.compile(rb"\??(?:=(?![=>])|:(?![:=]))")


class Reference(NamedTuple):
    span: Span
    name: str  # dotted


class Arm(NamedTuple):
    span: Span
    choice: Choice


class Stretch(NamedTuple):
    span: Span


def as_read(text: str, language: Language) -> str:
    """With a line feed wherever the language ends a line, though git does not."""
    for end in language.line_ends:
        text = text.replace(end, "\n")
    return text


class Source:
    """Its views are ASCII bytes with the same positions as the text, which RE2 searches without converting them."""

    def __init__(self, path: str, text: str, outline: Outline, language: Language) -> None:
        self.path = path
        self.text = text
        self.outline = outline
        self.language = language

    # Text.

    @cached_property
    def code(self) -> bytes:
        """Without comments."""
        return _blanked(as_read(self.text, self.language).encode("ascii", "replace"), self.outline.comments)

    @cached_property
    def code_without_prose(self) -> bytes:
        """Without comments, and without strings that are more than a word or a path."""
        return _blanked(self.code, (span for span in self.outline.strings if _PROSE.search(self.code, *span)))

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

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer("\n", self.text))]

    # Things by their position.

    @cached_property
    def calls(self) -> Nest[Call]:
        return Nest(self.outline.calls)

    @cached_property
    def bindings(self) -> Nest[Binding]:
        return Nest(self.outline.bindings)

    @cached_property
    def definitions(self) -> Nest[Definition]:
        """A function lies inside the statement that is nothing but that function."""
        return Nest(sorted(self.outline.definitions, key=lambda found: found.kind != "statement"))

    @cached_property
    def _functions(self) -> Nest[Definition]:
        return Nest(found for found in self.outline.definitions if found.kind == "function")

    @cached_property
    def _classes(self) -> Nest[Definition]:
        return Nest(found for found in self.outline.definitions if found.kind == "class")

    @cached_property
    def choices(self) -> Nest[Choice]:
        return Nest(self.outline.choices)

    @cached_property
    def arms(self) -> Nest[Arm]:
        return Nest(Arm(span, choice) for choice in self.outline.choices for span in choice.arms)

    @cached_property
    def exits(self) -> Nest[Exit]:
        return Nest(self.outline.exits)

    @cached_property
    def imports(self) -> Nest[Import]:
        return Nest(self.outline.imports)

    @cached_property
    def selectors(self) -> Nest[Stretch]:
        return Nest(map(Stretch, self.outline.selectors))

    def function_around(self, span: Span) -> Definition | None:
        return self._functions.innermost(span)

    def class_around(self, span: Span) -> Definition | None:
        return self._classes.innermost(span)

    def functions_in(self, span: Span) -> list[Definition]:
        return self._functions.within(span)

    def call_of(self, name: Span) -> Call | None:
        """The call whose callee ends with this name."""
        call = self.calls.innermost(name)
        return call if call and name.end <= call.inside.start and self._ends_callee(name, call) else None

    def _ends_callee(self, name: Span, call: Call) -> bool:
        between = self.bare[name.end : call.inside.start].strip(b" \t?!.")
        return not between or (between.startswith(b"<") and between.endswith(b">"))  # arguments of a generic

    def calls_taking(self, variable: str) -> list[Call]:
        return self._by_argument.get(variable, [])

    @cached_property
    def _by_argument(self) -> dict[str, list[Call]]:
        index = defaultdict(list)
        for call in self.calls.items:
            for _, span in call.arguments:
                if span.size < _LONGEST_NAME:
                    index[self.code_at(span)].append(call)
        return index

    # Names.

    @cached_property
    def references(self) -> list[Reference]:
        dotted = cache(lambda written: self.language.dot.sub(b".", written).decode())
        return [Reference(Span._make(it.span()), dotted(it[0])) for it in self.language.reference.finditer(self.bare)]

    def references_in(self, span: Span) -> list[Reference]:
        starts = self._reference_starts
        return self.references[bisect_left(starts, span.start) : bisect_left(starts, span.end)]

    def references_to(self, words: Iterable[str]) -> list[Reference]:
        """Those with one of the words among their parts."""
        return sorted({reference for word in words for reference in self._by_word.get(word, ())})

    def is_use(self, name: Span) -> bool:
        """Not where a name is imported or given to a function, nor a keyword or key: `f(url=…)`, `{url: …}`."""
        if _LABEL.match(self.bare, name.end):
            before = self.bare[max(0, name.start - 200) : name.start].rstrip()
            if before.endswith((b"(", b",", b"{", b";")):
                return False
        if self.imports.innermost(name) and any(found.alias for found in self.imports.around(name)):
            return False
        function = self.function_around(name)
        return function is None or name.end > function.body or self.code_at(name).rpartition(".")[2] != function.name

    @cached_property
    def _reference_starts(self) -> list[int]:
        return [reference.span.start for reference in self.references]

    @cached_property
    def _by_word(self) -> dict[str, list[Reference]]:
        index = defaultdict(list)
        for reference in self.references:
            for word in reference.name.split("."):
                index[word].append(reference)
        return index

    @cached_property
    def named(self) -> dict[str, list[Definition]]:
        index: dict[str, dict[int, Definition]] = defaultdict(dict)
        for definition in sorted(self.outline.definitions, key=lambda found: found.kind == "statement"):
            if definition.name:
                index[definition.name].setdefault(definition.span.start, definition)
        return {name: list(found.values()) for name, found in index.items()}

    @cached_property
    def aliases(self) -> dict[str, Import]:
        return {found.alias: found for found in self.outline.imports if found.alias not in ("", "*")}

    # Variables.

    def scope_of(self, variable: str, place: Span) -> Definition | None:
        """The nearest function around the place that has such a variable."""
        scopes = self._scopes.get(variable)
        return scopes.innermost(place) if scopes else None

    @cached_property
    def _scopes(self) -> dict[str, Nest[Definition]]:
        bound = defaultdict(set)
        for variable, span in self._scoped:
            bound[span].add(variable)
        scopes = defaultdict(list)
        for found in self.definitions.items:
            own = bound[found.span] if found.kind == "function" else set()
            for variable in own.union(*(parameter.variables for parameter in found.parameters)):
                scopes[variable].append(found)
        return {variable: Nest(found) for variable, found in scopes.items()}

    def bindings_of(self, variable: str, place: Span) -> list[Binding]:
        """What gives the variable a value, in the nearest scope that is visible from `place`."""
        if function := self.scope_of(variable, place):
            return [it for it in self._scoped.get((variable, function.span), ()) if it.span.start < place.end]
        return self._scoped.get((variable, None), [])

    def reaching(self, variable: str, place: Span) -> tuple[list[Binding], bool]:
        """The bindings whose value the variable may still have at a place, and whether one of them surely ran."""
        found = []
        for binding in reversed(self.bindings_of(variable, place)):
            if not binding.value.holds(place):
                found.append(binding)
                replaces = not binding.adds and not any(mark in binding.name for mark in ".[")
                if replaces and binding.span.end <= place.start and self.runs_before(binding.span, place):
                    return found, True
        return found, False

    def runs_before(self, earlier: Span, place: Span) -> bool:
        """Whether every branch that holds the earlier code holds the place too."""
        arms = self.arms.around(earlier)
        return not arms or arms[0].span.holds(place)

    @cached_property
    def _scoped(self) -> dict[tuple[str, Span | None], list[Binding]]:
        index = defaultdict(list)
        for binding in self.bindings.items:
            if binding.variables:
                around = (it for it in self.definitions.around(binding.span) if it.kind == "function")
                function = next((it for it in around if it.body <= binding.span.start), None)
                for variable in binding.variables:
                    index[variable, function.span if function else None].append(binding)
        return index


def _blanked(text: bytes, spans: Iterable[Span]) -> bytes:
    view = bytearray(text)
    for start, end in spans:
        view[start:end] = text[start:end].translate(_BLANK)
    return bytes(view)
