"""The logic of a condition: its terms, and the `and`, `or` and `not` that join them, in any language's spelling."""

import re
from collections.abc import Callable, Iterator
from enum import IntEnum
from typing import NamedTuple

from loose_ends.inputs.code.outline import Span
from loose_ends.inputs.code.source import Source

_DEEPEST = 12
_BRACKETS = rb"(?P<open>[(\[{])|(?P<close>[)\]}])|"
_OPAQUE = re.compile(_BRACKETS + rb"\s\?\??\s|=>|\s->\s|\s(?:if|for)\s")  # what stands in these is no term of the whole
_OR = re.compile(_BRACKETS + rb"\|\||\sor\s")
_AND = re.compile(_BRACKETS + rb"&&|\sand\s")
_EQUALS = re.compile(_BRACKETS + rb"(?P<turned>!==?|!~|\s(?:is\s+not|not\s+in)\s)|===?|=~|\s(?:is|in)\s")
_ORDERS = re.compile(_BRACKETS + rb"(?P<turned>(?<![-=])>=?)|<=?")
_CLOSES = re.compile(_BRACKETS + rb"\Z")
_NOT = re.compile(rb"!|not\b")
# A statement's own word may be part of its test: `unless a`, `a or` before what refuses, `abort_if(a`.
_LEADS = re.compile(rb"(unless\b|\w+_if\()|\w+_unless\(")
_TRAILS = re.compile(rb"(?:(\|\||\bor)|&&|\band)\Z")
_LITERALS = {
    **dict.fromkeys(("false", "null", "nil", "none", "undefined", '""', "''"), False),
    **dict.fromkeys(("true", "1"), True),
}


class Shown(IntEnum):
    NO = 0
    MAYBE = 1
    YES = 2


class Term(NamedTuple):
    """Read without its negations: that the subject is there, or equals or is in the other side, or is the smaller."""

    span: Span
    subject: Span
    other: Span | None = None
    is_turned: bool = False
    is_order: bool = False


class Condition(NamedTuple):
    span: Span
    needed: bool


class Outcome(NamedTuple):
    value: bool
    conditions: tuple[Condition, ...] = ()  # what else must hold for it


class _Joined(NamedTuple):
    parts: list[Span]
    is_and: bool
    is_turned: bool


def truth_of(source: Source, value: Span | None) -> bool | None:
    """Of a literal. No value at all is false."""
    return _LITERALS.get(source.code_at(value).strip().lower()) if value else False


def term_of(source: Source, span: Span) -> Term | None:
    """None where it has several."""
    found = _read(source, span)
    return found if isinstance(found, Term) else None


def terms_of(source: Source, span: Span, depth: int = 0) -> list[Term]:
    found = _read(source, span)
    if isinstance(found, Term):
        return [found]
    return [term for part in found.parts if depth < _DEEPEST for term in terms_of(source, part, depth + 1)]


def outcomes(
    source: Source, test: Span, place: Span, value_of: Callable[[Term], bool | None], depth: int = 0
) -> Iterator[Outcome]:
    """What a test comes to, given the term at a place. Where that is not known, it may come to either."""
    found = _read(source, test)
    if isinstance(found, Term):
        value = value_of(found)
        yield from (Outcome(it != found.is_turned) for it in ((True, False) if value is None else (value,)))
        return
    mine = [part for part in found.parts if part.meets(place)]
    is_one = len(mine) == 1 and depth < _DEEPEST
    inner = outcomes(source, mine[0], place, value_of, depth + 1) if is_one else (Outcome(True), Outcome(False))
    for value, conditions in inner:
        others = (part for part in found.parts if value == found.is_and and not (is_one and part in mine))
        yield Outcome(value != found.is_turned, (*conditions, *(Condition(part, value) for part in others)))


def weigh(source: Source, condition: Condition, judge: Callable[[Term, bool], Shown], depth: int = 0) -> Shown:
    """The worst of the terms that must all be as needed, or the best where one is enough."""
    found = _read(source, condition.span)
    needed = condition.needed != found.is_turned
    if isinstance(found, Term):
        return judge(found, needed)
    if depth == _DEEPEST:
        return Shown.MAYBE
    verdicts = (weigh(source, Condition(part, needed), judge, depth + 1) for part in found.parts)
    return min(verdicts) if needed == found.is_and else max(verdicts)


def _read(source: Source, span: Span) -> Term | _Joined:
    span, is_turned = _trimmed(source, span), False
    if lead := _LEADS.match(source.bare, *span):
        span, is_turned = Span(lead.end(), span.end), bool(lead[1])
    elif trail := _TRAILS.search(source.bare, *span):
        span, is_turned = Span(span.start, trail.start()), bool(trail[1])
    for _ in range(_DEEPEST):
        span = _trimmed(source, span)
        if any(_outermost(source, span, _OPAQUE)):
            return Term(span, span, Span(span.end, span.end), is_turned)
        for joint in (_OR, _AND):
            if cuts := [it.span() for it in _outermost(source, span, joint)]:
                starts, ends = [span.start, *(end for _, end in cuts)], [*(start for start, _ in cuts), span.end]
                return _Joined(list(map(Span, starts, ends)), joint is _AND, is_turned)
        if negation := _NOT.match(source.bare, *span):
            span, is_turned = Span(negation.end(), span.end), not is_turned
        elif inner := _bracketed(source, span):
            span = inner
        else:
            break
    return _compared(source, span, is_turned)


def _compared(source: Source, span: Span, is_turned: bool) -> Term:
    sign = next(_outermost(source, span, _EQUALS), None) or next(_outermost(source, span, _ORDERS), None)
    if sign is None:
        return Term(span, span, None, is_turned)
    sides = _trimmed(source, Span(span.start, sign.start())), _trimmed(source, Span(sign.end(), span.end))
    is_turned ^= bool(sign["turned"])
    if sign.re is _ORDERS:
        return Term(span, *sides, is_turned, is_order=True)
    for subject, other in (sides, sides[::-1]):
        if (truth := truth_of(source, other)) is not None:
            return Term(span, subject, None, is_turned == truth)
    return Term(span, *sides, is_turned)


def _bracketed(source: Source, span: Span) -> Span | None:
    """What is inside, where brackets hold all of it."""
    if not source.bare.startswith(b"(", span.start) or not source.bare.endswith(b")", *span):
        return None
    inner = Span(span.start + 1, span.end - 1)
    return inner if any(_outermost(source, inner, _CLOSES)) else None


def _outermost(source: Source, span: Span, expression: re.Pattern[bytes]) -> Iterator[re.Match[bytes]]:
    """Its matches outside all brackets, up to one that closes what the span did not open."""
    depth = 0
    for found in expression.finditer(source.bare, *span):
        if found["open"] or found["close"]:
            depth += 1 if found["open"] else -1
            if depth < 0:
                return
        elif depth == 0:
            yield found


def _trimmed(source: Source, span: Span) -> Span:
    text = source.code[span.start : span.end]
    start = span.end - len(text.lstrip())
    return Span(start, max(start, span.start + len(text.rstrip())))
