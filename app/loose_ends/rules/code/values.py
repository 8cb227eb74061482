"""The code that a value comes from, followed backwards through variables, helpers and arguments."""

from collections.abc import Iterator

from loose_ends.inputs.code.outline import Call, Definition, Span
from loose_ends.inputs.code.source import Reference, Source
from loose_ends.inputs.code.symbols import Symbol
from loose_ends.rules.code.functions import Functions
from loose_ends.rules.code.match import Match, Region

_STEPS = 80

# The calls that were followed into helpers, innermost last. A helper's parameters lead back to that call alone.
_Trail = tuple[tuple[Source, Call], ...]
_Step = tuple[Source, Span, _Trail]


class Values:
    """A call's result comes from its receiver. It comes from its arguments only where the call is `value.carried`."""

    def __init__(self, functions: Functions) -> None:
        self._functions = functions
        self._carried: dict[Source, set[Span]] = {}

    def feeding(self, origin: Match) -> Iterator[Region]:
        if "VALUE" not in origin.spans:
            return
        steps: list[_Step] = [(origin.source, origin.spans["VALUE"], ())]
        for source, span, trail in steps:
            region = self._visible(source, span)
            yield region
            if len(steps) < _STEPS and not _is_parameter(source, span):
                steps += [step for step in dict.fromkeys(self._sources(region, trail)) if step not in steps]

    def _carried_in(self, source: Source) -> set[Span]:
        if source not in self._carried:
            self._carried[source] = {match.span for match in self._functions.matches(source, "value.carried")}
        return self._carried[source]

    def _visible(self, source: Source, span: Span) -> Region:
        carried = self._carried_in(source)
        calls = source.calls_in(span)
        holes = [call.inside for call in calls if call.span not in carried and call.inside != span]
        holes += [picker for picker in source.outline.selectors if span.holds(picker)]
        return Region(source, span, tuple(holes))

    def _sources(self, region: Region, trail: _Trail) -> Iterator[_Step]:
        source = region.source
        for reference in source.references_in(region.span):
            place = Span(reference.start, reference.start + len(reference.name))
            if region.holds(place) and not _is_label(source, place):
                yield from self._variable(source, reference, place, trail)
        for call in source.calls_in(region.span):
            if region.holds(call.span) and len(trail) < 3:
                for home, function in self._functions.symbols.resolve(source, Reference(call.span.start, call.name)):
                    yield from ((home, result, (*trail, (source, call))) for result in _results(home, function))

    def _variable(self, source: Source, reference: Reference, place: Span, trail: _Trail) -> Iterator[_Step]:
        name = reference.name.partition(".")[0]
        bindings = source.bindings_of(name, place)
        for binding in bindings:
            # `self.a = x` says nothing of `self.b`.
            if "." not in binding.name or reference.name == name or reference.name.startswith(binding.name):
                yield source, binding.span if "." in binding.name else binding.value, trail
        yield from ((source, span, trail) for span in self._filling(source, name, place))
        for function in source.definitions_around(place):
            if positions := [n for n, parameter in enumerate(function.parameters) if name in parameter.variables]:
                yield source, function.parameters[positions[0]].span, trail
                yield from self._arguments(Symbol(source, function), positions[0], trail)
                return
        if not bindings:
            for home, definition in self._functions.symbols.resolve(source, reference):
                if definition.kind == "statement":
                    yield from ((home, b.value, ()) for b in home.bindings_of(definition.name, definition.span))

    def _filling(self, source: Source, name: str, place: Span) -> Iterator[Span]:
        """Earlier calls that put something into a variable: `claims.update(…)`, `decode(&body)`."""
        carried = self._carried_in(source)
        for call in source.calls_in(Span(self._functions.home(source, place).start, place.start)):
            handed = any(source.code_at(span) == f"&{name}" for _, span in call.arguments if span.size == len(name) + 1)
            if handed or (call.span in carried and call.name.rpartition(".")[0] == name):
                yield call.span

    def _arguments(self, symbol: Symbol, position: int, trail: _Trail) -> Iterator[_Step]:
        if trail:
            calls, trail = [trail[-1]], trail[:-1]
        elif self._functions.is_route(symbol):
            return
        else:
            calls = [(s, call) for s, span in self._functions.mentions(symbol) if (call := call_named(s, span))]
        for source, call in calls:
            if span := argument_for(call, symbol.definition, position):
                yield source, span, trail


def call_named(source: Source, name: Span) -> Call | None:
    """The call whose callee ends with this name."""
    return next((call for call in source.outline.calls if call.inside.start == name.end), None)


def argument_for(call: Call, function: Definition, position: int) -> Span | None:
    variables = function.parameters[position].variables
    position -= function.parameters[0].variables in (("self",), ("cls",))
    positional = [span for keyword, span in call.arguments if not keyword]
    by_keyword = next((span for keyword, span in call.arguments if keyword in variables), None)
    return by_keyword or (positional[position] if 0 <= position < len(positional) else None)


def _results(source: Source, function: Definition) -> list[Span]:
    if function.kind != "function":
        return []
    body = Span(function.body, function.span.end)
    returns = [span for span in source.outline.returns if body.holds(span) and source.function_around(span) == function]
    is_expression = source.language == "javascript" and not source.text.startswith("{", body.start)
    return [body] if is_expression else returns


def _is_parameter(source: Source, span: Span) -> bool:
    function = source.function_around(span)
    return function is not None and any(parameter.span == span for parameter in function.parameters)


def _is_label(source: Source, name: Span) -> bool:
    """A keyword or a key, as in `f(url=…)` and `{url: …}`, is not a use of the variable."""
    before, after = source.bare[max(0, name.start - 80) : name.start].rstrip(), source.bare[name.end : name.end + 2]
    return before.endswith((b"(", b",", b"{")) and after[:1] in (b"=", b":") and after != b"=="
