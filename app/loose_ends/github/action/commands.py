"""Carrying out the commands in a pull request's comments, each on the code that its writer saw."""

from collections.abc import Iterator
from dataclasses import dataclass

from loose_ends.core.ledger import Ledger
from loose_ends.core.settings import Config
from loose_ends.core.settle import settle
from loose_ends.github.action.job import Event, tell
from loose_ends.github.action.runs import runs_on_head
from loose_ends.github.api.client import Client
from loose_ends.github.api.errors import Refused
from loose_ends.github.api.replies import Pull
from loose_ends.github.commands.deciding import answer, asks_for_review, decide
from loose_ends.github.commands.parse import Command, command_in
from loose_ends.github.memory import Memory
from loose_ends.github.publish.comments import Comment, inline_comments
from loose_ends.github.read.forks import refusal_to_approve


@dataclass(frozen=True, slots=True)
class Seen:
    """A command written since the event speaks of `ledger`; an older one, of what the run before had found."""

    ledger: Ledger
    earlier: Memory
    config: Config
    since: str | None


def carry_out(client: Client, pull: Pull, conversation: list[Comment], seen: Seen) -> tuple[Memory, bool]:
    """The memory with every new command in it, and whether any of them was carried out."""
    decisions, handled, carried_out = list(seen.earlier.decisions), list(seen.earlier.handled), False
    commands = [*_commands(conversation, inline=False), *_commands(inline_comments(client, pull), inline=True)]
    for command in sorted((each for each in commands if each.key not in handled), key=lambda each: each.at):
        ledger = seen.ledger if seen.since and command.at >= seen.since else seen.earlier.ledger
        if ledger is None:
            tell("notice", f"A command by {command.by.login} was not recorded before this push. Please repeat it.")
        else:
            outcome = decide(client, pull, command, settle(ledger, seen.config, decisions, pull.target), buttons=False)
            answer(client, pull, command, outcome)
            decisions += outcome.decisions
            carried_out = carried_out or bool(outcome.decisions or outcome.review)
        handled.append(command.key)
    return Memory(
        ledger=seen.ledger, base_ref=pull.base_ref, decisions=tuple(decisions), handled=tuple(handled)
    ), carried_out


def _commands(comments: list[Comment], *, inline: bool) -> Iterator[Command]:
    # Anyone with write access can edit anyone's comment, so an edited one may not be its writer's words.
    unedited = (comment for comment in comments if comment.updated_at == comment.created_at)
    return filter(None, (command_in(comment, inline) for comment in unedited))


def review_command(event: Event) -> Command | None:
    command = event.comment and command_in(event.comment, inline=event.issue is None)
    return command if command and asks_for_review(command) else None


def refusal_of(client: Client, pull: Pull, command: Command) -> str | None:
    """A commit's own dates are its author's to choose, so the push is timed by the run that it started."""
    try:
        pushed_at = max((run.created_at for run in runs_on_head(client, pull)), default=None)
    except Refused:
        return "The workflow needs `actions: write` to tell which commit you saw."
    return refusal_to_approve(client, pull, command, saw_head=pushed_at is not None and pushed_at <= command.at)
