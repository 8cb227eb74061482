"""What is kept of a file's syntax, in one form for every language. Positions count characters."""

from typing import Literal, NamedTuple


class Span(NamedTuple):
    start: int
    end: int

    def holds(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end

    @property
    def size(self) -> int:
        return self.end - self.start


class Call(NamedTuple):
    """A call, a decorator, a `new` expression or a Go struct literal."""

    span: Span
    name: str  # dotted, without inner arguments: `db.query().filter`, `@app.get`
    inside: Span  # the brackets and what is between them
    arguments: tuple[tuple[str, Span], ...]  # each with its keyword, or ""


class Binding(NamedTuple):
    """An assignment, a loop variable, a keyword argument or an entry of a mapping."""

    span: Span
    name: str  # dotted: `session["user"]` is `session.user`
    value: Span
    variables: tuple[str, ...] = ()  # those that it gives or adds a value to


class Parameter(NamedTuple):
    span: Span
    variables: tuple[str, ...]


class Definition(NamedTuple):
    """A function, a class, or a statement at the top of a file. The span includes decorators."""

    span: Span
    kind: Literal["function", "class", "statement"]
    name: str  # empty where it has none
    body: int  # where its head ends
    parameters: tuple[Parameter, ...] = ()
    bases: tuple[str, ...] = ()
    receiver: str = ""  # the type of a Go method


class Import(NamedTuple):
    span: Span
    module: str
    alias: str = ""  # its name in this file; empty for a module that is only named, "*" for all of its members
    member: str = ""  # empty for the module itself


class Test(NamedTuple):
    """A comparison, or a condition with the branches that it chooses between."""

    span: Span
    then: Span | None = None
    otherwise: Span | None = None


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
    tests: tuple[Test, ...] = ()
    selectors: tuple[Span, ...] = ()  # what picks a value without becoming part of it: an index, a ternary's test
    returns: tuple[Span, ...] = ()
    imports: tuple[Import, ...] = ()
    found: tuple[tuple[str, Found], ...] = ()  # by pattern
