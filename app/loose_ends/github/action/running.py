"""One run of the Action."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import mkdtemp

from loose_ends.core.coverage import Gap
from loose_ends.core.errors import InputError
from loose_ends.core.ledger import Ledger
from loose_ends.core.settings import Config
from loose_ends.core.settle import Report, settle
from loose_ends.github.action.commands import Seen, carry_out, refusal_of, review_command
from loose_ends.github.action.job import Event, given_logs, tell, write_results, write_summary
from loose_ends.github.action.runs import rerun_check
from loose_ends.github.api.client import PUBLIC_API_URL, Client
from loose_ends.github.api.errors import Refused, Unavailable
from loose_ends.github.api.replies import Pull, get_pull
from loose_ends.github.commands.authority import has_role
from loose_ends.github.commands.deciding import Outcome, answer, asks_for_fix, decide, reply
from loose_ends.github.commands.fixing import NO_GUARD, offer_asked
from loose_ends.github.commands.parse import Command, command_in
from loose_ends.github.memory import ACTIONS_LOGIN, Memory, hide, recall
from loose_ends.github.publish.comments import conversation, find_summary
from loose_ends.github.publish.fixes import FixComments
from loose_ends.github.publish.report import publish_comments
from loose_ends.github.publish.site import site_of
from loose_ends.github.read.clones import Clones
from loose_ends.github.read.forks import WAITING, is_from_stranger
from loose_ends.github.read.pull import Reading, read_pull
from loose_ends.github.read.settings import read_config
from loose_ends.guard import guard_from_environment

_READ_ONLY = (
    "On a pull request from a fork, GitHub gives a command in a thread a token that can only read, so it cannot be "
    "recorded from here. Write it in the pull request's conversation, with the finding's id."
)


def run(event: Event) -> Report | None:
    """The report that decides the job. A comment's job has none: it records decisions, and starts the check again."""
    given = command_in(event.comment, inline=event.issue is None) if event.comment else None
    if event.comment and not (event.pull_number and given):
        return None
    if event.pull_number is None:
        raise InputError("There is no pull request to review. Run this on `pull_request`, `merge_group` or a comment.")
    api_url = os.environ.get("GITHUB_API_URL", PUBLIC_API_URL)
    client = Client(api_url, lambda: os.environ.get("INPUT_TOKEN"), lambda: ACTIONS_LOGIN)
    folder = Path(mkdtemp(prefix="loose-ends-", dir=os.environ.get("RUNNER_TEMP")))
    pull = get_pull(client, event.repository, event.pull_number)
    if given and given.inline and pull.fork:
        write_summary(_READ_ONLY)
        raise InputError(_READ_ONLY)
    comments = conversation(client, pull)
    summary = find_summary(client, comments)
    earlier = recall(summary.body if summary else None).on(pull, event.former_base or pull.base_ref)
    # Only someone with write access can put a pull request into the merge queue.
    stranger = not event.merge_group and is_from_stranger(client, pull)
    if not stranger and _only_spends(client, pull, event, earlier):
        return None
    command = review_command(event) if stranger and _guard_is_set() else None
    refusal = command and refusal_of(client, pull, command)
    if command and refusal:
        answer(client, pull, command, Outcome(refusal=refusal))
        earlier = earlier.model_copy(update={"handled": (*earlier.handled, command.key)})
    approved = command is not None and not refusal
    clones, may_spend = Clones(folder / "clones"), approved or not stranger
    ledger, config = _review(client, clones, pull, event, earlier, may_spend=may_spend, approved=approved)
    memory, carried_out = carry_out(client, pull, comments, Seen(ledger, earlier, config, event.at))
    report = settle(ledger, config, memory.decisions, pull.target)
    site = site_of(pull, report)
    write_results(report, site, folder)
    if given and asks_for_fix(given):
        _offer_fixes(client, clones, pull, given, ledger, report)
    try:
        publish_comments(client, pull, report, hide(memory, site), keep=approved)
    except Unavailable as error:  # the verdict stands without them
        tell("warning", f"The comments were not updated. {error}")
    if given and (carried_out or approved) and (instead := rerun_check(client, pull)):
        tell("warning", instead)
        with suppress(Refused):
            reply(client, pull, given.model_copy(update={"key": f"{given.key}-rerun"}), instead)
    return None if event.comment else report


def _offer_fixes(client: Client, clones: Clones, pull: Pull, command: Command, ledger: Ledger, report: Report) -> None:
    """Only a comment's job does this. In the check's job, the verdict would wait for it."""
    findings = decide(client, pull, command, report, buttons=False).fixes
    if findings and (guard := guard_from_environment()):
        comments = FixComments.read(client, pull, report, command.key)
        with read_pull(client, clones, pull, logs=given_logs()[0]) as reading:
            for finding in findings:
                offer_asked(comments, finding, reading, ledger, guard)
    elif findings:
        reply(client, pull, command, NO_GUARD)


def _only_spends(client: Client, pull: Pull, event: Event, earlier: Memory) -> bool:
    """A passer-by's comment would need a new review, just to be refused."""
    writer = event.comment and event.comment.user
    if not writer or _is_current(earlier, pull) or not _guard_is_set():
        return False
    return not has_role(client, pull.repo, writer.login, "write")


def _is_current(earlier: Memory, pull: Pull) -> bool:
    return earlier.ledger is not None and (earlier.ledger.head, earlier.base_ref) == (pull.head, pull.base_ref)


def _at_event(pull: Pull, event: Event) -> Pull:
    """The job's result is shown on the event's commit, which need not be the head any more."""
    if group := event.merge_group:
        return replace(pull, head=group.head_sha, base=group.base_sha)
    return replace(pull, head=event.pull_request.head.sha) if event.pull_request and not event.comment else pull


def _review(
    client: Client,
    clones: Clones,
    pull: Pull,
    event: Event,
    earlier: Memory,
    *,
    may_spend: bool,
    approved: bool,
) -> tuple[Ledger, Config]:
    previous = earlier.ledger
    if (event.comment or event.merge_group) and previous and _is_current(earlier, pull) and not approved:
        tell("notice", f"Carried over from the review of #{pull.number} at {pull.head}.")
        return previous, read_config(client, clones, pull)
    logs, gaps = given_logs()
    agent = previous.coverage.agent if previous else None
    with read_pull(client, clones, _at_event(pull, event), logs=logs, agent=agent) as opened:
        reading = replace(opened, change=replace(opened.change, gaps=(*opened.change.gaps, *gaps)))
        return (_with_guard if may_spend else _without_spending)(reading, previous), reading.config


def _with_guard(reading: Reading, previous: Ledger | None) -> Ledger:
    try:
        guard = guard_from_environment()
    except InputError as error:
        if reading.config.settings.mode != "shadow":
            raise
        return reading.review_lacking_guard(Gap("guard-failed", str(error)), previous)  # a trial must not block
    return reading.review(guard=guard, previous=previous)


def _without_spending(reading: Reading, previous: Ledger | None) -> Ledger:
    """The guard's review of a stranger's commit is made by the job for a maintainer's comment, and found here."""
    ledger = reading.review_lacking_guard(WAITING, previous) if _guard_is_set() else reading.review(previous=previous)
    return previous if previous and previous.coverage.guard and _material(previous) == _material(ledger) else ledger


def _guard_is_set() -> bool:
    try:
        return guard_from_environment() is not None
    except InputError:  # a fork's run has no secrets, so the key is missing
        return True


def _material(ledger: Ledger) -> tuple[object, ...]:
    return ledger.base, ledger.head, ledger.coverage.logs, ledger.coverage.has("log-unreadable")
