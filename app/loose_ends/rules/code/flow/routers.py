"""From a route up through the routers that it is mounted on, collecting what each runs first.

The vocabulary says what a `route`, a `mount` and a `middleware` look like. The receiver of each is its router.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from loose_ends.inputs.code.outline import Call, Span
from loose_ends.inputs.code.source import Reference, Source
from loose_ends.inputs.code.symbols import Symbol
from loose_ends.rules.code.flow.functions import Functions
from loose_ends.rules.code.flow.values import argument_for
from loose_ends.rules.code.matching.match import Match, Region, plain

_STOPS = 24
_WHOLE_FILE = "*"


class _Stop(NamedTuple):
    source: Source
    place: Span  # where the route, or what leads to it, is put on the router
    router: str  # empty where the framework has no such variable
    path: str  # of the route, as far as it is known from here


class Routers:
    def __init__(self, functions: Functions) -> None:
        self._functions = functions
        self._matcher = functions.matcher
        # One file may mount a thousand routers, and each of their routes passes through it.
        self._mounted: dict[Source, dict[str, list[tuple[str, Match]]]] = {}
        self._naming: dict[tuple[Source, str], dict[Span, Match]] = {}
        self._middleware: dict[Source, dict[tuple[str, str], list[Match]]] = {}  # by router and prefix

    def before(self, route: Match, fork: int | None = None) -> Iterator[Region]:
        """Of a router that is mounted at several paths, `fork` picks one of them."""
        stops = [_stop_at(route, "")]
        for stop in stops:
            yield from self._applied(stop)
            for found in self._above(stop, fork):
                if isinstance(found, Region):
                    yield found
                elif len(stops) < _STOPS and all(found[:3] != other[:3] for other in stops):
                    stops.append(found)

    def address(self, route: Match) -> str | None:
        """Its path, with the prefixes of the routers above it. None where the code spells no part of it."""
        source = route.source
        spelled = (it for it in self._functions.spellings(route, "PATH") if "PATH" in route.words or "/" in it)
        pieces = [_path_of(route) or next(spelled, "")]
        if owner := source.class_around(route.span):
            pieces += self._prefixes(Region(source, Span(owner.span.start, owner.body)))
        stops = [_stop_at(route, "")._replace(path="")]
        for stop in stops:
            above = list(self._above(stop))
            pieces += [prefix for it in above if isinstance(it, Region) for prefix in self._prefixes(it)][:1]
            onward = next((it for it in above if isinstance(it, _Stop) and it[:3] != stop[:3]), None)
            if onward and len(stops) < _STOPS and all(onward[:3] != other[:3] for other in stops):
                pieces.append(onward.path)
                stops.append(onward._replace(path=""))
        parts = list(filter(None, (piece.lstrip("/^").rstrip("/$") for piece in reversed(pieces))))
        return "/" + "/".join(parts) if any(pieces) else None

    def _prefixes(self, region: Region) -> list[str]:
        return [_path_of(found) for found in self._matcher.within(region, "route.prefix")]

    def _applied(self, stop: _Stop) -> Iterator[Region]:
        """The router's middleware, and the calls that it is handed to, such as `protect(app)`."""
        source, place, router, _ = stop
        for found in self._middleware_for(stop) if router else ():
            if (found.span.start <= place.start and found.span != place) or not found.ordered:
                extent = self._functions.extent(found)
                if _is_visible(source, extent, place):
                    yield Region(source, extent)
        for call in source.calls_taking(router):
            around = (self._functions.registration(source, call.span, fact) for fact in ("route", "mount"))
            if (
                _is_visible(source, call.span, place)
                and not self._adds_routes(source, call)
                and not any(found and found.span == call.span for found in around)
            ):
                outer = [it for it in source.calls.around(call.span) if not source.functions_in(it.span)] or [call]
                yield self._functions.region(source, outer[-1].span)

    def _adds_routes(self, source: Source, call: Call) -> bool:
        """An application may hand its router to a hundred functions that put their own routes on it."""
        symbols = self._functions.symbols.resolve(source, Reference(call.span, call.name))
        return any(self._matcher.holds(home, definition.span, "route") for home, definition in symbols)

    def _middleware_for(self, stop: _Stop) -> list[Match]:
        source, _, router, path = stop
        if source not in self._middleware:
            self._middleware[source] = defaultdict(list)
            for found in self._matcher.all(source, "middleware"):
                self._middleware[source][_router_of(found), _prefix_of(found)].append(found)
        prefixes = ["", *(f"{path}/"[: slash.end()] for slash in re.finditer("/", f"{path}/"))]
        return [found for prefix in prefixes for found in self._middleware[source].get((router, prefix), ())]

    def _above(self, stop: _Stop, fork: int | None = None) -> Iterator[Region | _Stop]:
        source, place, router, path = stop
        around = self._functions.registrations(source, "mount").around(place)
        if group := next((mount for mount in around if mount.span.start != place.start), None):
            yield from self._through(group, path)
            return
        for binding in source.bindings_of(router, place):
            if binding.name == router:
                yield from self._made_by(source, binding.value, path)
        if router in source.aliases:
            for home, definition in self._functions.symbols.resolve(source, Reference(place, router)):
                yield _Stop(home, Span(len(home.text), len(home.text)), definition.name, path)
        yield from self._handed_in(stop)
        mounts = list(self._mounts_of(stop))
        paths = sorted(set(map(_path_of, mounts)))
        for mount in mounts:
            if fork is None or _path_of(mount) == paths[fork % len(paths)]:
                yield from self._through(mount, path, router)

    def _through(self, mount: Match, path: str, router: str = "") -> Iterator[Region | _Stop]:
        source = mount.source
        bodies = (function.span for function in source.functions_in(mount.span))
        inner = self._functions.region(source, mount.span).holes
        # What is listed after the router runs after its routes.
        later = (Span(it.span.end, mount.span.end) for it in source.references_in(mount.head) if it.name == router)
        is_list = self._matcher.exactly(source, mount.span, "middleware") and _router_of(mount) != router
        yield Region(source, mount.span, (*inner, *bodies, *(later if is_list else ())))
        yield _stop_at(mount, path)

    def _made_by(self, source: Source, value: Span, path: str) -> Iterator[Region | _Stop]:
        """The expression that makes a router: `Router(dependencies=…)`, `api.Group("/admin", auth)`."""
        yield self._functions.region(source, value)
        mounts = self._functions.registrations(source, "mount").within(value)
        yield from (_stop_at(mount, path) for mount in mounts if mount.span.start == value.start)

    def _handed_in(self, stop: _Stop) -> Iterator[Region | _Stop]:
        """Where the router is a parameter, as in `register(api)`."""
        source, place, router, path = stop
        function = source.function_around(place)
        if function is None or not (
            positions := [n for n, p in enumerate(function.parameters) if router in p.variables]
        ):
            return
        symbol = Symbol(source, function)
        for caller, name in self._functions.mentions(symbol):
            if (call := caller.call_of(name)) and (argument := argument_for(call, symbol, positions[0])):
                yield from self._made_by(caller, argument, path)
                yield _Stop(caller, call.span, caller.code_at(argument), path)

    def _mounts_of(self, stop: _Stop) -> Iterator[Match]:
        source, place, router, _ = stop
        holders = {found.name for found in source.definitions.around(place) if found.name}
        naming = {here: it for name in {router, *holders} for here, it in self._mounts_naming(source, name).items()}
        yield from (naming[here] for here in sorted(naming) if not naming[here].span.holds(place))
        # Where every file of a folder is an importer, those that matter name the function.
        for importer in self._functions.project.users(
            source.path, [*holders] if source.language.shares_folder else [""]
        ):
            mounted = self._mounted_by(importer).get(source.path, ())
            yield from (
                mount
                for name, mount in mounted
                if name in {router, *holders, _WHOLE_FILE, source.language.default_export}
            )

    def _mounts_naming(self, source: Source, name: str) -> dict[Span, Match]:
        """By the place where they name it."""
        if (source, name) not in self._naming:
            places = (reference.span for reference in source.references_to([name]))
            around = ((here, self._functions.registration(source, here, "mount")) for here in places)
            self._naming[source, name] = {here: mount for here, mount in around if mount and _is_given(mount, here)}
        return self._naming[source, name]

    def _mounted_by(self, source: Source) -> dict[str, list[tuple[str, Match]]]:
        """For each file that its mounts take something from, the name of that thing and the mount."""
        if source not in self._mounted:
            mounted = self._mounted[source] = defaultdict(list)
            for found in source.outline.imports:
                if mount := self._functions.registration(source, found.span, "mount"):
                    for path in self._functions.project.files_of(source, found):
                        mounted[path].append((_WHOLE_FILE, mount))
            for mount in self._matcher.all(source, "mount"):
                for reference in _handed_to(mount):
                    for path, name in self._functions.symbols.origins(source, reference):
                        mounted[path].append((name, mount))
        return self._mounted[source]


