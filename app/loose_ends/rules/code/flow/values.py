"""The code that a value comes from, followed backwards through variables, destructuring, helpers and arguments."""

import re
from collections import defaultdict
from collections.abc import Generator, Hashable, Iterator
from inspect import GEN_RUNNING, getgeneratorstate
from itertools import count, islice
from typing import Literal, NamedTuple

from loose_ends.inputs.code.outline import Binding, Call, Definition, Nest, Span
from loose_ends.inputs.code.source import Reference, Source
from loose_ends.inputs.code.symbols import Symbol
from loose_ends.rules.code.flow.functions import Functions
from loose_ends.rules.code.matching.match import Match, Place, Region

_STEPS = 80
_HELPERS_DEEP = 3
_KEYS = 4
_CALLBACK_CHARACTERS = 400  # a longer function inside a value is a program of its own
_LEAPS = 2
_KEY = rb"""\s*(?:["'`]([\w-]+)["'`]|:(\w+))"""
# After a value: `.name`, `["name"]`, `.get("name")`, or a call without arguments, which picks nothing.
_PICK = re.compile(
    rb"\s*(?:[?!&]?\.|->)\s*(?:(?i:get\w*|pop|fetch)\(" + _KEY + rb"[^()]*\)|\w+\(\)|(\w+)\b(?!\())"
    rb"|(?:\?\.)?\[" + _KEY + rb"\s*\]"
)
_ARGUMENT = re.compile(_KEY)
_VARIABLE = re.compile(rb"[\w$@]+")

# value: a call's result comes from its receiver, and from its arguments only where the call is `value.carried`.
# whole: as value, but not where a part is picked out, or where it becomes a part of something else.
# sources: whatever went into it, such as the key by which it was looked up, through a few calls.
# all: as sources, through any number of calls.
Mode = Literal["value", "whole", "sources", "all"]
# The calls that were followed into helpers, innermost last. A helper's parameters lead back to that call alone.
Trail = tuple[tuple[Source, Call], ...]
Keys = tuple[str, ...]


class Step(NamedTuple):
    source: Source
    span: Span
    trail: Trail = ()
    keys: Keys = ()  # the part of this value that is wanted
    variable: str = ""  # where the step is a parameter
    via: tuple[Place, ...] = ()  # the uses of variables and helpers that led here
    leaps: int = 0  # how often the way went into a call that may not carry its arguments, or out to any caller
    barred: tuple[str, ...] = ()  # facts that the way may not pass through


class Origin(NamedTuple):
    """A match that flows into a value, and which part of it does: `req.query.next` is `next` of `query`."""

    match: Match
    holder: str
    keys: Keys
    via: tuple[Place, ...]

    def is_same(self, other: "Origin") -> bool:
        """Or one is a part of the other."""
        shared = min(len(self.keys), len(other.keys))
        is_held_alike = self.holder == other.holder or (shared > 0 and not (self.holder and other.holder))
        return is_held_alike and self.keys[:shared] == other.keys[:shared]

    def passes(self, source: Source, span: Span) -> bool:
        return any(place.source is source and span.holds(place.span) for place in self.via)


class _Flow(NamedTuple):
    rest: Generator[tuple[Step, Region], None, None]
    known: list[tuple[Step, Region]]


