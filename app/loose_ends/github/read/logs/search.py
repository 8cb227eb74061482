"""What a source of logs is given, and what it returns."""

from dataclasses import dataclass

from loose_ends.core.agent_log import AgentLog
from loose_ends.core.coverage import Gap
from loose_ends.github.api.replies import Pull
from loose_ends.github.read.clones import Clone, Clones
from loose_ends.github.read.history import History

Found = AgentLog | Gap


@dataclass(frozen=True, slots=True)
class Search:
    clones: Clones
    clone: Clone  # of the pull request's own repository
    pull: Pull
    history: History
    known: tuple[AgentLog, ...]
