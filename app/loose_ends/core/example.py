"""The examples that a rule carries, and that `rules test` reviews."""

from collections.abc import Mapping
from dataclasses import field

from loose_ends.core.frozen import frozen


@frozen
class ExampleStep:
    run: str
    output: str = ""
    exit: int | None = None
    said: str = ""  # what the agent wrote just before


@frozen
class Example:
    """A small change: `files` is what it writes, over a repository that held `before`."""

    files: Mapping[str, str | None] = field(default_factory=dict)  # None deletes the file
    before: Mapping[str, str] = field(default_factory=dict)
    task: str | None = None
    log: tuple[str | ExampleStep, ...] = ()
    final_message: str | None = None
    description: str | None = None  # of the pull request


@frozen
class Examples:
    open: tuple[Example, ...] = ()
    unsure: tuple[Example, ...] = ()  # must give a lead, and nothing surer
    closed: tuple[Example, ...] = ()
