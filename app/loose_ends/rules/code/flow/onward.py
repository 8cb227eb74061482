"""Where a value goes, followed forwards by name through variables and into the helpers that it is handed to."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from loose_ends.inputs.code.outline import Nest, Span
from loose_ends.inputs.code.source import Reference, Source, Stretch
from loose_ends.inputs.code.symbols import Symbol
from loose_ends.rules.code.flow.functions import Functions
from loose_ends.rules.code.flow.values import argument_for, chain_of
from loose_ends.rules.code.matching.match import Match

_HELPERS_DEEP = 3
_HELPERS = 12
_LAMBDA_CHARACTERS = 200  # a longer function inside a call is a program of its own, and no argument of it


class _Visit(NamedTuple):
    source: Source
    home: Span
    marks: Nest[Stretch]  # where the value, or something made from it, is read
    depth: int

    def reaches(self, span: Span) -> bool:
        bodies = [it.span for it in self.source.functions_in(span) if it.span.size > _LAMBDA_CHARACTERS]
        return any(not any(body.holds(mark.span) for body in bodies) for mark in self.marks.within(span))


class Onward:
    def __init__(self, functions: Functions) -> None:
        self._functions = functions
        self._visits: dict[tuple[Source, Span], list[_Visit]] = {}

    def meeting(self, origin: Match, fact: str) -> Iterator[Match]:
        """The matches that are given the origin's value. One link of a chain of calls gets what any link does."""
        matcher = self._functions.matcher
        for visit in self._visited(origin):
            for candidate in matcher.candidates(visit.source, fact).within(visit.home):
                if visit.reaches(chain_of(visit.source, candidate.span)) and (found := matcher.confirm(candidate)):
                    yield found

    def _visited(self, origin: Match) -> list[_Visit]:
        key = source, span = origin.source, origin.span
        if key not in self._visits:
            home = self._functions.home(source, span)
            spelling = re.compile(rb"(?<![\w.])" + re.escape(source.code[span.start : span.end]) + rb"(?!\w)")
            alike = [Span(*found.span()) for found in spelling.finditer(source.code, *home)]
            visits = self._visits[key] = [_Visit(source, home, _spread(source, home, [span, *alike], set()), 0)]
            for visit in visits:
                for entered in self._entered(visit) if visit.depth < _HELPERS_DEEP else ():
                    if len(visits) <= _HELPERS and all(entered[:2] != other[:2] for other in visits):
                        visits.append(entered)
        return self._visits[key]

    def _entered(self, visit: _Visit) -> Iterator[_Visit]:
        source = visit.source
        for call in (it for it in source.calls.within(visit.home) if visit.reaches(it.inside)):
            for home, function in self._functions.symbols.resolve(source, Reference(call.span, call.name)):
                given = (argument_for(call, Symbol(home, function), n) for n in range(len(function.parameters)))
                pairs = zip(function.parameters, given, strict=True)
                if names := {name for it, span in pairs if span and visit.reaches(span) for name in it.variables}:
                    body = Span(function.body, function.span.end)
                    yield _Visit(home, body, _spread(home, body, [], names), visit.depth + 1)


def _spread(source: Source, home: Span, seeds: list[Span], names: set[str]) -> Nest[Stretch]:
    """The seeds, and the uses of the names and of every variable that is given something made from them."""
    since = dict.fromkeys(names, home.start)

    def is_marked(reference: Reference) -> bool:
        return since.get(reference.name.partition(".")[0], home.end) <= reference.span.start

    for binding in source.bindings.within(home):
        value = binding.value
        is_function = any(it.span.end == value.end for it in source.functions_in(binding.span))
        if is_function or not binding.variables:
            continue
        if any(map(value.holds, seeds)) or any(map(is_marked, source.references_in(value))):
            since = dict.fromkeys(binding.variables, binding.span.end) | since
    uses = (it.span for it in source.references_in(home) if is_marked(it))
    return Nest(map(Stretch, [*seeds, *uses]))
