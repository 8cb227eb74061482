"""The function that holds a place, the helpers that it uses, and its callers."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from loose_ends.core.code_pattern import Scope
from loose_ends.inputs.code.outline import Call, Definition, Nest, Span
from loose_ends.inputs.code.project import Project
from loose_ends.inputs.code.source import Reference, Source
from loose_ends.inputs.code.symbols import Symbol, Symbols
from loose_ends.rules.code.matching.match import Match, Place, Region, literal, plain
from loose_ends.rules.code.matching.matcher import Matcher

VERBS = ("GET", "POST", "PUT", "PATCH", "DELETE")

_HELPERS = 60
_CALLERS = 8
_NAME = re.compile(r"[A-Za-z_][\w.]*")


class Use(NamedTuple):
    """A place where a helper is called or handed on."""

    span: Span  # the call, or the name where it is not called
    call: Call | None
    helper: Region
    is_class: bool = False
    is_sure: bool = True  # not where several files have a method of that name


class Functions:
    def __init__(self, project: Project, matcher: Matcher) -> None:
        self.project = project
        self.matcher = matcher
        self.symbols = Symbols(project)
        self._registrations: dict[tuple[Source, str], Nest[Match]] = {}
        self._regions: dict[tuple[Source, Span], Region] = {}
        self._places: dict[tuple[Source, Span], str] = {}
        self._labels: dict[tuple[Source, Span], str] = {}
        self._uses: dict[Region, list[Use]] = {}
        self._classes: dict[Symbol, list[Region]] = {}
        self._mentions: dict[Symbol, list[Place]] = {}

    # What holds a place.

    def home(self, source: Source, place: Span) -> Span:
        """The named function, the registration of a route, or the statement. A callback belongs to what holds it."""
        if route := self.registration(source, place, "route"):
            return route.span
        around = source.definitions.around(place)
        named = next((found.span for found in around if found.name and found.kind != "statement"), None)
        if mount := self.registration(source, place, "mount") or self.registration(source, place, "middleware"):
            return named if named and mount.span.holds(named) else mount.span
        return named or (around[-1].span if around else source.whole)

    def extent(self, match: Match) -> Span:
        """A decorator stands for its function."""
        return self.home(match.source, match.span) if match.is_decorator else match.span

    def registration(self, source: Source, place: Span, fact: str) -> Match | None:
        """The innermost call with that fact around a place."""
        return self.registrations(source, fact).innermost(place)

    def registrations(self, source: Source, fact: str) -> Nest[Match]:
        """The calls that register routes, routers or middleware."""
        if (source, fact) not in self._registrations:
            found = self.matcher.all(source, fact)
            self._registrations[source, fact] = Nest(it for it in found if "ARGS" in it.spans and not it.is_decorator)
        return self._registrations[source, fact]

    def routes_at(self, source: Source, place: Span) -> list[Match]:
        home = self.home(source, place)
        inside = self.matcher.within(Region(source, self._head(source, home)), "route")
        return [*self.matcher.around(source, home, "route"), *(it for it in inside if it.is_decorator)]

    def is_route(self, symbol: Symbol) -> bool:
        """Whether the framework calls it, as its decorator or its name says."""
        source, definition = symbol
        head = Span(definition.span.start, definition.body)
        return self.matcher.holds(source, head, "route") or self.matcher.exactly(source, definition.span, "route")

    def is_hook(self, source: Source, place: Span) -> bool:
        return any(self.matcher.around(source, place, "hook"))

    def _head(self, source: Source, home: Span) -> Span:
        own = next((found for found in source.definitions.around(home) if found.span == home), None)
        return Span(home.start, own.body if own else home.start)

    # Names.

    def label(self, match: Match) -> str:
        """A name for the match's function that lasts when lines move."""
        key = (match.source, match.span)
        if key not in self._labels:
            self._labels[key] = self._label(*key)
        return self._labels[key]

    def _label(self, source: Source, place: Span) -> str:
        if route := self.registration(source, place, "route"):
            verb, path = (route.capture("METHOD") or "").upper(), plain(route.capture("PATH") or "")
            if path:
                return f"{verb} {path}" if verb in VERBS else path
            if entries := [it for it in source.bindings.around(route.span) if it.value == route.span]:
                return entries[0].name
        around = [found for found in source.definitions.around(place) if found.name]
        names = [name for found in reversed(around) for name in (found.receiver, found.name) if name]
        return ".".join(dict.fromkeys(names))

    def place(self, match: Match) -> str:
        """All that says what the match's function is for: the end of its file's path, its route and its name."""
        key = source, span = match.source, match.span
        if key not in self._places:
            paths = [plain(route.capture("PATH") or "") for route in self.routes_at(source, span) if route.is_decorator]
            self._places[key] = " ".join(["/".join(source.path.split("/")[-3:]), *paths, self.label(match)])
        return self._places[key]

    def spellings(self, match: Match, capture: str) -> set[str]:
        """A capture's text and, where that names a constant, the string in it. Empty where there is no such capture."""
        text, span = match.capture(capture), match.spans.get(capture)
        if not text:
            return set()
        if capture in match.words or span is None or not _NAME.fullmatch(text):
            return {plain(text)}
        return {text, *filter(None, [self._constant(match.source, text, span)])}

    def _constant(self, source: Source, name: str, place: Span) -> str | None:
        homes = [(source, place)] if source.bindings_of(name, place) else []
        for home, span in homes or [(s, d.span) for s, d in self.symbols.resolve(source, Reference(place, name))]:
            values = [home.code_at(binding.value) for binding in home.bindings_of(name.rpartition(".")[2], span)]
            if len(values) == 1 and (text := literal(values[0])):
                return text
        return None

    def is_resolved(self, match: Match) -> bool:
        """Whether the match names something of the project's whose code can speak for it."""
        name = (match.capture("NAME") or "").lstrip("@")
        if match.kind not in ("call", "uses"):
            return False
        found = self.symbols.resolve(match.source, Reference(match.head, name))
        if match.source.language.autoloads:  # a method that its class does not define is a library's
            found = [it for it in found if it.definition.kind != "class" or name.endswith(it.definition.name)]
        return bool(found) and not any(map(self._is_made_by_library, found))

    def _is_made_by_library(self, symbol: Symbol) -> bool:
        source, definition = symbol
        if definition.kind != "statement" or source.functions_in(definition.span):
            return False
        helpers = (use.helper for use in self.uses(self.region(source, definition.span)))
        is_own = any(helper.source.functions_in(helper.span) for helper in helpers)
        return bool(source.calls.within(definition.span)) and not is_own

    # Regions.

    def region(self, source: Source, span: Span) -> Region:
        """Routes and routers that are registered in it are not part of it."""
        if (source, span) not in self._regions:
            registered = (m for fact in ("route", "mount") for m in self.registrations(source, fact).within(span))
            # A call that starts where the span does is an earlier link of the same chain.
            holes = tuple(m.span for m in registered if m.span.start != span.start and not _only_builds(m))
            self._regions[source, span] = Region(source, span, holes)
        return self._regions[source, span]

    def own(self, source: Source, place: Span) -> list[Region]:
        """The home of a place, and what its class adds to it."""
        home = self.home(source, place)
        if not (owner := source.class_around(home)):
            return [self.region(source, home)]
        method = next((it.name for it in source.definitions.around(home) if it.kind == "function"), "")
        inherited = (self._as_applied_to(region, method) for region in self._class_regions(Symbol(source, owner)))
        return [self.region(source, home), *inherited]

    def _as_applied_to(self, region: Region, method: str) -> Region:
        """A class's middleware may be for some of its methods only."""

        def skips(middleware: Match) -> bool:
            only, excepted = (re.findall(r"\w+", middleware.capture(name) or "") for name in ("ONLY", "EXCEPT"))
            return method in excepted or bool(only and method not in only)

        skipped = tuple(found.span for found in self.matcher.within(region, "middleware") if skips(found))
        return region._replace(holes=region.holes + skipped) if skipped else region

    def nearby(self, scope: Scope, origin: Match) -> list[Region]:
        source, span = origin.source, origin.span
        if scope == "block":
            holders = [it.span for it in source.bindings.around(span)] + [it.span for it in source.calls.around(span)]
            outermost = source.definitions.around(span)
            fallback = outermost[-1].span if outermost else source.whole
            around = (holder for holder in holders if holder != span)
            return [Region(source, min(around, key=lambda holder: holder.size, default=fallback))]
        home = self.region(source, self.home(source, span))
        return [home._replace(span=Span(span.end, home.span.end)) if scope == "later" else home]

    def _class_regions(self, symbol: Symbol) -> list[Region]:
        """A class and its bases, without the methods that run only when they are called by name."""
        if symbol not in self._classes:
            self._classes[symbol] = []
            regions = []
            for source, definition in self.symbols.bases(symbol):
                methods = _outermost(found for found in source.functions_in(definition.span) if found.name)
                holes = [it.span for it in methods if not self.matcher.exactly(source, it.span, "hook")]
                regions.append(Region(source, definition.span, tuple(_joined(source, holes))))
            self._classes[symbol] = regions
        return self._classes[symbol]

    # Helpers and callers.

    def with_helpers(self, regions: Iterable[Region], depth: int = 3) -> Iterator[Region]:
        """Nearest first, so that a search that ends early reads few files."""
        seen = dict.fromkeys(regions)
        level = list(seen)
        yield from level
        for _ in range(depth):
            reached = (use.helper for region in level for use in self.uses(region))
            level = []
            for helper in reached:
                if len(seen) > _HELPERS:
                    return
                if helper not in seen:
                    seen[helper] = None
                    level.append(helper)
                    yield helper

    def uses(self, region: Region) -> list[Use]:
        if region not in self._uses:
            self._uses[region] = []
            self._uses[region] = list(self._find_uses(region)) if region.source.language.is_program else []
        return self._uses[region]

    def _find_uses(self, region: Region) -> Iterator[Use]:
        source = region.source
        for found in source.imports.within(region.span):
            if not found.alias and region.holds(found.span):
                yield from self._uses_of(self.symbols.named_inline(source, found), source, found.span)
        for reference in source.references_in(region.span):
            if not region.holds(reference.span) or _is_injected(region, reference.span):
                continue
            variable = reference.name.partition(".")[0]
            function = source.scope_of(variable, reference.span)
            if function and not region.span.holds(function.span):  # such as a limiter that several routes share
                for binding in source.reaching(variable, reference.span)[0]:
                    if not region.span.holds(binding.span):
                        yield Use(reference.span, None, self.region(source, binding.span))
            is_variable = function is not None and variable == reference.name
            symbols = self.symbols.resolve(source, reference)
            if symbols and source.is_use(reference.span):
                visible = [it for it in symbols if not is_variable or _is_inside(it, source, function)]
                yield from self._uses_of(visible, source, reference.span)

    def _uses_of(self, symbols: list[Symbol], source: Source, name: Span) -> Iterator[Use]:
        call = source.call_of(name)
        span = call.span if call else name
        homes = {it.source for it in symbols if it.definition.body < it.definition.span.end}
        for symbol in symbols:
            if symbol.source is source and symbol.definition.span.holds(name):
                continue
            if symbol.definition.kind == "class":
                for region in self._class_regions(symbol):  # its middleware runs for its own routes alone
                    holes = (*region.holes, *(it.span for it in self.matcher.within(region, "middleware")))
                    yield Use(span, call, region._replace(holes=holes), is_class=True)
            elif self._may_run(symbol, source) and not (call and self._is_namesake(symbol, source, call)):
                yield Use(span, call, self.region(symbol.source, symbol.definition.span), is_sure=len(homes) < 2)

    def _is_namesake(self, symbol: Symbol, user: Source, call: Call) -> bool:
        """In `store.Create(ctx, row)`, the method is not a handler of that name, which would be given the request."""
        source, definition = symbol
        if call.name.count(".") < 2 or not self.matcher.exactly(source, definition.span, "handler"):
            return False
        given = {reference.name for reference in user.references_in(call.inside)}
        return bool(definition.receiver) and not any(given.intersection(it.variables) for it in definition.parameters)

    def _may_run(self, symbol: Symbol, user: Source) -> bool:
        """Not a type, nor a route that a variable happens to be named like."""
        source, definition = symbol
        if definition.kind == "statement":
            return bool(source.bindings.within(definition.span) or source.calls.within(definition.span))
        return not (source is user and self.is_route(symbol))

    def mentions(self, symbol: Symbol) -> list[Place]:
        """Where a function is called or handed on."""
        if symbol not in self._mentions:
            home, definition = symbol
            words = [""] if home.language.exports_unnamed(home.text) else [definition.name]
            sources = [home, *self.project.users(home.path, words)] if definition.name else []
            found = (Place(source, span) for source in sources for span in self._mentions_in(source, symbol))
            self._mentions[symbol] = [place for _, place in zip(range(_CALLERS), found, strict=False)]
        return self._mentions[symbol]

    def _mentions_in(self, source: Source, symbol: Symbol) -> Iterator[Span]:
        home, definition = symbol
        aliases = self.project.aliases_for(source).get(home.path, [])
        renamed = (it for it in aliases if source.aliases[it].member in (definition.name, home.language.default_export))
        whole = aliases if definition.name == home.language.default_export else ()
        for reference in source.references_to({definition.name, *renamed, *whole}):
            is_own = source is home and definition.span.holds(reference.span)
            if not is_own and symbol in self.symbols.resolve(source, reference) and source.is_use(reference.span):
                yield reference.span
        for span, name in source.outline.mentions:
            if name.endswith(f".{definition.name}") and symbol in self.symbols.resolve(source, Reference(span, name)):
                yield span


