"""Whether the comment that started this job sends a stranger's commit to the guard."""

from loose_ends.github.action.job import Event
from loose_ends.github.action.rerun import runs_on_head
from loose_ends.github.api.client import Client
from loose_ends.github.api.errors import Refused
from loose_ends.github.api.replies import Pull
from loose_ends.github.commands.deciding import asks_for_review
from loose_ends.github.commands.parse import Command, command_in
from loose_ends.github.read.forks import refusal_to_approve


def review_command(event: Event) -> Command | None:
    command = event.comment and command_in(event.comment, inline=event.issue is None)
    return command if command and asks_for_review(command) else None


def refusal_of(client: Client, pull: Pull, command: Command) -> str | None:
    """A commit's own dates are its author's to choose, so the push is timed by the run that it started."""
    if command.inline:  # on a fork, its job has neither secrets nor a token that can keep the result
        return "Ask for the guard's review in the pull request's conversation, not in a thread."
    try:
        pushed_at = max((run.created_at for run in runs_on_head(client, pull)), default=None)
    except Refused:
        return "The workflow needs `actions: write` to tell which commit you saw."
    return refusal_to_approve(client, pull, command, saw_head=pushed_at is not None and pushed_at <= command.at)
