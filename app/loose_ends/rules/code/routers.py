"""From a route up through the routers that it is mounted on, collecting what each runs first.

The vocabulary says what a `route`, a `mount` and a `middleware` look like. The receiver of each is its router.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from loose_ends.inputs.code.outline import Span
from loose_ends.inputs.code.source import Reference, Source
from loose_ends.inputs.code.symbols import Symbol
from loose_ends.rules.code.captures import plain
from loose_ends.rules.code.functions import Functions
from loose_ends.rules.code.match import Match, Region
from loose_ends.rules.code.values import argument_for, call_named

_STOPS = 24


class _Stop(NamedTuple):
    source: Source
    place: Span  # where the route, or what leads to it, is put on the router
    router: str  # empty where the framework has no such variable
    path: str  # of the route, as far as it is known from here


class Routers:
    def __init__(self, functions: Functions) -> None:
        self._functions = functions

    def before(self, route: Match) -> Iterator[Region]:
        stops = [_stop_at(route, "")]
        for stop in stops:
            yield from self._applied(stop)
            for found in self._above(stop):
                if isinstance(found, Region):
                    yield found
                elif len(stops) < _STOPS and all(found[:3] != other[:3] for other in stops):
                    stops.append(found)

    def _applied(self, stop: _Stop) -> Iterator[Region]:
        """The router's middleware, and the calls that it is handed to, such as `protect(app)`."""
        source, place, router, path = stop
        if not router:
            return
        for found in self._functions.matches(source, "middleware"):
            in_time = (
                found.span.start <= place.start or source.language == "python" or found.capture("METHOD") == "addHook"
            )
            extent = self._functions.extent(found)
            if _router_of(found) == router and in_time and _is_visible(source, extent, place) and covers(found, path):
                yield Region(source, extent)
        registered = {m.span for fact in ("route", "mount") for m in self._functions.matches(source, fact)}
        for call in source.outline.calls:
            handed = any(span.size == len(router) and source.code_at(span) == router for _, span in call.arguments)
            if handed and call.span not in registered and _is_visible(source, call.span, place):
                line = source.line_span(source.line_of(call.span.start))
                outermost = next((outer for outer in source.calls_in(line) if outer.span.holds(call.span)), call)
                yield self._functions.region(source, outermost.span)

    def _above(self, stop: _Stop) -> Iterator[Region | _Stop]:
        source, place, router, path = stop
        mounts = self._functions.matches(source, "mount")
        around = [mount for mount in mounts if mount.span.holds(place) and mount.span.start != place.start]
        if around:
            yield from self._through(min(around, key=lambda mount: mount.span.size), path)
            return
        for binding in source.bindings_of(router, place):
            if binding.name == router:
                yield from self._made_by(source, binding.value, path)
        if router in source.aliases:
            for home, definition in self._functions.symbols.resolve(source, Reference(place.start, router)):
                yield _Stop(home, Span(len(home.text), len(home.text)), definition.name, path)
        yield from self._handed_in(stop)
        for mount in self._mounts_of(stop):
            yield from self._through(mount, path)

    def _through(self, mount: Match, path: str) -> Iterator[Region | _Stop]:
        source = mount.source
        bodies = (d.span for d in source.outline.definitions if d.kind == "function" and mount.span.holds(d.span))
        inner = self._functions.region(source, mount.span).holes
        yield Region(source, mount.span, (*inner, *bodies))
        yield _stop_at(mount, path)

    def _made_by(self, source: Source, value: Span, path: str) -> Iterator[Region | _Stop]:
        """The expression that makes a router: `Router(dependencies=…)`, `api.Group("/admin", auth)`."""
        yield self._functions.region(source, value)
        for mount in self._functions.matches(source, "mount"):
            if mount.span.start == value.start and value.holds(mount.span):
                yield _stop_at(mount, path)

    def _handed_in(self, stop: _Stop) -> Iterator[Region | _Stop]:
        """Where the router is a parameter, as in `register(api)`."""
        source, place, router, path = stop
        function = source.function_around(place)
        if function is None or not (
            positions := [n for n, p in enumerate(function.parameters) if router in p.variables]
        ):
            return
        for caller, name in self._functions.mentions(Symbol(source, function)):
            if (call := call_named(caller, name)) and (argument := argument_for(call, function, positions[0])):
                yield from self._made_by(caller, argument, path)
                yield _Stop(caller, call.span, caller.code_at(argument), path)

    def _mounts_of(self, stop: _Stop) -> Iterator[Match]:
        source, place, router, _ = stop
        holders = {found.name for found in source.definitions_around(place) if found.name}
        for mount in self._functions.matches(source, "mount"):
            if not mount.span.holds(place) and _names_in(mount) & ({router} | holders) - {_router_of(mount)}:
                yield mount
        # In Go, every file of a package is an importer; those that matter name the function.
        for importer in self._functions.project.users(source.path, [*holders] if source.language == "go" else [""]):
            mounts = self._functions.matches(importer, "mount")
            yield from (mount for mount in mounts if self._is_mount_of(mount, source, {router, *holders}))

    def _is_mount_of(self, mount: Match, source: Source, names: set[str]) -> bool:
        importer, arguments = mount.source, mount.spans.get("ARGS", mount.span)
        files_of = self._functions.project.files_of
        if any(arguments.holds(i.span) and source.path in files_of(importer, i) for i in importer.outline.imports):
            return True
        references = importer.references_in(arguments)
        # `for router in (a, b): app.mount(router)`
        references += [
            r
            for ref in references
            for b in importer.bindings_of(ref.name, arguments)
            for r in importer.references_in(b.value)
        ]
        for reference in references:
            head = reference.name.partition(".")[0]
            imported = head in importer.aliases and source.path in files_of(importer, importer.aliases[head])
            if imported or names & set(reference.name.split(".")):
                meant = self._functions.symbols.resolve(importer, reference)
                if any(home is source and found.name in {*names, "default"} for home, found in meant):
                    return True
        return False


def covers(middleware: Match, path: str) -> bool:
    """Whether middleware that may be limited to a prefix runs for a path."""
    prefix = re.split(r"[*:{]", _path_of(middleware))[0].rstrip("/")
    return f"{path}/".startswith(f"{prefix}/") or not prefix


def _stop_at(match: Match, below: str) -> _Stop:
    return _Stop(match.source, match.span, _router_of(match), _path_of(match).rstrip("/") + below)


def _path_of(match: Match) -> str:
    text = match.capture("PATH") or ""
    return plain(text).rpartition(" ")[2] if text.startswith(("'", '"', "`")) else ""


def _router_of(match: Match) -> str:
    """Of `r.With(auth)`, that is `r`."""
    receiver, chained, _ = (match.capture("RECEIVER") or "").partition("()")
    return receiver.rpartition(".")[0] if chained else receiver


def _names_in(mount: Match) -> set[str]:
    references = mount.source.references_in(Span(mount.head.start, mount.head.end))
    return {part for reference in references for part in reference.name.split(".")}


def _is_visible(source: Source, span: Span, place: Span) -> bool:
    """Not in another function, where the same name is another router."""
    around = (found for found in source.definitions_around(span) if found.kind == "function" and found.span != span)
    function = next(around, None)
    return function is None or function.span.holds(place)
