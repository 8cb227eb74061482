"""How a vocabulary recognises a fact in an agent's log."""

from collections.abc import Mapping
from dataclasses import field
from typing import Literal

from loose_ends.core.frozen import frozen


@frozen
class CommandPattern:
    """`run` is a command's shape. The other texts are RE2 expressions, whose named groups are captures."""

    run: tuple[str, ...] = ()  # the first that fits counts
    does: str = ""  # in place of `run`: verbs and nouns, in any tool or REST API
    task: str = ""  # in place of `run`: a sentence of the user's
    what: str = ""  # the sort of resource, as the capture WHAT
    text: str = ""  # in the command's words or standard input; each match is one fact
    switches: Literal["off", "on"] | None = None  # it turns a setting that way; each setting is one fact
    output: str = ""  # in what the step printed; each match is one fact
    shows: tuple[str, ...] = ()  # in what was printed, then or later; adds captures where it matches
    without: str = ""  # in neither the command nor the sentence
    where: Mapping[str, str] = field(default_factory=dict)  # capture -> what it must hold
    gives: Mapping[str, str] = field(default_factory=dict)  # capture -> its value, where nothing else gave one
    words: tuple[str, ...] = ()  # the step holds one of these; spares the parser where `run` names no program
    undo: tuple[str, ...] = ()  # the command that would close it; the first that can be filled in counts
    local: bool = False  # it ran on the agent's own machine
    fails: bool = False  # the command failed, and that is the evidence

    def __post_init__(self) -> None:
        if sum(map(bool, (self.run, self.does, self.task))) != 1:
            raise ValueError("a log pattern needs one of `run`, `does` and `task`")
