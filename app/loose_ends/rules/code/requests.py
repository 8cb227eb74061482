"""Everything that runs for a request which reaches a place: callers, routers and the application's set-up."""

import posixpath
import re
from collections.abc import Iterable, Iterator

from loose_ends.inputs.code.outline import Span
from loose_ends.inputs.code.source import Source
from loose_ends.inputs.code.symbols import Symbol
from loose_ends.rules.code.functions import Functions
from loose_ends.rules.code.match import Match, Region
from loose_ends.rules.code.routers import Routers, covers
from loose_ends.rules.code.values import call_named

_CALLERS_DEEP = 3
_CALLERS = 12


class Requests:
    def __init__(self, functions: Functions) -> None:
        self._functions = functions
        self._routers = Routers(functions)

    def calling(self, origin: Match) -> Iterator[Region]:
        for source, place in self._with_callers(origin.source, origin.span):
            yield from self._functions.with_helpers(self._functions.own(source, place))

    def preceding(self, origin: Match) -> Iterator[Region]:
        """As `calling`, but each function only up to the place."""
        for source, place in self._with_callers(origin.source, origin.span):
            home, *inherited = self._functions.own(source, place)
            call = call_named(source, place)
            until = Span(home.span.start, call.span.end if call else place.end)
            yield from self._functions.with_helpers([home._replace(span=until), *inherited])

    def serving(self, origin: Match) -> Iterator[Region]:
        functions = self._functions
        yield from self.calling(origin)
        for route in (r for step in self._with_callers(origin.source, origin.span) for r in self._routes_at(*step)):
            for region in self._routers.before(route):
                yield from functions.with_helpers([region], depth=2)

    def global_middleware(self, middleware: Iterable[Match], served: Source) -> Iterator[Region]:
        for found in middleware:
            if covers(found, "") and self._runs_for(found.source, served):
                yield from self._functions.with_helpers([Region(found.source, self._functions.extent(found))], depth=2)

    def _runs_for(self, setup: Source, served: Source) -> bool:
        """Where folders are URLs, whether a file's middleware covers another file."""
        url = re.sub(r"/\([^/]*\)", "", f"/{posixpath.splitext(served.path)[0]}/")

        def named(fact: str) -> list[bool]:
            paths = (
                path for m in self._functions.matches(setup, fact) for path in (m.capture("PATH") or "").split("|")
            )
            return [f"/{path.strip('/')}/" in url or path == "/" for path in paths]

        only = named("middleware.only")
        return (any(only) or not only) and not any(named("middleware.except"))

    def _with_callers(self, source: Source, place: Span) -> Iterator[tuple[Source, Span]]:
        level, seen = [(source, place)], {(source, place)}
        for _ in range(_CALLERS_DEEP):
            yield from level
            found = (caller for step in level if not self._is_registered(*step) for caller in self._callers(*step))
            level = [caller for caller in dict.fromkeys(found) if caller not in seen][: _CALLERS - len(seen)]
            seen.update(level)
        yield from level

    def _is_registered(self, source: Source, place: Span) -> bool:
        """A route that is known only by its name or its base class may yet be a helper of another."""
        return any("ARGS" in route.spans for route in self._routes_at(source, place))

    def _callers(self, source: Source, place: Span) -> list[tuple[Source, Span]]:
        named = [found for found in source.definitions_around(place) if found.name]
        if not named:
            return []
        owner = source.class_around(place)
        is_hook = any(hook.span == named[0].span for hook in self._functions.matches(source, "hook"))
        return self._functions.mentions(Symbol(source, owner if owner and is_hook else named[0]))

    def _routes_at(self, source: Source, place: Span) -> list[Match]:
        home = self._functions.home(source, place)
        routes = self._functions.matches(source, "route")
        return [
            r for r in routes if r.span.holds(home) or (r.is_decorator and self._functions.home(source, r.span) == home)
        ]
