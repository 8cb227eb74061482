"""Rules, and the vocabulary of facts that they speak of."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from loose_ends.core.code_pattern import CodePattern
from loose_ends.core.command_pattern import CommandPattern
from loose_ends.core.example import Examples
from loose_ends.core.finding import Kind, Severity

Scope = Literal["function", "request", "siblings", "earlier", "later"]
Conditions = Mapping[str, Scope]  # fact -> where to look for it
Facts = Mapping[str, tuple[CodePattern | CommandPattern, ...]]


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """The patterns by which one framework or tool shows each fact."""

    name: str
    facts: Facts
    languages: tuple[str, ...] = ()  # empty for a tool that is run in a shell


@dataclass(frozen=True, slots=True)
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
    opens: tuple[str, ...] = ()  # any of these facts
    when: Conditions = field(default_factory=dict)  # `if` in a rule's file; all must hold
    unless: Conditions = field(default_factory=dict)  # any means that nothing is owed
    unless_kept: bool = False  # `unless: kept`; what the task asked to keep is a deliverable
    unsure: Conditions = field(default_factory=dict)  # any makes the finding a low lead
    fulfilled: Conditions = field(default_factory=dict)  # any fulfils it
    same: tuple[str, ...] = ()  # captures that tie both ends to one value or resource
    unverifiable: bool = False  # no pull request could show it done
    examples: Examples = field(default_factory=Examples)
    pack: str = ""
