"""How a stretch of code ends: whether it leaves its function, raises, answers the request or hands it on."""

import re

from loose_ends.inputs.code.outline import Choice, Span
from loose_ends.inputs.code.source import Source
from loose_ends.rules.code.flow.answers import rest_of_function
from loose_ends.rules.code.flow.functions import Functions
from loose_ends.rules.code.matching.match import Region

_ONLY_CLOSES = re.compile(rb"(?:[\s;}]|end\b)*")


class Endings:
    def __init__(self, functions: Functions) -> None:
        self._functions = functions
        self._matcher = functions.matcher

    def stops(self, region: Region) -> list[Span]:
        """What leaves the function, or the turn of a loop, in the order of their ends."""
        source, function = region.source, region.source.function_around(region.span)
        found = [it.span for it in source.exits.within(region.span) if region.holds(it.span)]
        found += [it.span for it in self._matcher.within(region, "flow.ended")]
        return sorted((it for it in found if source.function_around(it) == function), key=lambda it: (it.end, it.size))

    def always_stops(self, source: Source, arm: Span) -> bool:
        def is_direct(span: Span) -> bool:
            tests = (it.choice.test for it in source.arms.around(span) if not it.span.holds(arm))
            return all(test and self._matcher.holds(source, test, "response.sent") for test in tests)  # `… and return`

        forks = (it for it in source.choices.within(arm) if it.kind != "loop" and it.arms[1:] and is_direct(it.span))
        return any(map(is_direct, self.stops(Region(source, arm)))) or any(
            all(it != arm and self.always_stops(source, it) for it in fork.arms) for fork in forks
        )

    def passes(self, region: Region) -> list[Span]:
        """Where middleware hands the request on."""
        found = self._matcher.within(region, "request.passed")
        return [it.span for it in found if not self._matcher.holds(region.source, it.span, "request.failed")]

    def after(self, source: Source, choice: Choice) -> Region:
        """What runs next, as far as the first thing that surely leaves."""
        around = source.arms.around(choice.span)
        beside = tuple(other for arm in around for other in arm.choice.arms if other != arm.span)
        rest = Region(source, rest_of_function(source, choice.span), beside)
        last = next((it for it in self.stops(rest) if source.runs_before(it, choice.span)), None)
        return rest._replace(span=Span(rest.span.start, last.end)) if last else rest

    def raises(self, region: Region) -> bool:
        """Whether that is the last thing that it does."""
        source, stops = region.source, self.stops(region)
        if not stops or not _ONLY_CLOSES.fullmatch(source.bare, stops[-1].end, region.span.end):
            return False
        raised = [it.span for it in source.exits.within(stops[-1]) if it.kind == "raise"]
        raised += [it.span for it in self._matcher.within(Region(source, stops[-1]), "flow.ended")]
        return bool(raised)

    def fails(self, region: Region, *, surely: bool = False) -> bool:
        """Whether it raises, or answers with an error."""
        source, stops = region.source, self.stops(region)
        errors = [it.span for it in self._matcher.within(region, "request.failed")]
        errors += stops[-1:] if self.raises(region) else []
        if surely and self._matcher.holds(source, region.span, "request.passed"):
            return False
        return any(not surely or source.runs_before(it, region.span) for it in errors)

    def halts(self, region: Region) -> bool:
        """Whether a filter answers the request there."""
        is_unheeded = any(self._matcher.around(region.source, region.span, "filter.unheeded"))
        regions = self._functions.with_helpers([region], depth=2) if is_unheeded else [region]
        return any(any(self._matcher.within(it, "request.halted")) for it in regions)

    def hands_on(self, source: Source, span: Span) -> bool:
        """Whether the function around it is middleware, and not a filter, which its caller must heed."""
        function = source.function_around(span)
        if function is None or self._matcher.holds(source, function.span, "request.halted"):
            return False
        return self._matcher.holds(source, function.span, "request.passed")

    def call_that_raises(self, arm: Region) -> Span | None:
        """Of a helper that does nothing else."""
        for use in self._functions.uses(arm):
            source, helper, _ = use.helper
            if use.call and not use.is_class and arm.source.runs_before(use.span, arm.span):
                body = Region(source, self.body(source, helper))
                if len(stops := self.stops(body)) <= 2 and self.raises(body) and not source.arms.around(stops[0]):
                    return use.span
        return None

    def body(self, source: Source, span: Span) -> Span:
        function = source.function_around(span)
        return Span(function.body, function.span.end) if function else span
