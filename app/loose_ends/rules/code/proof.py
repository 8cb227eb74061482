"""Whether anything fulfils an obligation: the right thing, at the right time, about the right value."""

from collections.abc import Iterator
from dataclasses import replace

from loose_ends.core.code_pattern import Scope
from loose_ends.core.rule import Rule
from loose_ends.inputs.code.outline import Span
from loose_ends.inputs.code.source import Source
from loose_ends.rules.code.facts import Facts
from loose_ends.rules.code.flow.conditions import Shown
from loose_ends.rules.code.flow.follow_ups import FollowUps
from loose_ends.rules.code.flow.guards import Question, best
from loose_ends.rules.code.flow.values import Origin, Step, Trail, chain_of
from loose_ends.rules.code.matching.match import Match, Place

_VALUES = 12  # of one opening
_CALLED = ("function", "callers", "request")  # the scopes that reach into helpers
_NEARBY = ("value", "body", "later", *_CALLED)


def proof_of(rule: Rule, opening: Match, facts: Facts) -> Match | None:
    """What fulfils the rule here. It is a guess where something may, and that cannot be shown."""
    found = best(_Proof(rule, opening, facts).attempts())
    is_doubted = found and not found.guess and facts.first(rule.doubts, opening, rule.same)
    return replace(found, guess=True) if found and is_doubted else found


