"""Letting a person know what became of their command."""

from contextlib import suppress

from loose_ends.github.api.client import Client, Reply
from loose_ends.github.api.errors import Refused
from loose_ends.github.api.replies import Pull
from loose_ends.github.commands.deciding import Outcome
from loose_ends.github.commands.parse import Command
from loose_ends.github.publish.comments import conversation, inline_comments, marked, ours
from loose_ends.reports.markup import code


def answer(client: Client, pull: Pull, command: Command, outcome: Outcome) -> None:
    """A short reply where it was refused, and else a thumbs-up, which notifies nobody. Safe to repeat."""
    with suppress(Refused):  # the comment was deleted, the conversation is locked, or the token can only read
        if outcome.refusal:
            _reply(client, pull, command, outcome.refusal)
        elif command.comment_id:
            kind = "pulls" if command.inline else "issues"
            path = f"{pull.repo.api}/{kind}/comments/{command.comment_id}/reactions"
            client.send("POST", path, {"content": "+1"}, Reply)


def _reply(client: Client, pull: Pull, command: Command, refusal: str) -> None:
    if command.inline:
        earlier = inline_comments(client, pull)
        path = f"{pull.repo.api}/pulls/{pull.number}/comments/{command.thread or command.comment_id}/replies"
    else:
        earlier = conversation(client, pull)
        path = f"{pull.repo.api}/issues/{pull.number}/comments"
    marker = f"reply:{command.key}"
    if marker not in ours(client, earlier):
        # Not a mention: that would wake an agent, which might answer with the same command.
        text = f"Nothing was changed for {code(command.by.login)}. {refusal}"
        client.send("POST", path, {"body": marked(marker, text)}, Reply)
