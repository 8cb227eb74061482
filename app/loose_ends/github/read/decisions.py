"""The decisions that GitHub shows on a pull request, for a review that has no database."""

from contextlib import suppress
from dataclasses import replace

from loose_ends.github.api.client import Client, Reply
from loose_ends.github.api.errors import Refused
from loose_ends.github.api.replies import Pull
from loose_ends.github.memory import ACTIONS_LOGIN, Memory, recall
from loose_ends.github.publish.check import CHECK_NAME, pull_number
from loose_ends.github.publish.comments import conversation, find_summary


class _App(Reply):
    slug: str


class _Output(Reply):
    text: str | None = None


class _CheckRun(Reply):
    id: int
    status: str
    external_id: str | None = None
    app: _App | None = None
    output: _Output


def recorded_decisions(client: Client, pull: Pull) -> Memory:
    """The App's, if it has checked the head, and else the Action's. Comments alone cannot tell what code they meant."""
    with suppress(Refused):  # a token that may not read checks
        listing = f"{pull.repo.api}/commits/{pull.head}/check-runs"
        runs = client.pages(listing, _CheckRun, "check_runs", check_name=CHECK_NAME, filter="all")
        if ours := [run for run in runs if _is_the_apps(run, pull)]:
            return recall(max(ours, key=lambda run: run.id).output.text)
    summary = find_summary(replace(client, login=lambda: ACTIONS_LOGIN), conversation(client, pull))
    return recall(summary.body if summary else None).on(pull, pull.base_ref)


def _is_the_apps(run: _CheckRun, pull: Pull) -> bool:
    """The pull request's own workflow could post a check run of that name."""
    by_workflow = run.app is None or f"{run.app.slug}[bot]" == ACTIONS_LOGIN
    return run.status == "completed" and pull_number(run.external_id) == pull.number and not by_workflow
