"""Where each fact holds in a file. A pattern's constraints are tried only on the candidates that something asks for."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from loose_ends.core.code_pattern import CodePattern
from loose_ends.core.globs import path_matches
from loose_ends.inputs.code.source import Source
from loose_ends.rules.code.captures import spellings
from loose_ends.rules.code.functions import Functions
from loose_ends.rules.code.lexicon import Lexicon
from loose_ends.rules.code.match import Match, Region
from loose_ends.rules.code.regex import contains
from loose_ends.rules.code.selectors import Selectors


class _Candidate(NamedTuple):
    match: Match
    narrows: "_Candidate | None"  # the candidate of the other fact, for a `fact` pattern


class Matcher:
    """`conditions` gives the evidence for a match's `if`, or None where its `if` or `unless` rules it out."""

    def __init__(
        self, lexicon: Lexicon, functions: Functions, conditions: Callable[[Match], Mapping[str, Match] | None]
    ) -> None:
        self._lexicon = lexicon
        self._functions = functions
        self._conditions = conditions
        self._selectors: dict[Source, Selectors] = {}
        self._candidates: dict[tuple[Source, str], Sequence[_Candidate]] = {}
        self._confirmed: dict[Match, Match | None] = {}
        self._all: dict[tuple[Source, str], Sequence[Match]] = {}

    def all(self, source: Source, fact: str) -> Sequence[Match]:
        if (source, fact) not in self._all:
            self._all[source, fact] = ()  # a fact that is defined by itself ends here
            self._all[source, fact] = list(self._confirming(self._select(source, fact)))
        return self._all[source, fact]

    def among(self, source: Source, fact: str, wanted: Callable[[Match], bool]) -> Iterator[Match]:
        return self._confirming(found for found in self._select(source, fact) if wanted(found.match))

    def within(self, region: Region, fact: str) -> Iterator[Match]:
        candidates = self._select(region.source, fact)
        first = bisect_left(candidates, region.span.start, key=_start)
        last = bisect_right(candidates, region.span.end, key=_start)
        return self._confirming(found for found in candidates[first:last] if region.holds(found.match.span))

    def nearest(self, source: Source, fact: str, position: int) -> Iterator[Match]:
        return self._confirming(sorted(self._select(source, fact), key=lambda found: abs(_start(found) - position)))

    def _select(self, source: Source, fact: str) -> Sequence[_Candidate]:
        if (source, fact) not in self._candidates:
            self._candidates[source, fact] = ()
            patterns = self._lexicon.patterns(source.language, fact)
            found = (candidate for pattern in patterns for candidate in self._selected_by(pattern, source, fact))
            self._candidates[source, fact] = sorted(found, key=_start)
        return self._candidates[source, fact]

    def _selected_by(self, pattern: CodePattern, source: Source, fact: str) -> Iterator[_Candidate]:
        if pattern.paths and not path_matches(source.path, pattern.paths):
            return
        if pattern.keywords and not any(word in source.text for word in pattern.keywords):
            return
        if pattern.fact:
            yield from (_Candidate(base.match.of(fact, pattern), base) for base in self._select(source, pattern.fact))
            return
        if source not in self._selectors:
            self._selectors[source] = Selectors(source)
        yield from (_Candidate(match.of(fact, pattern), None) for match in self._selectors[source].select(pattern))

    def _confirming(self, candidates: Iterable[_Candidate]) -> Iterator[Match]:
        return filter(None, map(self._confirm, candidates))

    def _confirm(self, candidate: _Candidate) -> Match | None:
        match, narrows = candidate
        if match not in self._confirmed:
            self._confirmed[match] = None
            fits = self._fits(match) and (narrows is None or self._confirm(narrows))
            if fits and (evidence := self._conditions(match)) is not None:
                quote = match.pattern.quote
                self._confirmed[match] = match.of(match.fact, match.pattern, evidence[quote]) if quote else match
        return self._confirmed[match]

    def _fits(self, match: Match) -> bool:
        wanted, unwanted = match.pattern.where.items(), match.pattern.where_not.items()
        return all(self._shows(match, *each) for each in wanted) and not any(self._shows(match, *e) for e in unwanted)

    def _shows(self, match: Match, capture: str, expression: str) -> bool:
        about = {"FUNCTION": self._functions.label, "PLACE": self._functions.place}.get(capture)
        text = about(match) if about else match.capture(capture)
        if text is None:
            return False
        if contains(expression, text):
            return True
        is_name = capture in match.spans and text.replace(".", "_").isidentifier()
        return is_name and any(
            contains(expression, word) for word in spellings(match, capture, self._functions.symbols)
        )


def _start(candidate: _Candidate) -> int:
    return candidate.match.span.start
