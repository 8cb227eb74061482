"""One run of the Action."""

import os
from dataclasses import replace
from pathlib import Path
from tempfile import mkdtemp

from loose_ends.core.errors import InputError
from loose_ends.core.ledger import Ledger
from loose_ends.core.settings import Config
from loose_ends.core.settle import Report, settle
from loose_ends.github.action.decisions import Seen, carry_out
from loose_ends.github.action.job import Event, given_logs
from loose_ends.github.action.memory import Memory, hide, recall
from loose_ends.github.action.outputs import tell, write_results
from loose_ends.github.action.rerun import rerun_check
from loose_ends.github.client import PUBLIC_API_URL, Client
from loose_ends.github.clones import Clones
from loose_ends.github.commands import command_in
from loose_ends.github.comments import conversation
from loose_ends.github.errors import Unavailable
from loose_ends.github.publishing import publish_comments
from loose_ends.github.pulls import Pull, get_pull
from loose_ends.github.reading import read_pull
from loose_ends.github.settings import read_config
from loose_ends.github.site import site_of
from loose_ends.github.summary_comment import find_summary
from loose_ends.guard import guard_from_environment

_LOGIN = "github-actions[bot]"


def run(event: Event) -> Report | None:
    """The report that decides the job. A comment's job has none: it records decisions, and starts the check again."""
    if event.comment and not (event.pull_number and command_in(event.comment, inline=event.issue is None)):
        return None
    if event.pull_number is None:
        raise InputError("There is no pull request to review. Run this on `pull_request`, `merge_group` or a comment.")
    api_url = os.environ.get("GITHUB_API_URL", PUBLIC_API_URL)
    client = Client(api_url, lambda: os.environ.get("INPUT_TOKEN"), lambda: _LOGIN)
    folder = Path(mkdtemp(prefix="loose-ends-", dir=os.environ.get("RUNNER_TEMP")))
    pull = get_pull(client, event.repository, event.pull_number)
    comments = conversation(client, pull)
    earlier = recall(find_summary(client, comments))
    ledger, config = _review(client, Clones(folder / "clones"), pull, event, earlier)
    memory, carried_out = carry_out(client, pull, comments, Seen(ledger, earlier, config, event.at))
    report = settle(ledger, config, memory.decisions)
    site = site_of(pull, report)
    write_results(report, site, folder)
    try:
        publish_comments(client, pull, report, hide(memory, show_logs=site.show_logs))
    except Unavailable as error:  # the verdict stands without them
        tell("warning", f"The comments were not updated. {error}")
    if event.comment and carried_out:
        rerun_check(client, pull)
    return None if event.comment else report


def _at_event(pull: Pull, event: Event) -> Pull:
    """The job's result is shown on the event's commit, which need not be the head any more."""
    if group := event.merge_group:
        return replace(pull, head=group.head_sha, base=group.base_sha)
    return replace(pull, head=event.pull_request.head.sha) if event.pull_request and not event.comment else pull


def _review(client: Client, clones: Clones, pull: Pull, event: Event, earlier: Memory) -> tuple[Ledger, Config]:
    previous = earlier.ledger
    if (event.comment or event.merge_group) and previous and previous.head == pull.head:
        tell("notice", f"Carried over from the review of #{pull.number} at {pull.head}.")
        return previous, read_config(client, clones, pull)
    logs, gaps = given_logs()
    agent = previous.coverage.agent if previous else None
    with read_pull(client, clones, _at_event(pull, event), logs=logs, agent=agent) as reading:
        change = replace(reading.change, gaps=(*reading.change.gaps, *gaps))
        return replace(reading, change=change).review(guard=guard_from_environment(), previous=previous), reading.config
