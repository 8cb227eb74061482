"""Whether a fact holds in a scope around a match."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice

from loose_ends.core.code_pattern import Conditions, Scope
from loose_ends.inputs.code.outline import Outline, Span
from loose_ends.inputs.code.project import Project
from loose_ends.inputs.code.source import Source
from loose_ends.inputs.code.symbols import Symbol
from loose_ends.rules.code.flow.application import Applications
from loose_ends.rules.code.flow.functions import Functions
from loose_ends.rules.code.flow.guards import Guards, Question, best
from loose_ends.rules.code.flow.onward import Onward
from loose_ends.rules.code.flow.peers import Peers
from loose_ends.rules.code.flow.refusals import Refusals
from loose_ends.rules.code.flow.requests import Requests
from loose_ends.rules.code.flow.values import Step, Values, chain_of
from loose_ends.rules.code.matching.lexicon import TASK, Lexicon
from loose_ends.rules.code.matching.match import Match, Region
from loose_ends.rules.code.matching.matcher import Matcher
from loose_ends.rules.code.matching.regex import contains, groups
from loose_ends.rules.code.matching.selectors import Selectors

_SIBLINGS = 6


class Facts:
    def __init__(
        self, project: Project, lexicon: Lexicon, selectors: dict[Source, Selectors], changed: Sequence[str], task: str
    ) -> None:
        self._task = Source("", task, Outline(), TASK)
        self.project = project
        self.lexicon = lexicon
        self.matcher = Matcher(lexicon, selectors, self._constrain, self._task)
        self.functions = Functions(project, self.matcher)
        self.requests = Requests(self.functions)
        self.values = Values(self.functions)
        self.refusals = Refusals(self.functions, self.values)
        self._guards = Guards(self.functions, self.requests, self.refusals)
        self._applications = Applications(project, lexicon.vocabulary, changed)
        self._onward = Onward(self.functions)
        self._peers = Peers(self.functions, self.requests, self._applications)
        self._widely: dict[tuple[Source, str, Scope], Match | None] = {}
        self._set_ups: dict[tuple[Source, str], list[Match]] = {}
        self._likely: dict[tuple[str, bool], dict[str, bool]] = defaultdict(dict)
        self._siblings: dict[Match, list[Match]] = {}

    def first(self, conditions: Conditions, origin: Match, same: Sequence[str] = ()) -> Match | None:
        """Evidence that one of the conditions holds, or may."""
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
        if same or scope not in ("file", "application"):
            return best(self.search(fact, scope, origin, same))
        if (key := (origin.source, fact, scope)) not in self._widely:
            self._widely[key] = best(self.search(fact, scope, origin))
        return self._widely[key]

    def search(self, fact: str, scope: Scope, origin: Match, same: Sequence[str] = ()) -> Iterator[Match]:
        if scope == "guards":
            found = self.guard(Question(fact, origin), same)
            return iter([found] if found else [])
        matches = chain(self.matcher.all(self._task, fact), self._search(fact, scope, origin, same))
        return filter(partial(self._is_tied, origin, same), matches) if same else matches

    def guard(self, question: Question, same: Sequence[str] = ()) -> Match | None:
        """The check that stands on the way to a deed."""
        source, is_tied = question.opening.source, partial(self._is_tied, question.opening, same)

        def everywhere() -> Iterator[Region]:
            yield from self.requests.global_middleware(self._set_up("middleware", source), source)

        def set_up() -> Iterator[Match]:
            for found in self._set_up(question.fact, source):
                may_pass = question.fact == "auth.checked" and self.requests.may_exempt(found.source, question.opening)
                is_apart = self._applications.is_apart(found.source.path, source.path)
                yield replace(found, guess=True, in_doubt=True) if may_pass or is_apart else found

        return self._guards.find(replace(question, is_tied=is_tied), everywhere(), set_up())

    def siblings(self, origin: Match) -> list[Match]:
        """The nearest things like it."""
        if origin not in self._siblings:
            home = self.functions.home(origin.source, origin.span)
            kind = origin.pattern.fact or origin.fact
            alike = self.matcher.nearest(origin.source, kind, origin.span.start)
            siblings = list(islice((found for found in alike if not home.holds(found.span)), _SIBLINGS))
            near = self._applications.neighbours(origin.source.path) if len(siblings) < 2 else ()
            for source in self.project.sources(near):
                siblings += islice(self.matcher.nearest(source, kind, 0), 2)
            self._siblings[origin] = siblings[:_SIBLINGS]
        return self._siblings[origin]

    def subjects(self, match: Match) -> Iterator[Step]:
        """Its subject and, as a method also speaks of its object, the calls of the method that holds it."""
        source = match.source
        yield Step(source, self.subject(source, match.span))
        method = source.function_around(match.span)
        if method and method.name and (method.receiver or source.class_around(match.span)):
            for caller, name in self.functions.mentions(Symbol(source, method)):
                if (call := caller.call_of(name)) and not call.arguments:
                    yield Step(caller, call.span)

    def subject(self, source: Source, span: Span) -> Span:
        """What a match speaks of. A test speaks for itself, and a part of a query for the whole query."""
        for choice in source.choices.around(span):
            if choice.test and choice.test.holds(span):
                return chain_of(source, span) if source.references_in(span) else choice.test
        function = source.function_around(span)
        calls = [it.span for it in source.calls.around(span) if not function or it.span.start >= function.body]
        if calls or not function or source.references_in(span):
            return calls[-1] if calls else span
        return Span(function.body, function.span.end)  # a string that is put to use further on

    def _is_tied(self, origin: Match, same: Sequence[str], match: Match) -> bool:
        """A match that lacks the capture speaks for every value."""
        pairs = ((self.functions.spellings(origin, name), self.functions.spellings(match, name)) for name in same)
        return all(not mine or not other or _folded(mine) & _folded(other) for mine, other in pairs)

    def _search(self, fact: str, scope: Scope, origin: Match, same: Sequence[str]) -> Iterator[Match]:
        source = origin.source
        match scope:
            case "around":
                yield from self.matcher.around(source, origin.span, fact)
            case "file":
                yield from (
                    self.matcher.all(source, fact) if same else self._within(fact, [Region(source, source.whole)])
                )
            case "value" | "whole" | "sources":
                if span := origin.spans.get("VALUE"):
                    yield from (it.match for it in self.values.origins(Step(source, span), fact, scope))
            case "chain":
                start = Step(source, chain_of(source, origin.span))
                yield from (it.match for it in self.values.origins(start, fact, "sources"))
            case "uses":
                yield from filter(partial(self._acts_on, origin), self._within(fact, self.requests.calling(origin)))
            case "onward":
                yield from self._onward.meeting(origin, fact)
            case "siblings" | "peers" | "omitted":
                yield from self._usual(fact, scope, origin)
            case "application":
                yield from self._in_application(fact, origin, same)
            case _:
                yield from self._within(fact, self._regions(scope, origin))
        if scope == "request":
            yield from self._set_up(fact, source)
            for region in self.requests.global_middleware(self._set_up("middleware", source), source):
                yield from self._within(fact, self.functions.with_helpers([region], depth=2))

    def _usual(self, fact: str, scope: Scope, origin: Match) -> Iterable[Match]:
        if scope == "omitted":
            return self._peers.omitted(origin, fact)
        if scope == "peers":
            return self._peers.usual(origin, partial(self.find, fact, "match"))
        evidence = [self.find(fact, "request", sibling) for sibling in self.siblings(origin)]
        held = [found for found in evidence if found]
        return held if 2 * len(held) >= len(evidence) else ()

    def _acts_on(self, origin: Match, found: Match) -> bool:
        """Whether what the origin gives reaches the other match, and something comes of it there."""
        flow = (step for subject in self.subjects(found) for step, _ in self.values.flow(subject, "all"))
        reaches = any(step.source is origin.source and step.span.meets(origin.span) for step in flow)
        return reaches and (not found.tested or self.refusals.is_acted_on(found.source, found.span))

    def _in_application(self, fact: str, origin: Match, same: Sequence[str]) -> Iterator[Match]:
        patterns = self.lexicon.patterns(origin.source.language.name, fact)
        hints = {word for pattern in patterns for word in pattern.keywords}
        names = {word for name in same for word in self.functions.spellings(origin, name)}
        hints |= names
        if origin.source.language.autoloads:  # `ledger` may be the class that is loaded as `Ledger`
            classes = sorted(name[:1].upper() + name[1:] for name in names if name.isidentifier())
            files = (path for name in classes for path in self.project.modules.resolve(origin.source.path, name))
            for other in self.project.sources(self._may_hold(fact, files)):
                yield from self.matcher.all(other, fact)
        for paths in self._applications.files(origin.source.path, hints, partial(self._may_hold, fact)):
            for other in self.project.sources(self._may_hold(fact, paths)):
                yield from self.matcher.all(other, fact)

    def _set_up(self, fact: str, source: Source) -> list[Match]:
        """What the application's set-up does for every request."""
        if (source, fact) not in self._set_ups:
            found = self._set_ups[source, fact] = []
            if self.lexicon.may_be_everywhere(source.language, fact):
                patterns = self.lexicon.patterns(source.language.name, fact)
                hints = {word for pattern in patterns if pattern.everywhere for word in pattern.keywords}
                paths = self._may_hold(fact, self._applications.setup(source.path, hints), everywhere=True)
                for other in self.project.sources(paths):
                    found += self.matcher.among(other, fact, lambda match: match.pattern.everywhere)
        return self._set_ups[source, fact]

    def _may_hold(self, fact: str, paths: Iterable[str], *, everywhere: bool = False) -> list[str]:
        texts = self.project.texts(paths)
        known = self._likely[fact, everywhere]
        for path in (path for path in texts if path not in known):
            known[path] = self.lexicon.may_hold(fact, path, texts[path], everywhere=everywhere)
        return [path for path in texts if known[path]]

    def _within(self, fact: str, regions: Iterable[Region]) -> Iterator[Match]:
        for region in regions:
            yield from self.matcher.within(region, fact)

    def _regions(self, scope: Scope, origin: Match) -> Iterable[Region]:
        match scope:
            case "match":
                return [Region(origin.source, origin.span)]
            case "function":
                return self.functions.with_helpers(self.functions.own(origin.source, origin.span))
            case "callee":
                name = Span(origin.span.start, origin.spans.get("ARGS", Span(origin.span.end, 0)).start)
                named = (use.helper for use in self.functions.uses(Region(origin.source, name)) if not use.is_class)
                return self.functions.with_helpers(named, depth=1)
            case "earlier":
                return self.requests.preceding(origin)
            case "callers":
                return self.requests.calling(origin)
            case "request":
                return self.requests.serving(origin)
            case _:
                return self.functions.nearby(scope, origin)

    def _constrain(self, match: Match) -> Match | None:
        pattern = match.pattern
        for capture, expression in pattern.where.items():
            if not self._shows(match, capture, expression):
                return None
        for capture, expression in pattern.where_not.items():
            if self._shows(match, capture, expression):
                return None
        for capture, expression in pattern.where.items():
            if "(?P<" in expression:
                match.words = {**match.words, **groups(expression, self._text_of(match, capture) or "")}
        if pattern.guess and self.functions.is_resolved(match):
            return None
        return self._with_evidence(match) if pattern.when or pattern.unless else match

    def _with_evidence(self, match: Match) -> Match | None:
        pattern = match.pattern
        evidence = self.every(pattern.when, match, pattern.same)
        if evidence is None or self.first(pattern.unless, match, pattern.same):
            return None
        match.guess |= any(found.guess for found in evidence.values())
        if pattern.quote:
            match.shown = evidence[pattern.quote]
        return match

    def _shows(self, match: Match, capture: str, expression: str) -> bool:
        text = self._text_of(match, capture)
        if text is None:
            return False
        if contains(expression, text):
            return True
        is_name = capture in match.spans and text.replace(".", "_").isidentifier()
        return is_name and any(contains(expression, word) for word in self.functions.spellings(match, capture))

    def _text_of(self, match: Match, capture: str) -> str | None:
        if capture == "CONDITION":
            tests = (arm.choice.test for arm in match.source.arms.around(match.span) if arm.choice.kind != "try")
            return " ".join(match.source.code_at(test) if test else "?" for test in tests)
        if capture == "FUNCTION":
            return self.functions.label(match)
        return self.functions.place(match) if capture == "PLACE" else match.capture(capture)


def _folded(words: set[str]) -> set[str]:
    return {word.lower() for word in words}
