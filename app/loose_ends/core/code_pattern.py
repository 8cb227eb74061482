"""How a vocabulary recognises a fact in source code. `docs/rule-reference.md` is the reference."""

from collections.abc import Mapping
from dataclasses import field
from typing import Literal

from loose_ends.core.frozen import frozen
from loose_ends.core.needed_words import needed_words

Scope = Literal[
    "match",
    "around",
    "value",
    "whole",
    "sources",
    "chain",
    "uses",
    "onward",
    "callee",
    "block",
    "body",
    "function",
    "callers",
    "request",
    "guards",
    "siblings",
    "peers",
    "omitted",
    "file",
    "application",
    "earlier",
    "later",
    "log",
]
Conditions = Mapping[str, Scope]  # fact -> where to look for it

SELECTORS = (
    "code",
    "call",
    "uses",
    "set",
    "test",
    "function",
    "extends",
    "parameter",
    "name",
    "string",
    "inserted",
    "imports",
    "text",
    "asked",
    "fact",
)


@frozen
class CodePattern:
    # Exactly one selector. All but `code` and `fact` are RE2 expressions that ignore case.
    code: str | None = None  # an ast-grep pattern
    call: str | None = None  # the end of a callee's dotted name; a decorator's starts with @
    uses: str | None = None  # whole parts of a dotted name that is read, called or handed on
    set: str | None = None  # the end of the dotted name of a variable, attribute, key or keyword argument
    test: str | None = None  # part of a comparison or condition
    function: str | None = None  # a function's whole name
    extends: str | None = None  # the end of the dotted name of a base class
    parameter: str | None = None  # part of a parameter, with its type and default
    name: str | None = None  # a whole identifier, wherever it is used
    string: str | None = None  # part of a string
    inserted: str | None = None  # a value that is put into a string, by the literal text before it
    imports: str | None = None  # a module's whole name
    text: str | None = None  # any code; comments and sentences in strings are blank
    asked: str | None = None  # part of what the user asked for; it holds in every scope
    fact: str | None = None  # the matches of another fact

    capture: Mapping[str, str] = field(default_factory=dict)  # name -> a call's argument, such as "2|value"
    where: Mapping[str, str] = field(default_factory=dict)  # capture -> what it must contain
    where_not: Mapping[str, str] = field(default_factory=dict)
    paths: tuple[str, ...] = ()
    when: Conditions = field(default_factory=dict, metadata={"key": "if"})  # all must hold
    unless: Conditions = field(default_factory=dict)
    same: tuple[str, ...] = ()  # captures that tie `if` and `unless` to the match
    quote: str | None = None  # a fact of `if`, whose line is the evidence
    guess: bool = False  # it only sounds like the fact; where it names code of the project, that code decides
    tested: bool = False  # it gives an answer, which protects only where something acts on it
    everywhere: bool = False  # in an application's set-up, it covers every request
    ordered: bool = False  # middleware that covers only what is registered after it
    keywords: tuple[str, ...] = ()  # literal text; only files that hold one are tried
    removed: bool = False  # opens on lines that the change took out

    selector: tuple[str, str] = field(init=False, repr=False, compare=False)  # the one that is set, and its value
    needs: tuple[str, ...] = field(init=False, repr=False, compare=False)  # the selector finds nothing without one
    where_needs: Mapping[str, tuple[str, ...]] = field(init=False, repr=False, compare=False)  # nor does `where`

    def __post_init__(self) -> None:
        given = [(name, value) for name in SELECTORS if (value := getattr(self, name)) is not None]
        if len(given) != 1:
            raise ValueError(f"a code pattern needs exactly one of: {', '.join(SELECTORS)}")
        object.__setattr__(self, "selector", given[0])
        object.__setattr__(self, "needs", ("",) if self.code or self.fact else needed_words(given[0][1]))
        shown = {capture: needed_words(expression) for capture, expression in self.where.items()}
        object.__setattr__(self, "where_needs", {capture: words for capture, words in shown.items() if "" not in words})
        if self.quote is not None and self.quote not in self.when:
            raise ValueError(f"`quote` must name a fact of the pattern's `if`, and {self.quote} is not one")

    @property
    def regexes(self) -> tuple[str, ...]:
        name, value = self.selector
        return (*(() if name in ("code", "fact") else (value,)), *self.where.values(), *self.where_not.values())

    @property
    def facts(self) -> tuple[str, ...]:
        """The other facts that it speaks of."""
        return (*((self.fact,) if self.fact else ()), *self.when, *self.unless)
