"""A run that a comment starts belongs to the default branch, so it cannot change the pull request's own check."""

import os
import time
from collections.abc import Iterator

from loose_ends.github.api.client import Client, Reply
from loose_ends.github.api.errors import Refused
from loose_ends.github.api.replies import Pull
from loose_ends.reports.markup import code

_WAIT_SECONDS = 900
_POLL_SECONDS = 5


class Run(Reply):
    id: int
    event: str
    path: str
    status: str | None = None
    created_at: str  # of its first attempt


def runs_on_head(client: Client, pull: Pull) -> Iterator[Run]:
    """This workflow's runs that checked the head, newest first."""
    workflow = os.environ["GITHUB_WORKFLOW_REF"].partition("@")[0].removeprefix(f"{pull.repo.full_name}/")
    runs = client.pages(f"{pull.repo.api}/actions/runs", Run, "workflow_runs", head_sha=pull.head)
    return (run for run in runs if run.event == "pull_request" and run.path.partition("@")[0] == workflow)


def rerun_check(client: Client, pull: Pull) -> str | None:
    """What a person has to do instead, where GitHub refuses."""
    try:
        run = next(runs_on_head(client, pull), None)
        # GitHub refuses while it is under way, and it may have read the comments before this one was written.
        deadline = time.monotonic() + _WAIT_SECONDS
        while run and run.status in ("queued", "in_progress") and time.monotonic() < deadline:
            time.sleep(_POLL_SECONDS)
            run = next(runs_on_head(client, pull), None)
        if run:
            client.send("POST", f"{pull.repo.api}/actions/runs/{run.id}/rerun", {}, Reply)
    except Refused as error:
        return (
            "The check could not be run again, so it does not show this yet. Edit the pull request's description, or "
            "close and reopen it, to start a new run. GitHub repeats only a finished run, for 30 days, up to 50 times, "
            f"and for a workflow with `actions: write`. {code(str(error))}"
        )
    return None
