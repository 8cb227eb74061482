"""The function that holds a place, the helpers that it uses, and its callers."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from loose_ends.core.code_pattern import Scope
from loose_ends.inputs.code.languages import PROGRAMMING
from loose_ends.inputs.code.outline import Definition, Span
from loose_ends.inputs.code.project import Project
from loose_ends.inputs.code.source import Reference, Source
from loose_ends.inputs.code.symbols import Symbol, Symbols
from loose_ends.rules.code.captures import plain
from loose_ends.rules.code.match import Match, Region
from loose_ends.rules.code.registrations import Registrations

_HELPERS = 60
_CALLERS = 8
_VERBS = ("GET", "POST", "PUT", "PATCH", "DELETE")


class Functions:
    def __init__(self, symbols: Symbols, project: Project, matches: Callable[[Source, str], Sequence[Match]]) -> None:
        self.symbols = symbols
        self.project = project
        self.matches = matches
        self._indexes: dict[tuple[Source, str], Registrations] = {}
        self._places: dict[tuple[Source, Span], str] = {}
        self._labels: dict[tuple[Source, Span], str] = {}
        self._helpers: dict[Region, list[Region]] = {}
        self._mentions: dict[Symbol, list[tuple[Source, Span]]] = {}

    def home(self, source: Source, place: Span) -> Span:
        """The named function, the registration of a route, or the statement. A callback belongs to what holds it."""
        around = source.definitions_around(place)
        named = next((found.span for found in around if found.name and found.kind != "statement"), None)
        if route := self.registration(source, place, "route"):
            return route.span
        if mount := self.registration(source, place, "mount") or self.registration(source, place, "middleware"):
            return named if named and mount.span.holds(named) else mount.span
        return named or (around[-1].span if around else source.whole)

    def extent(self, match: Match) -> Span:
        """A decorator stands for its function."""
        return self.home(match.source, match.span) if match.is_decorator else match.span

    def registration(self, source: Source, place: Span, fact: str) -> Match | None:
        """The innermost call with that fact around a place."""
        return next(iter(self.index(source, fact).calls_around(place)), None)

    def index(self, source: Source, fact: str) -> Registrations:
        if (source, fact) not in self._indexes:
            self._indexes[source, fact] = Registrations(self.matches(source, fact))
        return self._indexes[source, fact]

    def is_route(self, symbol: Symbol) -> bool:
        """Whether the framework calls it, as its decorator or its name says."""
        source, definition = symbol
        head = Span(definition.span.start, definition.body)
        return any(head.holds(route.head) for route in self.matches(source, "route"))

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
                return f"{verb} {path}" if verb in _VERBS else path
            if entries := [b for b in source.outline.bindings if b.value == route.span]:
                return entries[0].name
        around = [found for found in source.definitions_around(place) if found.name]
        names = [name for found in reversed(around) for name in (found.receiver, found.name) if name]
        return ".".join(dict.fromkeys(names))

    def place(self, match: Match) -> str:
        """All that says what the match's function is for: the end of its file's path, its route and its name."""
        key = source, span = match.source, match.span
        if key not in self._places:
            home = self.home(source, span)
            routes = (route for route in self.matches(source, "route") if route.is_decorator and home.holds(route.span))
            paths = [plain(route.capture("PATH") or "") for route in routes]
            self._places[key] = " ".join(["/".join(source.path.split("/")[-3:]), *paths, self.label(match)])
        return self._places[key]

    def region(self, source: Source, span: Span) -> Region:
        """Routes and routers that are registered in it are not part of it."""
        registered = (m for fact in ("route", "mount") for m in self.index(source, fact).calls_in(span))
        # A call that starts where the span does is an earlier link of the same chain.
        holes = (m.span for m in registered if m.span.start != span.start)
        return Region(source, span, tuple(holes))

    def own(self, source: Source, place: Span) -> list[Region]:
        """The home of a place, and what its class adds to every method."""
        home = self.home(source, place)
        owner = source.class_around(home)
        inherited = self._class_regions(Symbol(source, owner)) if owner else []
        return [self.region(source, home), *inherited]

    def nearby(self, scope: Scope, origin: Match) -> list[Region]:
        source, span = origin.source, origin.span
        if scope == "block":
            holders = (*(b.span for b in source.outline.bindings), *(c.span for c in source.outline.calls))
            around = (holder for holder in holders if holder.holds(span) and holder != span)
            outermost = source.definitions_around(span)
            fallback = outermost[-1].span if outermost else source.whole
            return [Region(source, min(around, key=lambda holder: holder.size, default=fallback))]
        home = self.region(source, self.home(source, span))
        return [home._replace(span=Span(span.end, home.span.end)) if scope == "later" else home]

    def with_helpers(self, regions: Iterable[Region], depth: int = 3) -> Iterator[Region]:
        """Nearest first, so that a search that ends early reads few files."""
        seen = dict.fromkeys(regions)
        level = list(seen)
        yield from level
        for _ in range(depth):
            reached = (helper for region in level for helper in self._helpers_of(region))
            level = []
            for helper in reached:
                if len(seen) > _HELPERS:
                    return
                if helper not in seen:
                    seen[helper] = None
                    level.append(helper)
                    yield helper

    def mentions(self, symbol: Symbol) -> list[tuple[Source, Span]]:
        """Where a function is called or handed on."""
        if symbol not in self._mentions:
            home, definition = symbol
            words = [definition.name] if home.language != "javascript" or self._is_named_export(symbol) else [""]
            sources = [home, *self.project.users(home.path, words)] if definition.name else []
            self._mentions[symbol] = [(s, span) for s in sources for span in self._mentions_in(s, symbol)][:_CALLERS]
        return self._mentions[symbol]

    def _is_named_export(self, symbol: Symbol) -> bool:
        return not any(word in symbol.source.bare for word in (b"export default", b"module.exports"))

    def _mentions_in(self, source: Source, symbol: Symbol) -> Iterator[Span]:
        home, definition = symbol
        aliases = self.project.aliases_for(source).get(home.path, [])
        for reference in source.references_to({definition.name, *aliases}):
            span = Span(reference.start, reference.start + len(reference.name))
            if (source is home and definition.span.holds(span)) or any(
                i.span.holds(span) for i in source.outline.imports
            ):
                continue
            if symbol in self.symbols.resolve(source, reference) and not _is_own_name(source, span):
                yield span

    def _helpers_of(self, region: Region) -> list[Region]:
        if region not in self._helpers:
            self._helpers[region] = list(self._find_helpers(region)) if region.source.language in PROGRAMMING else []
        return self._helpers[region]

    def _find_helpers(self, region: Region) -> Iterator[Region]:
        source = region.source
        used = {r.name: r for r in source.references_in(region.span) if region.holds(Span(r.start, r.start + 1))}
        symbols = list(self.symbols.named_inline(source, region.span))
        for reference in used.values():
            symbols += self._meaning(region, reference)
            # A variable of the function around it, such as a limiter that several routes share.
            for binding in source.bindings_of(reference.name, region.span):
                if not region.span.holds(binding.span) and source.function_around(binding.span):
                    yield self.region(source, binding.span)
        for symbol in dict.fromkeys(symbols):
            if symbol.definition.kind == "class":
                yield from self._class_regions(symbol)
            elif not (self.is_route(symbol) and symbol.source is source):  # a variable that is named like a route
                yield self.region(symbol.source, symbol.definition.span)

    def _meaning(self, region: Region, reference: Reference) -> list[Symbol]:
        place = Span(reference.start, reference.start + len(reference.name))
        return [] if _is_own_name(region.source, place) else self.symbols.resolve(region.source, reference)

    def _class_regions(self, symbol: Symbol) -> list[Region]:
        """A class and its bases, without the methods that run only when they are called by name."""
        regions = []
        for source, definition in self.symbols.bases(symbol):
            hooks = {match.span for match in self.matches(source, "hook")}
            holes = tuple(
                method.span for method in _outermost(source.methods_of(definition)) if method.span not in hooks
            )
            regions.append(Region(source, definition.span, holes))
        return regions


def _is_own_name(source: Source, span: Span) -> bool:
    """Whether this is where a function is given its name."""
    function = source.function_around(span)
    return function is not None and span.end <= function.body and source.code_at(span) == function.name


def _outermost(definitions: list[Definition]) -> Iterator[Definition]:
    end = 0
    for definition in sorted(definitions, key=lambda found: found.span.start):
        if definition.span.start >= end:
            end = definition.span.end
            yield definition
