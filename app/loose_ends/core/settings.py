"""A repository's settings, and the rules that they select."""

from collections.abc import Mapping
from dataclasses import field
from typing import Literal

from loose_ends.core.coverage import Gap
from loose_ends.core.finding import Decision, Kind, Lesson, Role, Severity
from loose_ends.core.frozen import frozen
from loose_ends.core.rule import Rule, Vocabulary

SETTINGS_PATH = ".github/loose-ends.yml"

RuleSetting = Literal["off", "shadow", "low", "medium", "high"]


@frozen
class Waivers:
    role: Role = "write"
    allow_author: Literal["confirm", True, False] = "confirm"


@frozen
class Due:
    """The days after a merge by which something owed is late. What is low has as long as what is medium."""

    high: int = 7
    medium: int = 30

    def __post_init__(self) -> None:
        if not all(0 <= days <= 3650 for days in (self.high, self.medium)):
            raise ValueError("`due` takes days, from 0 to 3650.")


@frozen
class Given:
    """Something that is handled elsewhere."""

    rule: str
    reason: str
    paths: tuple[str, ...] = ()
    from_owner: bool = field(default=False, metadata={"key": None})  # only the owner's can waive a required rule


@frozen
class AgentSigns:
    """Signs of an agent's work, beyond those that are built in. Case does not matter."""

    logins: tuple[str, ...] = ()  # a login, or a commit author's address
    branches: tuple[str, ...] = ()  # how the branch's name starts
    body: tuple[str, ...] = ()  # text in the pull request's description
    trailers: tuple[str, ...] = ()  # how a line of a commit message starts


@frozen
class Settings:
    mode: Literal["enforce", "advise", "shadow"] = "enforce"
    review: Literal["all", "agents"] = "all"
    guard: Literal["agents", "all", "off"] = "all"
    fail_on: Severity = "high"
    block: tuple[Kind, ...] = ("obligation",)
    on_incomplete: Literal["block", "warn"] = "block"
    require_log: bool = False
    quote_logs: Literal["private", "always", "never"] = "private"
    comments: Literal["inline", "summary", "off"] = "inline"
    waivers: Waivers = Waivers()
    due: Due = Due()
    agents: AgentSigns = AgentSigns()
    packs: tuple[str, ...] = ("default",)
    rules: Mapping[str, RuleSetting] = field(default_factory=dict)
    given: tuple[Given, ...] = ()
    context: tuple[str, ...] = ("SECURITY.md", ".github/loose-ends.md")
    ignore: tuple[str, ...] = ()
    locked: tuple[str, ...] = ()
    required: tuple[str, ...] = ()


@frozen
class Config:
    settings: Settings = field(default_factory=Settings)
    rules: tuple[Rule, ...] = ()  # of every pack in use, those switched off included
    vocabulary: tuple[Vocabulary, ...] = ()  # a rule's own `facts` included
    required: frozenset[str] = frozenset()  # rule ids
    # What the required rules run with, where a repository has added to the vocabulary that its owner chose.
    required_vocabulary: tuple[Vocabulary, ...] | None = None
    context: Mapping[str, str] = field(default_factory=dict)  # the base branch's context files, by path
    packs: tuple[str, ...] = ()
    private_rules: frozenset[str] = frozenset()  # the ids of those whose pack is in another, private repository
    sources: tuple[str, ...] = ()  # the settings files that applied
    gaps: tuple[Gap, ...] = ()
    decisions: tuple[Decision, ...] = ()  # those that a review on a developer's machine starts with
    lessons: tuple[Lesson, ...] = ()  # those that hold for this pull request, oldest first
