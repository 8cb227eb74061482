"""What a check answers when it fails, and where in its function that answer goes."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from loose_ends.inputs.code.outline import Binding, Choice, Span
from loose_ends.inputs.code.source import Source
from loose_ends.rules.code.flow.conditions import Condition, Outcome, Term, outcomes, term_of, truth_of
from loose_ends.rules.code.flow.functions import Functions, Use
from loose_ends.rules.code.flow.values import Step, Values
from loose_ends.rules.code.matching.match import Region

_CARRIERS = 40
_ASYNC = re.compile(r"\basync\b")
_WAITS = re.compile(r"\b(?:await|yield)\b|=>[\s(]*$")


class Answer(NamedTuple):
    """A check, or a variable that holds its answer."""

    span: Span
    failing: bool | None = None  # its truth when the check fails, where that is known; of a test, that of its term
    conditions: tuple[Condition, ...] = ()  # what else must hold for it to have that value


class Answers:
    def __init__(self, functions: Functions, values: Values) -> None:
        self._functions = functions
        self._matcher = functions.matcher
        self._values = values

    def failing(self, source: Source, check: Span) -> bool | None:
        """A vocabulary says which way its checks go."""
        if (term := term_of(source, check)) is None:
            return None
        if term.other is None and self._is_alarm(source, term.subject):
            return True
        if not any(it.span == check and not it.guess for it in self._matcher.around(source, check, "answer.passes")):
            return None
        if not (term.is_order and term.other):
            return False
        is_smaller, is_larger = (self._is_measured(source, side) for side in (term.subject, term.other))
        return None if is_smaller == is_larger else is_larger

    def returned(self, source: Source, value: Span | None) -> bool | None:
        """The truth of what a function returns."""
        return True if value and self._is_alarm(source, value) else truth_of(source, value)

    def _is_alarm(self, source: Source, span: Span) -> bool:
        alarms = self._matcher.within(Region(source, span), "answer.fails")
        return any(it.span.end == span.end for it in alarms)

    def _is_measured(self, source: Source, side: Span) -> bool:
        """Not where it is taken from something else, which leaves what remains."""
        found = [it.match for it in self._values.origins(Step(source, side), "amount.measured", "value")]
        before = (it.source.bare[max(0, it.span.start - 8) : it.span.start].rstrip() for it in found)
        return bool(found) and not any(text.endswith(b"-") for text in before)

    def choices(self, source: Source, answer: Answer) -> Iterator[tuple[Choice, list[Outcome]]]:
        """Those that depend on it, each with what its test may come to when the check fails."""
        for held in self._carried(source, answer):
            for choice in source.choices.around(held.span):
                if choice.test and choice.test.holds(held.span):
                    yield choice, self._outcomes(source, choice.test, held)

    def handed_out(self, source: Source, answer: Answer) -> Answer | None:
        """As its function returns it."""
        for held in self._carried(source, answer):
            function = source.function_around(held.span)
            for found in source.exits.around(held.span):
                if function and found.kind == "return" and found.value and function.span.holds(found.span):
                    answer = self._through(source, found.value, held, found.span)
                    if answer.failing is None and self._functions.is_hook(source, found.span):  # it refuses with a no
                        no = next(it for it in self._outcomes(source, found.value, held) if not it.value)
                        return answer._replace(conditions=no.conditions)
                    return answer
        return None

    def handed_to_callback(self, source: Source, span: Span) -> list[Answer]:
        """The uses of the error, where a call hands that to its last argument in place of raising it."""
        call = source.calls.innermost(span)
        inner = source.functions_in(call.arguments[-1][1]) if call and call.span == span and call.arguments else []
        if not inner or not inner[0].parameters or not self._is_alarm(source, inner[0].parameters[0].span):
            return []
        named = source.references_in(Span(inner[0].body, inner[0].span.end))
        return [Answer(place, True) for place, name in named if name in inner[0].parameters[0].variables]

    def _outcomes(self, source: Source, test: Span, answer: Answer) -> list[Outcome]:
        found = outcomes(source, test, answer.span, partial(_value_of, answer))
        return [Outcome(value, (*answer.conditions, *conditions)) for value, conditions in found]

    def _through(self, source: Source, value: Span, answer: Answer, place: Span) -> Answer:
        first, *others = self._outcomes(source, value, answer)
        return Answer(place, None, answer.conditions) if others else Answer(place, *first)

    def _carried(self, source: Source, answer: Answer) -> Iterator[Answer]:
        """Itself, and each use of a variable that still holds it or something made from it."""
        found = [answer]
        seen: set[Binding] = set()
        for held in found:
            yield held
            holder = _holder(source, held.span)
            if holder is None or holder in seen or len(found) > _CARRIERS or (seen and "." in holder.name):
                continue
            seen.add(holder)
            for place, name in source.references_in(rest_of_function(source, holder.value)):
                variable = name.partition(".")[0]
                is_named = variable in holder.variables and f"{name}.".startswith(_path_of(holder))
                if is_named and variable != "_" and holder in source.reaching(variable, place)[0]:
                    onward = self._through(source, holder.value, held, place)
                    if self._is_alarm(source, place):
                        onward = onward._replace(failing=True)
                    elif name != holder.name or len(holder.variables) > 1:
                        onward = onward._replace(failing=None)
                    found.append(onward)

    def is_never_awaited(self, source: Source, call: Span, use: Use | None) -> bool:
        """A promise is always true, and what it raises stops nothing."""
        if not (_is_async(use) if use else self._matcher.exactly(source, call, "promise.made")):
            return False
        home = source.function_around(call)

        def may_wait(place: Span) -> bool:
            before = source.code_at(Span(source.line_span(source.line_of(place.start)).start, place.start))
            calls = (it for it in source.calls.around(place) if it.span not in (place, call))
            is_handed_on = any(source.function_around(it.span) == home for it in calls)
            is_read = source.text.startswith(".", place.end) or (place != call and "." in source.code_at(place))
            return is_handed_on or is_read or bool(_WAITS.search(before))

        places = (it.span for it in self._carried(source, Answer(call)))
        return not (self.handed_out(source, Answer(call)) or any(map(may_wait, places)))


def rest_of_function(source: Source, span: Span) -> Span:
    around = (it for it in source.definitions.around(span) if it.kind == "function" and it.span != span)
    function = next(around, None)
    return Span(span.end, function.span.end if function else len(source.text))


def _value_of(answer: Answer, term: Term) -> bool | None:
    """Not known where the answer is only a part of the term, as in `any(…)` or `len(…) > 0`."""
    is_all = answer.span.holds(term.span) or (term.other is None and answer.span.end == term.subject.end)
    return answer.failing if is_all else None


def _holder(source: Source, span: Span) -> Binding | None:
    function = source.function_around(span)
    holders = (it for it in source.bindings.around(span) if it.variables and it.value.holds(span))
    return next((it for it in holders if not function or it.span.start >= function.body or not function.name), None)


def _path_of(holder: Binding) -> str:
    """`req.user = …` says nothing of the rest of `req`."""
    return f"{holder.name}." if "." in holder.name and "[" not in holder.name else ""


def _is_async(use: Use) -> bool:
    source = use.helper.source
    function = None if use.is_class else next(iter(source.functions_in(use.helper.span)), None)
    return function is not None and bool(_ASYNC.search(source.code_at(Span(function.span.start, function.body))))
