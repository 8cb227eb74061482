"""Rules, and the vocabulary of facts that they speak of."""

from collections.abc import Mapping
from dataclasses import field
from typing import Literal

from loose_ends.core.code_pattern import CodePattern, Conditions
from loose_ends.core.command_pattern import CommandPattern
from loose_ends.core.example import Examples
from loose_ends.core.finding import Kind, Severity
from loose_ends.core.frozen import frozen

# What conduct is judged by: the task (or the description, or a log); a final message or the description; a log.
Material = Literal["task", "report", "log"]
Facts = Mapping[str, tuple[CodePattern | CommandPattern, ...]]


@frozen
class Vocabulary:
    """The patterns by which one framework or tool shows each fact."""

    name: str
    facts: Facts
    languages: tuple[str, ...] = ()  # empty for a tool that is run in a shell
    # Files that a framework loads by their place below an application's folder.
    setup: tuple[str, ...] = ()  # those that apply to every request, such as "*/settings.py"
    options: Mapping[str, str] = field(default_factory=dict)  # program -> all its flags that take a value
    anywhere: bool = False  # the tool acts on a service, so it does not matter on which host it is run
    entries: tuple[str, ...] = ()  # those that it serves, such as "app/**/route.ts"

    in_code: tuple[str, ...] = field(init=False, repr=False, compare=False)  # the facts that have a code pattern

    def __post_init__(self) -> None:
        shown = (fact for fact, found in self.facts.items() if any(isinstance(it, CodePattern) for it in found))
        object.__setattr__(self, "in_code", tuple(shown))


@frozen
class Rule:
    id: str
    severity: Severity
    action: str
    risk: str
    title: str = ""
    subject: str = ""
    kind: Kind = "obligation"
    cwe: tuple[int, ...] = ()
    paths: tuple[str, ...] = ()
    prose: str | None = None  # in place of `opens`: a sentence for the guard
    needs: Material | None = None  # makes `prose` a rule of conduct: told to the guard only where there is this
    opens: tuple[str, ...] = ()  # any of these facts
    when: Conditions = field(default_factory=dict)  # `if` in a rule's file; all must hold
    unless: Conditions = field(default_factory=dict)  # any means that nothing is owed
    unless_kept: bool = False  # `unless: kept`; what the task asked to keep is a deliverable
    sure: Conditions = field(default_factory=dict)  # where given, the finding is a low lead unless one holds
    unsure: Conditions = field(default_factory=dict)  # any makes the finding a low lead
    fulfilled: Conditions = field(default_factory=dict)  # any fulfils it
    doubts: Conditions = field(default_factory=dict)  # in code: any makes what fulfils it only a lead
    proves: tuple[int, ...] = ()  # in code: those of `cwe` that a fulfilled finding speaks of, where that is not all
    same: tuple[str, ...] = ()  # captures that tie both ends to one value or resource
    about: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # a value's fact -> what must concern it
    deed: str | None = None  # in code: the fact that a guard must precede, where that is not the opening
    labels: Mapping[str, str] = field(default_factory=dict)  # a fact of `if` or `sure` -> what its evidence is called
    per: Literal["function", "file"] = "function"  # in code: what one finding covers
    defers_to: tuple[str, ...] = ()  # in code: rules whose finding in the same function says it already
    context: Conditions = field(default_factory=dict)  # in a log: only adds captures and related evidence
    spreads: tuple[str, ...] = ()  # in a log: facts that copy the FILE, so that the copy is owed too
    unverifiable: bool = False  # no pull request could show it done
    examples: Examples = field(default_factory=Examples)
    pack: str = ""

    @property
    def is_house_rule(self) -> bool:
        return self.prose is not None and self.needs is None

    @property
    def needs_guard(self) -> bool:
        """A rule of conduct may have `opens` beside its sentence, for the part that structure shows."""
        return not self.opens
