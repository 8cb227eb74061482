"""Reading decisions from a pull request's comments, each bound to the code that its writer saw."""

from collections.abc import Iterator
from dataclasses import dataclass

from loose_ends.core.ledger import Ledger
from loose_ends.core.settings import Config
from loose_ends.core.settle import settle
from loose_ends.github.action.memory import Memory
from loose_ends.github.action.outputs import tell
from loose_ends.github.api.client import Client
from loose_ends.github.api.replies import Pull
from loose_ends.github.commands.answering import answer
from loose_ends.github.commands.deciding import decide
from loose_ends.github.commands.parse import Command, command_in
from loose_ends.github.publish.comments import Comment, inline_comments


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
            outcome = decide(client, pull, command, settle(ledger, seen.config, decisions))
            answer(client, pull, command, outcome)
            decisions += outcome.decisions
            carried_out = carried_out or outcome.refusal is None
        handled.append(command.key)
    return Memory(ledger=seen.ledger, decisions=tuple(decisions), handled=tuple(handled)), carried_out


def _commands(comments: list[Comment], *, inline: bool) -> Iterator[Command]:
    # Anyone with write access can edit anyone's comment, so an edited one may not be its writer's words.
    unedited = (comment for comment in comments if comment.updated_at == comment.created_at)
    return filter(None, (command_in(comment, inline) for comment in unedited))