class Values:
    def __init__(self, functions: Functions) -> None:
        self._functions = functions
        self._matcher = functions.matcher
        self._fillers: dict[Source, dict[str, Nest[Call]]] = {}
        self._flows: dict[tuple[Step, Mode], _Flow] = {}
        self._views: dict[Hashable, tuple[list[Binding], Region]] = {}

    def origins(self, start: Step, fact: str, mode: Mode) -> Iterator[Origin]:
        for step, region in self.flow(start, mode):
            for match in self._matcher.within(region, fact):
                holder, keys = _identity(match, step)
                if mode != "whole" or len(keys) == bool(step.variable):
                    yield Origin(match, holder, keys, (*step.via, Place(match.source, match.span)))

    def flow(self, start: Step, mode: Mode) -> Iterator[tuple[Step, Region]]:
        """Nearest first, each with the part of it that the value can come from.

        It is followed only as far as the caller reads, since most find their answer in the first few steps.
        """
        if (flow := self._flows.get((start, mode))) is None:
            flow = self._flows[start, mode] = _Flow(self._walk(start, mode), [])
        for index in count():
            if index == len(flow.known):
                # To follow a value may take a fact that depends on that very value.
                if getgeneratorstate(flow.rest) == GEN_RUNNING or (found := next(flow.rest, None)) is None:
                    return
                flow.known.append(found)
            yield flow.known[index]

    def _walk(self, start: Step, mode: Mode) -> Generator[tuple[Step, Region], None, None]:
        steps, seen = [start], {start[:4]}
        for step in steps:
            entries, region = self._view(step, mode)
            yield step, region
            for source in islice(self._sources(step, region, entries), max(0, _STEPS - len(steps))):
                if (key := source[:4]) not in seen and (mode != "sources" or source.leaps <= _LEAPS):
                    seen.add(key)
                    steps.append(source._replace(barred=start.barred) if source.barred != start.barred else source)

    def _view(self, step: Step, mode: Mode) -> tuple[list[Binding], Region]:
        """Many flows pass through the same code."""
        key = (step.source, step.span, mode, bool(step.keys), bool(step.variable), step.barred)
        if key not in self._views:
            entries = self._entries(step, mode)
            self._views[key] = entries, self._visible(step, mode, entries)
        return self._views[key]

    def _entries(self, step: Step, mode: Mode) -> list[Binding]:
        """Those of a mapping of which one key is wanted, or none."""
        source, span = step.source, step.span
        if mode != "whole" and not (step.keys and source.code.startswith(b"{", span.start)):
            return []
        return [binding for binding in source.bindings.within(span) if not binding.variables and binding.span != span]

    def _visible(self, step: Step, mode: Mode, entries: list[Binding]) -> Region:
        source, span = step.source, step.span
        holes = [entry.span for entry in entries]
        holes += [
            it.span for it in source.functions_in(span) if it.span.size > _CALLBACK_CHARACTERS and it.span != span
        ]
        holes += [found.span for fact in step.barred for found in self._matcher.within(Region(source, span), fact)]
        if mode in ("value", "whole") and not step.variable:
            calls = (call for call in source.calls.within(span) if call.inside.size > 2)
            holes += [call.inside for call in calls if not self._matcher.exactly(source, call.span, "value.carried")]
            holes += [picker.span for picker in source.selectors.within(span) if picker.span != span]
            holes += [found.span for found in self._matcher.within(Region(source, span), "value.dropped")]
        return Region(source, span, tuple(holes))

    def _sources(self, step: Step, region: Region, entries: list[Binding]) -> Iterator[Step]:
        source = step.source
        if step.variable:
            return
        for entry in entries:
            if step.keys and entry.name == step.keys[0]:
                yield step._replace(span=entry.value, keys=step.keys[1:])
        for reference in source.references_in(region.span):
            if region.holds(reference.span) and _is_variable(source, reference.span):
                calls = source.calls.around(reference.span)
                leaps = any(step.span.holds(call.span) and call.inside.holds(reference.span) for call in calls)
                yield from self._variable(step._replace(leaps=step.leaps + leaps), reference)
        for call in source.calls.within(region.span) if len(step.trail) < _HELPERS_DEEP else ():
            if region.holds(call.span):
                keys = (*_picked(source, call.span.end), *self._kept(step, call.span))[:_KEYS]
                trail, via = (*step.trail, (source, call)), (*step.via, Place(source, call.span))
                for home, function in self._functions.symbols.resolve(source, Reference(call.span, call.name)):
                    yield from (
                        Step(home, result, trail, keys, "", via, step.leaps) for result in _results(home, function)
                    )

    def _kept(self, step: Step, place: Span) -> Keys:
        """A part of a call's result is not that part of its argument, unless the call only decodes it."""
        source = step.source
        calls = (it for it in source.calls.around(place) if step.span.holds(it.span) and it.inside.holds(place))
        decodes = (self._matcher.exactly(source, call.span, "value.decoded") for call in calls)
        return step.keys if step.keys and all(decodes) else ()

    def _variable(self, step: Step, reference: Reference) -> Iterator[Step]:
        source, place = step.source, reference.span
        name = reference.name.partition(".")[0]
        head = _VARIABLE.match(source.bare, place.start)
        keys = (*_picked(source, head.end() if head else place.end), *self._kept(step, place))[:_KEYS]
        onward = Step(source, place, step.trail, keys, via=(*step.via, Place(source, place)), leaps=step.leaps)
        bindings, is_surely_bound = source.reaching(name, place)
        for binding in (it for it in bindings if not _is_function(source, it)):
            if "." not in binding.name:
                picked = (key for variable, path in binding.keys if variable == name for key in path.split("."))
                yield onward._replace(span=binding.value, keys=(*picked, *keys)[:_KEYS])
            elif not keys or binding.name.split(".")[1] == keys[0]:  # `self.a = x` says nothing of `self.b`
                yield onward._replace(span=binding.span, keys=())
        yield from (onward._replace(span=span) for span in self._filling(source, name, place))
        function = source.scope_of(name, place)
        if function and not is_surely_bound:
            yield from self._parameter(onward, function, name)
        elif not function and not bindings:
            for home, definition in self._functions.symbols.resolve(source, reference):
                for binding in home.bindings_of(definition.name, definition.span):
                    if not _is_function(home, binding):
                        yield onward._replace(source=home, span=binding.value, trail=())

    def _filling(self, source: Source, name: str, place: Span) -> Iterator[Span]:
        """Earlier calls that put something into a variable: `claims.update(…)`, `decode(&body)`."""
        if source not in self._fillers:
            self._fillers[source] = {variable: Nest(calls) for variable, calls in _handed_variables(source).items()}
        if name not in self._fillers[source] or not source.function_around(place):
            return
        for call in self._fillers[source][name].within(Span(self._functions.home(source, place).start, place.start)):
            if call.name.rpartition(".")[0] != name:
                yield call.span
            elif self._matcher.exactly(source, call.span, "value.carried"):
                yield call.inside

    def _parameter(self, step: Step, function: Definition, name: str) -> Iterator[Step]:
        symbol, trail = Symbol(step.source, function), step.trail
        for position, parameter in enumerate(function.parameters):
            if name not in parameter.variables:
                continue
            yield step._replace(span=parameter.span, variable=name)
            picked = (key for variable, path in parameter.keys if variable == name for key in path.split("."))
            keys = (*picked, *step.keys)[:_KEYS]
            if not function.name:
                yield from self._handed_to_callback(step, function)
                continue
            if trail:
                calls = [trail[-1]]
            elif self._functions.is_route(symbol):
                return
            else:
                calls = [(at, call) for at, span in self._functions.mentions(symbol) if (call := at.call_of(span))]
            for source, call in calls:
                if span := argument_for(call, symbol, position):
                    yield Step(source, span, trail[:-1], keys, "", step.via, step.leaps + (not trail))

    def _handed_to_callback(self, step: Step, function: Definition) -> Iterator[Step]:
        """In `items.forEach(item => …)`, an item comes from the items."""
        call = next(iter(step.source.calls.around(function.span)), None)
        if call and self._matcher.exactly(step.source, call.span, "value.iterated"):
            yield step._replace(span=Span(call.span.start, call.inside.start), keys=())


