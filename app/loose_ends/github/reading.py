"""From a pull request to what the engine reviews."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from loose_ends import engine
from loose_ends.core.change import Change
from loose_ends.core.ledger import Ledger
from loose_ends.core.settings import Config
from loose_ends.github.client import Client
from loose_ends.github.clones import Clones
from loose_ends.github.history import merge_base
from loose_ends.github.pulls import Pull
from loose_ends.github.settings import read_config
from loose_ends.inputs.git_change import commit_change

if TYPE_CHECKING:
    from loose_ends.guard import Guard


@dataclass(frozen=True, slots=True)
class Reading:
    change: Change
    config: Config

    def review(self, *, guard: "Guard | None" = None, previous: Ledger | None = None) -> Ledger:
        return engine.review(self.change, self.config, guard=guard, previous=previous)


@contextmanager
def read_pull(client: Client, clones: Clones, pull: Pull) -> Iterator[Reading]:
    """The change reads its files from the cache, so review it before leaving the block."""
    with clones.open(client, pull.repo) as clone:
        base = merge_base(client, pull)
        # A fork's commits are served by the base repository too.
        clone.fetch_commits(base, pull.head)
        config = read_config(client, clones, pull)
        change = commit_change(clone.directory, base, pull.head)
        yield Reading(replace(change, description=f"{pull.title}\n\n{pull.body}".strip()), config)
