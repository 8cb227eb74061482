"""Everything that runs for a request which reaches a place: callers, routers and the application's set-up."""

import posixpath
import re
from collections.abc import Iterable, Iterator

from loose_ends.inputs.code.outline import Span
from loose_ends.inputs.code.source import Source
from loose_ends.inputs.code.symbols import Symbol
from loose_ends.rules.code.flow.functions import VERBS, Functions
from loose_ends.rules.code.flow.routers import Routers, covers
from loose_ends.rules.code.flow.tables import listed_address
from loose_ends.rules.code.matching.match import Match, Place, Region, plain

_CALLERS_DEEP = 3
_CALLERS = 12
_WILDCARD = re.compile(r"[*?{]")
_GROUP = re.compile(r"/\([^/]*\)")  # a folder that is not part of the URL


class Requests:
    def __init__(self, functions: Functions) -> None:
        self._functions = functions
        self._matcher = functions.matcher
        self._routers = Routers(functions)

    def calling(self, origin: Match) -> Iterator[Region]:
        for place in self.with_callers(origin):
            yield from self._functions.with_helpers(self._functions.own(*place))

    def preceding(self, origin: Match) -> Iterator[Region]:
        """As `calling`, but each function only up to the place."""
        for source, place in self.with_callers(origin):
            home, *inherited = self._functions.own(source, place)
            call = source.call_of(place)
            until = Span(home.span.start, call.span.end if call else place.end)
            yield from self._functions.with_helpers([home._replace(span=until), *inherited])

    def serving(self, origin: Match) -> Iterator[Region]:
        yield from self.calling(origin)
        for place in self.with_callers(origin):
            for region in self.routed(place):
                yield from self._functions.with_helpers([region], depth=2)

    def above(self, origin: Match) -> Iterator[Region]:
        """As `serving`, without helpers."""
        for place in self.with_callers(origin):
            yield from self._functions.own(*place)
            yield from self.routed(place)

    def may_exempt(self, setup: Source, origin: Match) -> bool:
        """Whether a file that guards every request lets some paths through, of which the origin's may be one."""
        if not (exempt := self._matcher.all(setup, "path.exempt")):
            return False
        if not (address := self.address(origin)):
            return True
        # Only what stands before the first wildcard or variable is compared.
        path, *variable = _WILDCARD.split(address.partition(" ")[2])
        for found in exempt:
            start, *wildcard = _WILDCARD.split((found.capture("PATH") or "*").rstrip("/") or "/")
            is_below = path.startswith(start.rstrip("/")) if wildcard else path == start
            if is_below or (variable and start.startswith(path)):
                return True
        return False

    def routed(self, place: Place, fork: int | None = None) -> Iterator[Region]:
        """What the routers run before the routes that hold a place, at any of their paths or at one."""
        return (region for route in self._functions.routes_at(*place) for region in self._routers.before(route, fork))

    def global_middleware(self, middleware: Iterable[Match], served: Source) -> Iterator[Region]:
        for found in middleware:
            if covers(found, "") and self._runs_for(found.source, served):
                yield Region(found.source, self._functions.extent(found))

    def callers(self, place: Place) -> list[Place]:
        """A route that is known only by its name or its base class may yet be a helper of another."""
        source, span = place
        named = [found for found in source.definitions.around(span) if found.name]
        if not named or any("ARGS" in route.spans for route in self._functions.routes_at(source, span)):
            return []
        if self._matcher.exactly(source, named[0].span, "action"):
            return []  # it gets a request of its own, in which the page that shows it does not run
        owner = source.class_around(span)
        is_called_for = any(self._matcher.exactly(source, named[0].span, fact) for fact in ("hook", "route"))
        mentions = self._functions.mentions(Symbol(source, owner)) if owner and is_called_for else []
        return mentions or self._functions.mentions(Symbol(source, named[0]))

    def address(self, origin: Match) -> str | None:
        """The method and the path of the route that leads to a match, as far as the code shows them."""
        places = list(self.with_callers(origin))
        routes = [route for place in places for route in self._functions.routes_at(*place)]
        mounts = (self._functions.registration(*place, "mount") for place in places[1:])
        placed = (it for it in (*routes, *mounts) if it and ("ARGS" in it.spans or it.capture("PATH")))
        start = next(placed, None)
        if start is None or (path := self._routers.address(start)) is None:
            return next(filter(None, (listed_address(route, self._functions) for route in routes)), None)
        homes = (Region(it.source, self._functions.home(it.source, it.span)) for it in routes[:1])
        limits = [it for home in homes for it in self._matcher.within(home, "route.verbs")][:1]
        said = " ".join(plain(it.capture(name) or "") for it in (*routes[:2], *limits) for name in ("VERBS", "METHOD"))
        written = plain(start.capture("PATH") or "").rpartition(" ")[0]
        verbs = [verb for verb in VERBS if verb in re.findall(r"[A-Z]+", f"{said} {written}".upper())]
        return f"{','.join(verbs) or 'ANY'} {_GROUP.sub('', path)}"

    def _runs_for(self, setup: Source, served: Source) -> bool:
        """Where folders are URLs, whether a file's middleware covers another file."""
        url = _GROUP.sub("", f"/{posixpath.splitext(served.path)[0]}/")

        def named(fact: str) -> list[bool]:
            paths = (path for it in self._matcher.all(setup, fact) for path in (it.capture("PATH") or "").split("|"))
            return [f"/{path.strip('/')}/" in url or path == "/" for path in paths]

        only = named("middleware.only")
        return (any(only) or not only) and not any(named("middleware.except"))

    def with_callers(self, origin: Match) -> Iterator[Place]:
        level = [Place(origin.source, origin.span)]
        seen = set(level)
        for _ in range(_CALLERS_DEEP):
            yield from level
            found = dict.fromkeys(caller for place in level for caller in self.callers(place))
            level = [caller for caller in found if caller not in seen][: _CALLERS - len(seen)]
            seen.update(level)
        yield from level
