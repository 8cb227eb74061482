"""Whether a fact holds in a scope around a match."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice

from loose_ends.core.code_pattern import Conditions, Scope
from loose_ends.inputs.code.outline import Outline
from loose_ends.inputs.code.project import Project
from loose_ends.inputs.code.source import Source
from loose_ends.inputs.code.symbols import Symbols
from loose_ends.rules.code.application import Applications
from loose_ends.rules.code.captures import spellings
from loose_ends.rules.code.functions import Functions
from loose_ends.rules.code.lexicon import Lexicon
from loose_ends.rules.code.match import Match, Region
from loose_ends.rules.code.matcher import Matcher
from loose_ends.rules.code.requests import Requests
from loose_ends.rules.code.values import Values

_SIBLINGS = 6


class Facts:
    def __init__(self, project: Project, lexicon: Lexicon, changed: Sequence[str], task: str) -> None:
        self._task = Source("", task, Outline())
        self.project = project
        self.lexicon = lexicon
        self.symbols = Symbols(project)
        self.functions = Functions(self.symbols, project, self.matches)
        self._applications = Applications(project, lexicon.vocabulary, changed)
        self._requests = Requests(self.functions)
        self._values = Values(self.functions)
        self._matcher = Matcher(lexicon, self.functions, self._meets_conditions)

    def matches(self, source: Source, fact: str) -> Sequence[Match]:
        return self._matcher.all(source, fact)

    def matches_among(self, source: Source, fact: str, wanted: Callable[[Match], bool]) -> Iterator[Match]:
        return self._matcher.among(source, fact, wanted)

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
        return all(not mine or not other or _folded(mine) & _folded(other) for mine, other in theirs)

    def _search(self, fact: str, scope: Scope, origin: Match, hints: set[str]) -> Iterator[Match]:
        source = origin.source
        yield from self.matches(self._task, fact)
        if scope == "around":
            yield from self.matches_among(source, fact, lambda found: found.span.holds(origin.span))
        elif scope == "siblings":
            yield from self._among_siblings(fact, origin)
        elif scope == "application":
            for paths in self._applications.files(source.path, hints, partial(self._may_hold, fact)):
                yield from (found for other in self._likely(fact, paths) for found in self.matches(other, fact))
        else:
            yield from self._within(fact, self._regions(scope, origin))
        if scope == "request":
            yield from self._set_up(fact, source)
            yield from self._within(fact, self._requests.global_middleware(self._set_up("middleware", source), source))

    def _set_up(self, fact: str, source: Source) -> Iterator[Match]:
        """What the application's set-up does for every request."""
        patterns = (*self.lexicon.patterns(source.language, fact), *self.lexicon.patterns("text", fact))
        if any(pattern.everywhere for pattern in patterns):
            for other in self._likely(fact, self._applications.setup(source.path), everywhere=True):
                yield from self.matches_among(other, fact, lambda found: found.pattern.everywhere)

    def _likely(self, fact: str, paths: Iterable[str], *, everywhere: bool = False) -> Iterator[Source]:
        return self.project.sources(self._may_hold(fact, paths, everywhere=everywhere))

    def _may_hold(self, fact: str, paths: Iterable[str], *, everywhere: bool = False) -> list[str]:
        texts = self.project.texts(paths).items()
        return [path for path, text in texts if self.lexicon.may_hold(fact, path, text, everywhere=everywhere)]

    def _within(self, fact: str, regions: Iterable[Region]) -> Iterator[Match]:
        for region in regions:
            yield from self._matcher.within(region, fact)

    def _regions(self, scope: Scope, origin: Match) -> Iterable[Region]:
        source = origin.source
        match scope:
            case "match":
                return [Region(source, origin.span)]
            case "value":
                return self._values.feeding(origin)
            case "function":
                return self.functions.with_helpers(self.functions.own(source, origin.span))
            case "earlier":
                return self._requests.preceding(origin)
            case "callers":
                return self._requests.calling(origin)
            case "request":
                return self._requests.serving(origin)
            case "file":
                return [Region(source, source.whole)]
            case _:
                return self.functions.nearby(scope, origin)

    def _among_siblings(self, fact: str, origin: Match) -> Iterator[Match]:
        """Evidence from one of the nearest things like the origin, if the fact holds for at least half of them."""
        home = self.functions.home(origin.source, origin.span)
        kind = origin.pattern.fact or origin.fact
        alike = self._matcher.nearest(origin.source, kind, origin.span.start)
        siblings = list(islice((found for found in alike if not home.holds(found.span)), _SIBLINGS))
        for source in self.project.sources(
            self._applications.neighbours(origin.source.path) if len(siblings) < 2 else ()
        ):
            siblings += islice(self._matcher.nearest(source, kind, 0), 2)
        evidence = [self.find(fact, "request", sibling) for sibling in siblings[:_SIBLINGS]]
        held = [found for found in evidence if found]
        if 2 * len(held) >= len(evidence):
            yield from held

    def _meets_conditions(self, match: Match) -> dict[str, Match] | None:
        pattern = match.pattern
        evidence = self.every(pattern.when, match, pattern.same)
        return None if evidence is None or self.first(pattern.unless, match, pattern.same) else evidence


def _folded(words: set[str]) -> set[str]:
    return {word.lower() for word in words}
