"""Where each fact holds in a file. A pattern's constraints are tried only on the candidates that something asks for."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from loose_ends.core.code_pattern import CodePattern
from loose_ends.core.globs import path_matches
from loose_ends.inputs.code.outline import Nest, Span
from loose_ends.inputs.code.source import Source
from loose_ends.rules.code.matching.lexicon import Lexicon
from loose_ends.rules.code.matching.match import Match, Region
from loose_ends.rules.code.matching.selectors import Selectors

_NOTHING: Nest[Match] = Nest(())
_IN_THE_FILE = frozenset(("match", "around", "block", "body", "file"))  # the scopes that lead to no other


class Matcher:
    """`constrain` gives a candidate as it stands once its pattern's constraints hold, or None where they do not."""

    def __init__(
        self,
        lexicon: Lexicon,
        selectors: dict[Source, Selectors],
        constrain: Callable[[Match], Match | None],
        task: Source,
    ) -> None:
        self._lexicon = lexicon
        self._constrain = constrain
        self._selectors = selectors
        self._task = task
        self._patterns: dict[tuple[Source, str], Sequence[CodePattern]] = {}
        self._candidates: dict[tuple[Source, str], Nest[Match]] = {}
        self._between: dict[tuple[Region, str], list[Match]] = {}
        self._narrowed: dict[Match, Match] = {}  # for a candidate of a `fact` pattern, that of the other fact
        self._confirmed: dict[Match, Match | None] = {}
        self._all: dict[tuple[Source, str], Sequence[Match]] = {}

    def knows(self, source: Source, fact: str) -> bool:
        return bool(self._lexicon.patterns(source.language.name, fact))

    def all(self, source: Source, fact: str) -> Sequence[Match]:
        if (source, fact) not in self._all:
            self._all[source, fact] = ()  # a fact that is defined by itself ends here
            self._all[source, fact] = list(self._confirming(self.candidates(source, fact).items))
        return self._all[source, fact]

    def among(self, source: Source, fact: str, wanted: Callable[[Match], bool]) -> Iterator[Match]:
        return self._confirming(filter(wanted, self.candidates(source, fact).items))

    def within(self, region: Region, fact: str) -> Iterator[Match]:
        if not (candidates := self.candidates(region.source, fact)).items:
            return iter(())
        if not region.holes:
            return self._confirming(candidates.within(region.span))
        if (region, fact) not in self._between:  # each of a class's methods asks about the same rest of it
            self._between[region, fact] = [it for it in candidates.within(region.span) if region.holds(it.span)]
        return self._confirming(self._between[region, fact])

    def around(self, source: Source, span: Span, fact: str) -> Iterator[Match]:
        """Innermost first."""
        candidates = self.candidates(source, fact)
        return self._confirming(candidates.around(span)) if candidates.items else iter(())

    def exactly(self, source: Source, span: Span, fact: str) -> bool:
        candidates = self.candidates(source, fact)
        return bool(candidates.items) and any(self.confirm(it) for it in candidates.around(span) if it.span == span)

    def holds(self, source: Source, span: Span, fact: str) -> bool:
        return any(self.within(Region(source, span), fact))

    def nearest(self, source: Source, fact: str, position: int) -> Iterator[Match]:
        return self._confirming(self.candidates(source, fact).nearest(position))

    def candidates(self, source: Source, fact: str) -> Nest[Match]:
        if (candidates := self._candidates.get((source, fact))) is None:
            self._candidates[source, fact] = _NOTHING
            found = self._selected(source, fact)
            candidates = self._candidates[source, fact] = Nest(found) if found else _NOTHING
        return candidates

    def confirm(self, candidate: Match) -> Match | None:
        if candidate not in self._confirmed:
            self._confirmed[candidate] = None
            found: Match | None = candidate
            if narrowed := self._narrowed.get(candidate):
                base = self.confirm(narrowed)
                found = base and base.of(candidate.fact, candidate.pattern)
            self._confirmed[candidate] = found and self._constrain(found)
        return self._confirmed[candidate]

    def _confirming(self, candidates: Iterable[Match]) -> Iterator[Match]:
        return filter(None, map(self.confirm, candidates))

    def _selected(self, source: Source, fact: str) -> list[Match]:
        selected = []
        for pattern in self._possible(source, fact):
            if pattern.fact:
                bases = self._worded(self.candidates(source, pattern.fact).items, pattern)
                found = [base.of(fact, pattern) for base in bases]
                self._narrowed.update(zip(found, bases, strict=True))
            else:
                found, kind = self._worded(self._selectors[source].select(pattern), pattern), pattern.selector[0]
                for match in found:
                    match.kind, match.fact, match.guess = kind, fact, pattern.guess
                    match.tested, match.ordered = pattern.tested or kind == "test", pattern.ordered
            selected += found
        return selected

    def _worded(self, matches: list[Match], pattern: CodePattern) -> list[Match]:
        """Without those that lack a word that `where` needs, since each would be copied for every narrower fact."""
        if matches and pattern.where_needs:
            late = self._lexicon.index(matches[0].source.language.name).late_captures(pattern.fact)
            for capture, words in pattern.where_needs.items():
                if capture not in late:
                    matches = [match for match in matches if _may_show(match, capture, words)]
        return matches

    def _possible(self, source: Source, fact: str) -> Sequence[CodePattern]:
        """The patterns that the file's words do not rule out."""
        if (patterns := self._patterns.get((source, fact))) is None:
            if source.text and source not in self._selectors:
                self._selectors[source] = Selectors(source, self._lexicon.index(source.language.name))
            patterns = self._selectors[source].worth_trying.get(fact, ()) if source.text else ()
            self._patterns[source, fact] = patterns  # a fact that depends on itself ends here
            if patterns:
                patterns = self._patterns[source, fact] = [it for it in patterns if self._is_possible(source, it)]
        return patterns

    def _is_possible(self, source: Source, pattern: CodePattern) -> bool:
        if pattern.keywords and not any(map(source.text.__contains__, pattern.keywords)):
            return False
        if pattern.paths and not path_matches(source.path, pattern.paths):
            return False
        if pattern.fact and not self._possible(source, pattern.fact):
            return False
        for fact, scope in pattern.when.items():
            if scope in _IN_THE_FILE and not (self._possible(source, fact) or self._possible(self._task, fact)):
                return False
        return True


def _may_show(match: Match, capture: str, words: tuple[str, ...]) -> bool:
    """A name may stand for a constant, whose text counts too."""
    if (text := match.capture(capture)) is None:
        return False
    if any(map(text.lower().__contains__, words)) or not text.isascii():
        return True
    return capture in match.spans and text.replace(".", "_").isidentifier()
