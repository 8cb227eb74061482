"""Where each fact holds. Nothing is matched until a rule asks, and then only once a file."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from loose_ends.core.code_pattern import CodePattern, Conditions, Scope
from loose_ends.core.globs import path_matches
from loose_ends.inputs.code.project import Project
from loose_ends.inputs.code.source import Source
from loose_ends.inputs.code.symbols import Symbols
from loose_ends.rules.code.application import Applications
from loose_ends.rules.code.captures import spellings
from loose_ends.rules.code.functions import Functions
from loose_ends.rules.code.lexicon import Lexicon
from loose_ends.rules.code.match import Match, Region
from loose_ends.rules.code.regex import contains
from loose_ends.rules.code.requests import Requests
from loose_ends.rules.code.selectors import Selectors
from loose_ends.rules.code.values import Values

_SIBLINGS = 6


class Facts:
    def __init__(self, project: Project, lexicon: Lexicon, changed: Sequence[str]) -> None:
        self.project = project
        self.lexicon = lexicon
        self.symbols = Symbols(project)
        self.functions = Functions(self.symbols, project, self.matches)
        self._applications = Applications(project, lexicon.vocabulary, changed)
        self._requests = Requests(self.functions, self._applications)
        self._values = Values(self.functions)
        self._selectors: dict[Source, Selectors] = {}
        self._matches: dict[tuple[Source, str], Sequence[Match]] = {}

    def matches(self, source: Source, fact: str) -> Sequence[Match]:
        if (source, fact) not in self._matches:
            self._matches[source, fact] = ()  # a fact that is defined by itself ends here
            found = (m for p in self.lexicon.patterns(source.language, fact) for m in self._matching(source, p, fact))
            self._matches[source, fact] = sorted(found, key=lambda match: match.head.start)
        return self._matches[source, fact]

    def first(self, conditions: Conditions, origin: Match, same: Sequence[str] = ()) -> Match | None:
        """Evidence that one of the conditions holds."""
        found = (self.find(fact, scope, origin, same) for fact, scope in conditions.items())
        return next(filter(None, found), None)

    def every(self, conditions: Conditions, origin: Match, same: Sequence[str] = ()) -> dict[str, Match] | None:
        """Evidence for each of the conditions, or None unless all hold."""
        evidence = {}
        for fact, scope in conditions.items():
            if not (found := self.find(fact, scope, origin, same)):
                return None
            evidence[fact] = found
        return evidence

    def find(self, fact: str, scope: Scope, origin: Match, same: Sequence[str] = ()) -> Match | None:
        ties = {name: spellings(origin, name, self.symbols) for name in same}
        keywords = {
            word for pattern in self.lexicon.patterns(origin.source.language, fact) for word in pattern.keywords
        }
        hints = keywords.union(*ties.values())
        return next((found for found in self._search(fact, scope, origin, hints) if self._is_tied(found, ties)), None)

    def _is_tied(self, match: Match, ties: Mapping[str, set[str]]) -> bool:
        """A match that lacks the capture speaks for every value."""
        theirs = ((words, spellings(match, name, self.symbols)) for name, words in ties.items())
        return all(not mine or not other or mine & other for mine, other in theirs)

    def _search(self, fact: str, scope: Scope, origin: Match, hints: set[str]) -> Iterator[Match]:
        if scope == "around":
            yield from (found for found in self.matches(origin.source, fact) if found.span.holds(origin.span))
        elif scope == "siblings":
            yield from self._among_siblings(fact, origin)
        else:
            yield from self._within(fact, self._regions(scope, origin, hints))
        if scope == "request" and any(p.everywhere for p in self.lexicon.patterns(origin.source.language, fact)):
            for source in self._applications.setup(origin.source):
                yield from (found for found in self.matches(source, fact) if found.pattern.everywhere)

    def _within(self, fact: str, regions: Iterable[Region]) -> Iterator[Match]:
        for region in regions:
            yield from (found for found in self.matches(region.source, fact) if region.holds(found.span))

    def _regions(self, scope: Scope, origin: Match, hints: set[str]) -> Iterable[Region]:
        source = origin.source
        match scope:
            case "match":
                return [Region(source, origin.span)]
            case "value":
                return self._values.feeding(origin)
            case "function":
                return self.functions.with_helpers(self.functions.own(source, origin.span))
            case "callers":
                return self._requests.calling(origin)
            case "request":
                return self._requests.serving(origin)
            case "file":
                return [Region(source, source.whole)]
            case "application":
                return (Region(other, other.whole) for other in self._applications.files(source, hints))
            case _:
                return self.functions.nearby(scope, origin)

    def _among_siblings(self, fact: str, origin: Match) -> Iterator[Match]:
        """Evidence from one of the nearest things like the origin, if the fact holds for at least half of them."""
        home = self.functions.home(origin.source, origin.span)
        alike = (found for found in self.matches(origin.source, origin.fact) if not home.holds(found.span))
        siblings = sorted(alike, key=lambda found: abs(found.span.start - origin.span.start))
        for source in self._applications.neighbours(origin.source) if len(siblings) < 2 else ():
            siblings += self.matches(source, origin.fact)[:2]
        evidence = [self.find(fact, "request", sibling) for sibling in siblings[:_SIBLINGS]]
        held = [found for found in evidence if found]
        if 2 * len(held) >= len(evidence):
            yield from held

    def _matching(self, source: Source, pattern: CodePattern, fact: str) -> Iterator[Match]:
        if pattern.paths and not path_matches(source.path, pattern.paths):
            return
        if source not in self._selectors:
            self._selectors[source] = Selectors(source)
        for found in self.matches(source, pattern.fact) if pattern.fact else self._selectors[source].select(pattern):
            if not self._fits(found, pattern):
                continue
            match = replace(found, pattern=pattern, fact=fact)
            evidence = self.every(pattern.when, match, pattern.same)
            if evidence is not None and not self.first(pattern.unless, match, pattern.same):
                yield replace(match, shown=evidence[pattern.quote]) if pattern.quote else match

    def _fits(self, match: Match, pattern: CodePattern) -> bool:
        return all(self._shows(match, *wanted) for wanted in pattern.where.items()) and not any(
            self._shows(match, *unwanted) for unwanted in pattern.where_not.items()
        )

    def _shows(self, match: Match, capture: str, expression: str) -> bool:
        about = {"FUNCTION": self.functions.label, "PLACE": self.functions.place}.get(capture)
        text = about(match) if about else match.capture(capture)
        if text is None:
            return False
        constants = spellings(match, capture, self.symbols) if text.replace(".", "_").isidentifier() else ()
        return contains(expression, text) or any(contains(expression, word) for word in constants if word != text)