def _only_builds(mount: Match) -> bool:
    """`const client = base.use(check)` at the top of a file serves nothing, and stands for its check."""
    source = mount.source
    if mount.fact != "mount" or literal(mount.capture("PATH") or "") or source.function_around(mount.span):
        return False
    return any(it.variables and it.value.start == mount.span.start for it in source.bindings.around(mount.span))


def _is_injected(region: Region, name: Span) -> bool:
    """Whether it is the type of a parameter of one of the region's methods, which leads to every service there is."""
    method = region.source.function_around(name)
    if method is None or method.span == region.span or not region.source.class_around(name):
        return False
    is_parameter = any(parameter.span.holds(name) for parameter in method.parameters)
    return is_parameter and not any(method.span.holds(call.span) for call in region.source.calls.around(name))


def _is_inside(symbol: Symbol, source: Source, function: Definition | None) -> bool:
    return function is not None and symbol.source is source and function.span.holds(symbol.definition.span)


def _outermost(definitions: Iterable[Definition]) -> Iterator[Definition]:
    end = 0
    for definition in definitions:
        if definition.span.start >= end:
            end = definition.span.end
            yield definition


def _joined(source: Source, spans: list[Span]) -> list[Span]:
    """Neighbours become one, since a class may have a thousand methods."""
    joined: list[Span] = []
    for span in spans:
        if joined and not source.bare[joined[-1].end : span.start].strip():
            joined[-1] = Span(joined[-1].start, span.end)
        else:
            joined.append(span)
    return joined