def argument_for(call: Call, symbol: Symbol, position: int) -> Span | None:
    parameters, selves = symbol.definition.parameters, symbol.source.language.selves
    variables = parameters[position].variables
    position -= any(variable in selves for variable in parameters[0].variables)
    positional = [span for keyword, span in call.arguments if not keyword]
    by_keyword = next((span for keyword, span in call.arguments if keyword in variables), None)
    return by_keyword or (positional[position] if 0 <= position < len(positional) else None)


def chain_of(source: Source, span: Span) -> Span:
    """From one link of `a.b().c()` to all of it, and from the `b` of `a().b` to the call."""
    if source.bare[span.start - 2 : span.start] == b").":
        span = next((call.span for call in source.calls.around(Span(span.start - 2, span.start - 1))), span)
    return [span, *(call.span for call in source.calls.around(span) if call.span.start == span.start)][-1]


def _handed_variables(source: Source) -> dict[str, list[Call]]:
    """For each variable, the calls that are made on it or are given its address."""
    calls = defaultdict(list)
    for call in source.outline.calls:
        calls[call.name.rpartition(".")[0]].append(call)
        for _, argument in call.arguments:
            if source.code.startswith(b"&", argument.start):
                calls[source.code_at(argument)[1:]].append(call)
    return calls


def _identity(match: Match, step: Step) -> tuple[str, Keys]:
    source = match.source
    if step.variable:
        return "", (step.variable, *step.keys)
    arguments = match.spans.get("ARGS")
    named = (found[1] or found[2] for found in _ARGUMENT.finditer(source.code, *arguments)) if arguments else iter(())
    key = next(named, None)
    keys = (*([key.decode()] if key else []), *_picked(source, match.span.end))
    is_inner = any(step.span.holds(it.span) and it.inside.holds(match.span) for it in source.calls.around(match.span))
    words = re.findall(r"\w+", match.capture("NAME") or match.capture("MATCH") or "")
    return "".join(words[-1:]).lower(), keys if is_inner and keys else (*keys, *step.keys)


def _picked(source: Source, position: int) -> Keys:
    keys: list[str] = []
    accessor = source.language.accessor or _PICK
    while len(keys) < _KEYS and (found := accessor.match(source.code, position) or _PICK.match(source.code, position)):
        keys += [key.decode() for key in found.groups() if key]
        position = found.end()
    return tuple(keys)


def _results(source: Source, function: Definition) -> list[Span]:
    exits = source.exits.within(function.span) if function.kind == "function" else []
    returns = (it for it in exits if it.kind == "return" and source.function_around(it.span) == function)
    return [found.value for found in returns if found.value]


def _is_function(source: Source, binding: Binding) -> bool:
    """Only what it returns is a value, and only where it is called."""
    function = source.function_around(binding.value)
    return function is not None and function.name == binding.name and binding.value.start <= function.body


def _is_variable(source: Source, name: Span) -> bool:
    """Not the `b` of `a().b`."""
    is_member = source.bare[name.start - 2 : name.start] == b")."
    return not is_member and source.is_use(name)
