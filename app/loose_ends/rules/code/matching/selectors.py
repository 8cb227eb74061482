"""What each kind of pattern selects in one file, before its constraints are applied."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import accumulate, repeat
from operator import attrgetter
from typing import Generic, TypeVar

from loose_ends.core.code_pattern import CodePattern
from loose_ends.inputs.code.insertions import insertions
from loose_ends.inputs.code.outline import Binding, Call, Definition, Import, Span
from loose_ends.inputs.code.source import Reference, Source
from loose_ends.rules.code.matching.lexicon import Index
from loose_ends.rules.code.matching.match import Match
from loose_ends.rules.code.matching.regex import compiled, group_name, words_of

Item = TypeVar("Item")

# How a selector's expression is laid over a list of one entry a line.
_WHOLE = "(?m)^(?:{})$"
_TAIL = r"(?m)(?:^|^@|\.)(?:{})$"
_RUN = r"(?m)(?:^|\.)(?:{})(?P<REST>\..*)?$"
_PART = "(?m){}"
_WORD = r"\b(?:{})\b"
_LINE_BYTES = 2000
_ONE_LINE = bytes.maketrans(b"\n\t", b"  ")


class _Listing(Generic[Item]):
    """Things with a line of text each, so that one search covers them all. Those that read alike share a line."""

    def __init__(self, entries: Iterable[tuple[bytes, Item]]) -> None:
        alike: dict[bytes, list[Item]] = defaultdict(list)
        for line, item in entries:
            alike[line].append(item)
        self._entries = list(alike.items())
        self.text = b"\n".join(alike)
        self._starts = [0, *accumulate(len(line) + 1 for line in alike)]

    def select(self, expression: str) -> list[tuple[Item, dict[str, str]]]:
        selected: list[tuple[Item, dict[str, str]]] = []
        search, has_words, position = compiled(expression).search, "(?P<" in expression, 0
        while position < len(self.text) and (found := search(self.text, position)):
            start, end = found.span()
            index = bisect_right(self._starts, start) - 1
            line, items = self._entries[index]
            position = self._starts[index + 1]
            if end < position or (found := search(line)):  # it ran into the next line
                selected += zip(items, repeat(words_of(found) if has_words else {}))
        return selected


class Selectors:
    def __init__(self, source: Source, index: Index) -> None:
        self._source = source
        self._outline = source.outline
        self._spelled: dict[str, list[bytes]] = {}
        self._captured: dict[Call, tuple[Span, dict[str, Span], dict[str, str]]] = {}
        self.worth_trying = index.worth_trying(lambda name: _SEARCHED[name](self).decode().lower())

    def select(self, pattern: CodePattern) -> list[Match]:
        name, expression = pattern.selector
        selector: Callable[[CodePattern, str], Iterator[Match]] = getattr(self, f"_{name}")
        return list(selector(pattern, expression))

    def _code(self, pattern: CodePattern, code: str) -> Iterator[Match]:
        for written, (span, captures) in self._outline.found:
            if written == code:
                yield Match(self._source, span, self._head(span), pattern, {"VALUE": span, **captures})

    def _call(self, pattern: CodePattern, expression: str) -> Iterator[Match]:
        for call, words in dict(self._calls.select(_TAIL.format(expression))).items():
            yield self._called(pattern, call, words)

    def _called(self, pattern: CodePattern, call: Call, words: dict[str, str]) -> Match:
        if (captured := self._captured.get(call)) is None:  # many patterns select the same call
            receiver, _, method = call.name.lstrip("@").rpartition(".")
            captured = self._captured[call] = (
                self._head(Span(min(call.inside.start, call.span.end - 1), call.span.end)),
                {"ARGS": call.inside, "VALUE": call.inside},
                {"NAME": call.name, "RECEIVER": receiver, "METHOD": method},
            )
        head, spans, names = captured
        if words or pattern.capture:
            spans, names = dict(spans), names | words
            for name, choices in pattern.capture.items():
                names.pop(name, None)
                spans.pop(name, None)
                if span := _argument(call, choices):
                    spans[name] = span
        return Match(self._source, call.span, head, pattern, spans, names)

    def _uses(self, pattern: CodePattern, expression: str) -> Iterator[Match]:
        source = self._source
        for (span, name), words in dict(self._references.select(_RUN.format(expression))).items():
            if not source.is_use(span):
                continue
            if dropped := min(words.get("REST", "").count("."), name.count(".")):
                dots = list(source.language.dot.finditer(source.bare, *span))
                span, name = Span(span.start, dots[-dropped].start()), name.rsplit(".", dropped)[0]
            if call := source.call_of(span):
                yield self._called(pattern, call, words)
            else:
                yield Match(source, span, span, pattern, {"VALUE": span}, {"NAME": name, **words})

    def _set(self, pattern: CodePattern, expression: str) -> Iterator[Match]:
        for binding, words in self._bindings.select(_TAIL.format(expression)):
            span, words = binding.span, {"NAME": binding.name, **words}
            yield Match(self._source, span, self._head(span), pattern, {"VALUE": binding.value}, words)

    def _function(self, pattern: CodePattern, expression: str) -> Iterator[Match]:
        return (self._defined(pattern, *found) for found in self._functions.select(_WHOLE.format(expression)))

    def _extends(self, pattern: CodePattern, expression: str) -> Iterator[Match]:
        found = dict(self._classes.select(_TAIL.format(expression)))
        return (self._defined(pattern, definition, words) for definition, words in found.items())

    def _imports(self, pattern: CodePattern, expression: str) -> Iterator[Match]:
        for found, words in self._modules.select(_WHOLE.format(expression)):
            yield Match(self._source, found.span, found.span, pattern, {}, {"NAME": found.module, **words})

    def _test(self, pattern: CodePattern, expression: str) -> Iterator[Match]:
        for (span, arms), words in self._tests.select(_PART.format(expression)):
            branches = dict(zip(("THEN", "ELSE"), arms, strict=False))
            yield Match(self._source, span, span, pattern, {"VALUE": span, **branches}, words)

    def _parameter(self, pattern: CodePattern, expression: str) -> Iterator[Match]:
        return self._parts(self._parameters, pattern, expression)

    def _string(self, pattern: CodePattern, expression: str) -> Iterator[Match]:
        return self._parts(self._strings, pattern, expression)

    def _inserted(self, pattern: CodePattern, expression: str) -> Iterator[Match]:
        return self._parts(self._insertions, pattern, expression)

    def _text(self, pattern: CodePattern, expression: str) -> Iterator[Match]:
        return self._anywhere(self._source.code_without_prose, pattern, _PART.format(expression))

    def _name(self, pattern: CodePattern, expression: str) -> Iterator[Match]:
        found = self._anywhere(self._source.bare, pattern, _WORD.format(expression))
        return (it for it in found if not any(line.alias for line in self._source.imports.around(it.span)))

    def _asked(self, pattern: CodePattern, expression: str) -> Iterator[Match]:
        return self._anywhere(self._source.code, pattern, _PART.format(expression))

    def _anywhere(self, view: bytes, pattern: CodePattern, expression: str) -> Iterator[Match]:
        regex = compiled(expression)
        indexes = {group_name(name): index for name, index in regex.groupindex.items()}
        for found in regex.finditer(view):
            if (span := Span(*found.span())).size:
                groups = {name: Span(*found.span(index)) for name, index in indexes.items()}
                spans = {name: group for name, group in groups.items() if group.start >= 0}
                yield Match(self._source, span, span, pattern, {"VALUE": span, **spans})

    def _parts(self, listing: _Listing[Span], pattern: CodePattern, expression: str) -> Iterator[Match]:
        for span, words in listing.select(_PART.format(expression)):
            yield Match(self._source, span, span, pattern, {"VALUE": span}, words)

    def _defined(self, pattern: CodePattern, definition: Definition, words: dict[str, str]) -> Match:
        span = definition.span
        head = Span(span.start, definition.body) if definition.kind != "statement" else self._head(span)
        named = max(self._source.bare.rfind(b" " + definition.name.encode(), *head) + 1, span.start)
        spans = {"HEAD": head, "VALUE": Span(definition.body, span.end)}
        return Match(self._source, span, Span(named, named + 1), pattern, spans, {"NAME": definition.name, **words})

    def _head(self, span: Span) -> Span:
        if not self._source.language.is_program:
            return span
        index = bisect_right(self._bodies, span.start)
        is_cut = index < len(self._bodies) and self._bodies[index] < span.end
        return Span(span.start, self._bodies[index]) if is_cut else span

    @cached_property
    def _bodies(self) -> list[int]:
        return sorted(found.body for found in self._outline.definitions if found.kind == "function")

    @cached_property
    def _calls(self) -> _Listing[Call]:
        return _Listing((line, call) for call in self._outline.calls for line in self._lines(call.name))

    def _lines(self, name: str) -> list[bytes]:
        if name not in self._spelled:
            self._spelled[name] = list(map(_ascii, self._spellings(name)))
        return self._spelled[name]

    def _spellings(self, name: str) -> Iterator[str]:
        """As written, and as imported: after `from requests import get`, `get` is also `requests.get`."""
        yield name
        head, dot, rest = name.lstrip("@").partition(".")
        if imported := self._source.aliases.get(head):
            module = self._source.language.dotted_module(imported.module)
            member = "" if imported.member in ("", self._source.language.default_export) else f".{imported.member}"
            yield "@" * name.startswith("@") + module + member + dot + rest

    @cached_property
    def _references(self) -> _Listing[Reference]:
        return _Listing((line, it) for it in self._source.references for line in self._lines(it.name))

    @cached_property
    def _bindings(self) -> _Listing[Binding]:
        return _Listing((_ascii(binding.name), binding) for binding in self._outline.bindings)

    @cached_property
    def _functions(self) -> _Listing[Definition]:
        named = (found for same in self._source.named.values() for found in same)
        return _Listing((_ascii(found.name), found) for found in named if self._is_function(found))

    def _is_function(self, definition: Definition) -> bool:
        """`const POST = withAuth(async () => …)` is one."""
        return definition.kind == "function" or (
            definition.kind == "statement" and self._head(definition.span) != definition.span
        )

    @cached_property
    def _classes(self) -> _Listing[Definition]:
        return _Listing((_ascii(base), found) for found in self._outline.definitions for base in found.bases)

    @cached_property
    def _modules(self) -> _Listing[Import]:
        return _Listing((_ascii(found.module), found) for found in self._outline.imports)

    @cached_property
    def _tests(self) -> _Listing[tuple[Span, tuple[Span, ...]]]:
        """Each with the branches that it chooses between."""
        tests: dict[Span, tuple[Span, ...]] = dict.fromkeys(self._outline.comparisons, ())
        for choice in self._outline.choices:
            if test := choice.test:
                inner = Span(test.start + 1, test.end - 1)  # the comparison, where the test only puts it in brackets
                tests[inner if inner in tests else test] = choice.arms
        return _Listing((_line(self._source.code_without_prose, span), (span, arms)) for span, arms in tests.items())

    @cached_property
    def _parameters(self) -> _Listing[Span]:
        spans = (parameter.span for found in self._outline.definitions for parameter in found.parameters)
        return _stretches(self._source.code_without_prose, spans)

    @cached_property
    def _strings(self) -> _Listing[Span]:
        return _stretches(self._source.code, self._outline.strings)

    @cached_property
    def _insertions(self) -> _Listing[Span]:
        return _Listing((it.before.translate(_ONE_LINE), it.span) for it in insertions(self._source))


_SEARCHED: dict[str, Callable[[Selectors], bytes]] = {
    "call": attrgetter("_calls.text"),
    "uses": attrgetter("_references.text"),
    "set": attrgetter("_bindings.text"),
    "function": attrgetter("_functions.text"),
    "extends": attrgetter("_classes.text"),
    "imports": attrgetter("_modules.text"),
    "test": attrgetter("_tests.text"),
    "parameter": attrgetter("_parameters.text"),
    "string": attrgetter("_strings.text"),
    "inserted": attrgetter("_strings.text"),
    "text": attrgetter("_source.code_without_prose"),
    "name": attrgetter("_source.bare"),
    "asked": attrgetter("_source.code"),
}


def _stretches(view: bytes, spans: Iterable[Span]) -> _Listing[Span]:
    return _Listing((_line(view, span), span) for span in spans)


def _line(view: bytes, span: Span) -> bytes:
    """Cut, since spans that nest could add up to the square of the file's size."""
    return view[span.start : min(span.end, span.start + _LINE_BYTES)].translate(_ONE_LINE)


def _argument(call: Call, choices: str) -> Span | None:
    """The first of the choices that is there: a position from 1, a keyword, `last` or `receiver`."""
    positional = [span for keyword, span in call.arguments if not keyword]
    available = {keyword.lower(): span for keyword, span in call.arguments}
    available |= {str(number): span for number, span in enumerate(positional, 1)}
    available["receiver"] = Span(call.span.start, call.inside.start)
    available |= {"last": positional[-1]} if positional else {}
    return next((available[choice] for choice in choices.lower().split("|") if choice in available), None)


def _ascii(name: str) -> bytes:
    return name.encode("ascii", "replace").translate(_ONE_LINE)
