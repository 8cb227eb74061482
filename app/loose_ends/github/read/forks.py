"""Keeping strangers from spending the guard's budget: their commits go to it only when a maintainer asks."""

import re

from loose_ends.core.coverage import Gap
from loose_ends.github.api.client import Client
from loose_ends.github.api.replies import Pull
from loose_ends.github.commands.authority import has_role
from loose_ends.github.commands.parse import Command

WAITING = Gap(
    "guard-waiting",
    "This comes from a fork, and its author has no write access, so only the rules have run. "
    "To have the guard model read this commit, someone with write access comments `/loose-ends review`.",
)
_NAMED_COMMIT = re.compile(r"review `?([0-9a-f]{7,64})\b", re.IGNORECASE)


def is_from_stranger(client: Client, pull: Pull) -> bool:
    return pull.fork is not None and not has_role(client, pull.repo, pull.author, "write")


def refusal_to_approve(client: Client, pull: Pull, command: Command, *, saw_head: bool) -> str | None:
    """Why a `review` command does not send the head to the guard. `saw_head`: it was given after that push."""
    if not has_role(client, pull.repo, command.by.login, "write"):
        return "The guard model reads a fork's commit only when someone with write access asks."
    named = (found[1].lower() for words in command.instructions if (found := _NAMED_COMMIT.match(words)))
    if not saw_head or not all(map(pull.head.startswith, named)):
        return f"The pull request is now at {pull.head[:7]}. Look at that commit, and ask again once it has a check."
    return None
