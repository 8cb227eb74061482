"""What is kept of a file's syntax, in one form for every language. Positions count characters."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import Generic, Literal, NamedTuple, Protocol, TypeVar


class Span(NamedTuple):
    start: int
    end: int

    def holds(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end

    def meets(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end

    @property
    def size(self) -> int:
        return self.end - self.start


class Call(NamedTuple):
    """A call, a decorator, or an expression that makes an object."""

    span: Span
    name: str  # dotted, without inner arguments: `db.query().filter`. A decorator's starts with @.
    inside: Span  # the brackets and what is between them
    arguments: tuple[tuple[str, Span], ...]  # each with its keyword, or ""


class Binding(NamedTuple):
    """An assignment, a loop variable, a keyword argument or an entry of a mapping."""

    span: Span
    name: str  # dotted: `session["user"]` is `session.user`
    value: Span
    variables: tuple[str, ...] = ()  # those that it gives or adds a value to; an entry has none
    keys: tuple[tuple[str, str], ...] = ()  # where it takes the value apart: a variable, and the key that it gets
    adds: bool = False  # the old value lives on, as after `+=`


class Parameter(NamedTuple):
    span: Span
    variables: tuple[str, ...]
    keys: tuple[tuple[str, str], ...] = ()


class Definition(NamedTuple):
    """A function, a class, or a statement at the top of a file. The span includes decorators."""

    span: Span
    kind: Literal["function", "class", "statement"]
    name: str  # empty where it has none
    body: int  # where its head ends
    parameters: tuple[Parameter, ...] = ()
    bases: tuple[str, ...] = ()
    receiver: str = ""  # the type of a method that is written outside it


class Import(NamedTuple):
    span: Span
    module: str
    alias: str = ""  # its name in this file; empty for a module that is only named, "*" for all of its members
    member: str = ""  # empty for the module itself


ChoiceKind = Literal["if", "ternary", "switch", "loop", "try", "assert"]


class Choice(NamedTuple):
    """Code that may not run. The first arm of a `try` is its body, and the others are its handlers."""

    span: Span
    kind: ChoiceKind
    test: Span | None
    arms: tuple[Span, ...]


class Exit(NamedTuple):
    span: Span
    kind: Literal["return", "raise", "jump"]
    value: Span | None = None


class Mention(NamedTuple):
    """A place where the framework is told to call a function that the code names in pieces, or not at all."""

    span: Span
    name: str  # dotted


class Found(NamedTuple):
    """A match of an ast-grep pattern."""

    span: Span
    captures: dict[str, Span]


class Outline(NamedTuple):
    comments: tuple[Span, ...] = ()  # docstrings too
    strings: tuple[Span, ...] = ()  # their literal parts, without quotes and interpolations
    calls: tuple[Call, ...] = ()
    bindings: tuple[Binding, ...] = ()
    definitions: tuple[Definition, ...] = ()
    comparisons: tuple[Span, ...] = ()
    choices: tuple[Choice, ...] = ()
    selectors: tuple[Span, ...] = ()  # what picks a value without becoming part of it: an index, a ternary's test
    exits: tuple[Exit, ...] = ()
    imports: tuple[Import, ...] = ()
    mentions: tuple[Mention, ...] = ()
    unread: tuple[Span, ...] = ()  # what the parser could make nothing of
    found: tuple[tuple[str, Found], ...] = ()  # by pattern


class Placed(Protocol):
    @property
    def span(self) -> Span: ...


Item = TypeVar("Item", bound=Placed)
_START, _END = attrgetter("span.start"), attrgetter("span.end")


class Nest(Generic[Item]):
    """Things in a file, found by position in a time that does not grow with the file."""

    def __init__(self, items: Iterable[Item]) -> None:
        self.items = sorted(items, key=_END, reverse=True)
        self.items.sort(key=_START)
        self._starts: list[int] = list(map(_START, self.items))
        self._ends: list[int] = list(map(_END, self.items))
        self._outer: list[int] = []  # for each, the last one before it that is still open there
        for index, start in enumerate(self._starts):
            outer = index - 1
            while outer >= 0 and self._ends[outer] <= start:
                outer = self._outer[outer]
            self._outer.append(outer)

    def around(self, span: Span) -> list[Item]:
        """Innermost first."""
        found, index = [], bisect_right(self._starts, span.start) - 1
        while index >= 0:
            if span.end <= self._ends[index]:
                found.append(self.items[index])
            index = self._outer[index]
        return found

    def innermost(self, span: Span) -> Item | None:
        index = bisect_right(self._starts, span.start) - 1
        while index >= 0 and self._ends[index] < span.end:
            index = self._outer[index]
        return self.items[index] if index >= 0 else None

    def within(self, span: Span) -> list[Item]:
        """In the order of the file, outermost first."""
        start, end = span
        starting = self.items[bisect_left(self._starts, start) : bisect_right(self._starts, end)]
        return starting and [item for item in starting if item.span.end <= end]

    def nearest(self, position: int) -> Iterator[Item]:
        after = bisect_left(self._starts, position)
        before = after - 1
        while before >= 0 or after < len(self.items):
            if after == len(self.items) or (before >= 0 and 2 * position <= self._starts[before] + self._starts[after]):
                yield self.items[before]
                before -= 1
            else:
                yield self.items[after]
                after += 1
