"""A run that a comment starts belongs to the default branch, so it cannot change the pull request's own check."""

import os

from loose_ends.github.action.outputs import tell
from loose_ends.github.client import Client, Reply
from loose_ends.github.errors import Refused
from loose_ends.github.pulls import Pull


class _Run(Reply):
    id: int
    event: str
    path: str


def rerun_check(client: Client, pull: Pull) -> None:
    """Starts this workflow's newest run on the head again."""
    workflow = os.environ["GITHUB_WORKFLOW_REF"].partition("@")[0].removeprefix(f"{pull.repo.full_name}/")
    try:
        for run in client.pages(f"{pull.repo.api}/actions/runs", _Run, "workflow_runs", head_sha=pull.head):
            if run.event == "pull_request" and run.path.partition("@")[0] == workflow:
                client.send("POST", f"{pull.repo.api}/actions/runs/{run.id}/rerun", {}, Reply)
                return
    except Refused as error:
        tell("warning", f"Re-run the pull request's check by hand, so that it shows the decision. {error}")
