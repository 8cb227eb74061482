"""A run that a comment starts belongs to the default branch, so it cannot change the pull request's own check."""

import os
from collections.abc import Iterator

from loose_ends.github.action.job import tell
from loose_ends.github.api.client import Client, Reply
from loose_ends.github.api.errors import Refused
from loose_ends.github.api.replies import Pull


class Run(Reply):
    id: int
    event: str
    path: str
    created_at: str  # of its first attempt


def runs_on_head(client: Client, pull: Pull) -> Iterator[Run]:
    """This workflow's runs that checked the head, newest first."""
    workflow = os.environ["GITHUB_WORKFLOW_REF"].partition("@")[0].removeprefix(f"{pull.repo.full_name}/")
    runs = client.pages(f"{pull.repo.api}/actions/runs", Run, "workflow_runs", head_sha=pull.head)
    return (run for run in runs if run.event == "pull_request" and run.path.partition("@")[0] == workflow)


def rerun_check(client: Client, pull: Pull) -> None:
    try:
        if run := next(runs_on_head(client, pull), None):
            client.send("POST", f"{pull.repo.api}/actions/runs/{run.id}/rerun", {}, Reply)
    except Refused as error:
        tell("warning", f"Re-run the pull request's check by hand, so that it shows the decision. {error}")