def _is_given(mount: Match, name: Span) -> bool:
    """Not the router that the mount is made on, nor the parameter of its callback."""
    function = mount.source.function_around(name)
    return mount.head.holds(name) and not (function and mount.span.holds(function.span))


def _handed_to(mount: Match) -> list[Reference]:
    """What its arguments name, and what those hold, as in `for router in (a, b): app.mount(router)`."""
    source = mount.source
    references = source.references_in(mount.head)
    bindings = (binding for reference in references for binding in source.bindings_of(reference.name, mount.head))
    return [*references, *(reference for binding in bindings for reference in source.references_in(binding.value))]


def covers(middleware: Match, path: str) -> bool:
    """Whether middleware that may be limited to a prefix runs for a path."""
    return f"{path}/".startswith(_prefix_of(middleware))


def _prefix_of(middleware: Match) -> str:
    """With a slash at its end; empty where it runs for every path."""
    prefix = re.split(r"[*:{]", _path_of(middleware))[0].rstrip("/")
    return prefix and f"{prefix}/"


def _stop_at(match: Match, below: str) -> _Stop:
    return _Stop(match.source, match.span, _router_of(match), _path_of(match).rstrip("/") + below)


def _path_of(match: Match) -> str:
    text = match.capture("PATH") or ""
    return plain(text).rpartition(" ")[2] if text.startswith(("'", '"', "`")) else ""


def _router_of(match: Match) -> str:
    """Of `r.With(auth)`, that is `r`."""
    receiver, chained, _ = (match.capture("RECEIVER") or "").partition("()")
    return receiver.rpartition(".")[0] if chained else receiver


def _is_visible(source: Source, span: Span, place: Span) -> bool:
    """Not in another function, where the same name is another router."""
    around = (found for found in source.definitions.around(span) if found.kind == "function" and found.span != span)
    function = next(around, None)
    return function is None or function.span.holds(place)