class _Proof:
    def __init__(self, rule: Rule, opening: Match, facts: Facts) -> None:
        self._rule = rule
        self._opening = opening
        self._facts = facts
        self._follow_ups = FollowUps(facts.functions, facts.requests, facts.values, facts.refusals.endings)
        self._start = Step(opening.source, opening.spans.get("VALUE", opening.span))

    def attempts(self) -> Iterator[Match | None]:
        rule = self._rule
        for value, protections in rule.about.items():
            yield self._for_every(value, [fact for fact in rule.fulfilled if fact in protections])
        for fact, scope in rule.fulfilled.items():
            if not any(fact in protections for protections in rule.about.values()):
                yield self._protection(fact, scope, None, None)

    def _for_every(self, value: str, protections: list[str]) -> Match | None:
        """Every value that reaches the opening needs a protection, and the weakest of them speaks for all."""
        reaching = list(self._facts.values.origins(self._start, value, "value"))
        origins: list[Origin | None] = [it for it in reaching if not any(_lies_behind(it, near) for near in reaching)]
        proofs = []
        for origin in origins[:_VALUES] or [None]:
            if not (found := best(self._protection(it, self._rule.fulfilled[it], value, origin) for it in protections)):
                return None
            proofs.append(found)
        weakest = max(proofs, key=lambda proof: proof.guess)
        return replace(weakest, guess=True) if origins[_VALUES:] else weakest

    def _protection(self, fact: str, scope: Scope, value: str | None, origin: Origin | None) -> Match | None:
        facts, opening, same = self._facts, self._opening, self._rule.same

        def concerns(source: Source, span: Span, trail: Trail) -> Shown | None:
            subject = chain_of(source, span) if source.references_in(span) else facts.subject(source, span)
            return self._concerns(Step(source, subject, trail), value or "", origin)

        question = Question(fact, opening, deed=self._rule.deed, concerns=concerns if value else None, origin=origin)
        if scope == "guards":
            found = facts.guard(question, same)
            return replace(found, guess=False) if found and found.guess and self._is_usual(found) else found
        heeded = (it for it in facts.search(fact, scope, opening, same) if self._is_heeded(it))
        matches: Iterator[Match] = filter(None, (_as_shown(it, facts.refusals.worth(it)) for it in heeded))
        if value and scope == "value":
            return best(it for it in matches if origin is None or self._cleans(it, value, origin))
        if value:
            matches = (it for it in matches if any(self._concerns(s, value, origin) for s in facts.subjects(it)))
        if scope not in _NEARBY or not opening.source.language.is_program:
            return best(matches)
        found = best(self._if_it_happens(it, scope) for it in matches)
        if found and not found.guess and self._rule.deed and scope == "callers":
            return facts.guard(question, same) or replace(found, guess=True)
        return found

    def _is_heeded(self, match: Match) -> bool:
        """A name that a condition reads is an answer too, and what is only logged protects nothing."""
        source, span = match.source, match.span
        if "ARGS" not in match.spans:
            if any(self._facts.matcher.around(source, span, "log.written")):
                return False
            is_read = match.kind in ("uses", "name")
            if is_read and any(it.test and it.test.holds(span) for it in source.choices.around(span)):
                return self._facts.refusals.is_acted_on(source, span)
        return not match.tested or self._facts.refusals.is_acted_on(source, span)

    def _if_it_happens(self, match: Match, scope: Scope) -> Match | None:
        return _as_shown(match, self._follow_ups.shown(match, self._opening, through_calls=scope in _CALLED))

    def _cleans(self, match: Match, value: str, origin: Origin) -> bool:
        """Whether the value passes through it, and gets to the opening by no other way."""
        cleaners = tuple(fact for fact in self._rule.about[value] if self._rule.fulfilled.get(fact) == "value")
        raw = self._facts.values.origins(self._start._replace(barred=cleaners), value, "value")
        return origin.passes(match.source, match.span) and not any(
            it.match is origin.match and it.keys == origin.keys for it in raw
        )

    def _concerns(self, subject: Step, value: str, origin: Origin | None) -> Shown | None:
        """None where the subject comes from no such value at all."""
        values, opening = self._facts.values, self._opening
        flow = [step for step, _ in values.flow(subject, "all")]
        if any(step.source is opening.source and step.span.holds(opening.span) for step in flow):
            return Shown.YES
        if value == opening.fact:  # of two temporary files, removing one leaves the other
            return None
        others = list(values.origins(subject, value, "all"))
        if others and self._facts.matcher.exactly(opening.source, opening.span, value):
            return Shown.NO  # the opening makes the value, and this is another that was made in the same way
        if origin:
            # Where only one of the two was cut or decoded on its way, what was checked is not what is used.
            same = (self._changes(it) == self._changes(origin) for it in others if origin.is_same(it))
            return max((Shown.YES if it else Shown.MAYBE for it in same), default=Shown.NO) if others else None
        mine = {step[:2] for step, _ in values.flow(self._start, "value") if step.variable}
        return Shown.YES if others or any(step[:2] in mine for step in flow) else None

    def _changes(self, origin: Origin) -> set[Match]:
        return {found for place in origin.via for found in self._facts.matcher.around(*place, "value.altered")}

    def _is_usual(self, guess: Match) -> bool:
        """Whether a guard that cannot be read is the very one that the route's neighbours use."""
        functions, opening, name = self._facts.functions, self._opening, guess.capture("NAME")
        home = functions.home(opening.source, opening.span)
        is_own = guess.source is opening.source and home.holds(guess.span)
        is_route = self._facts.matcher.exactly(opening.source, opening.span, "route")
        if guess.in_doubt or guess.kind != "uses" or not is_own or not is_route:
            return False

        def uses_it(sibling: Match) -> bool:
            region = functions.region(sibling.source, functions.home(sibling.source, sibling.span))
            return any(it.capture("NAME") == name for it in self._facts.matcher.within(region, guess.fact))

        used = [uses_it(sibling) for sibling in self._facts.siblings(opening)]
        return any(used) and 2 * sum(used) >= len(used)


def _as_shown(match: Match, shown: Shown) -> Match | None:
    return match if shown == Shown.YES else replace(match, guess=True) if shown else None


def _lies_behind(origin: Origin, nearer: Origin) -> bool:
    """A form's raw data reaches the opening only as its cleaned data, so the two are one value."""
    return Place(nearer.match.source, nearer.match.span) in origin.via[:-1] and nearer.match is not origin.match
