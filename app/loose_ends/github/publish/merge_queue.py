"""The check run on a merge queue's commit, which has no pull request of its own."""

import re
from dataclasses import replace

from loose_ends.core.settle import Report
from loose_ends.github.api.client import Client, Reply
from loose_ends.github.api.replies import Pull
from loose_ends.github.publish.check import completion, start_check
from loose_ends.github.publish.site import site_of
from loose_ends.reports.markdown import summary, title

_QUEUE_BRANCH = re.compile(r"(?:refs/heads/)?gh-readonly-queue/.+/pr-(\d{1,9})-\w+")


def queued_number(head_ref: str) -> int | None:
    """The pull request that this commit adds to the queue. Those ahead of it have commits of their own."""
    named = _QUEUE_BRANCH.fullmatch(head_ref)
    return int(named[1]) if named else None


def carry_over(client: Client, pull: Pull, group_head: str, key: str, report: Report) -> None:
    check_id = start_check(client, replace(pull, head=group_head), key)
    origin = f"Carried over from #{pull.number} at {report.head}. The queue's own commit was not reviewed again."
    output = {"title": title(report), "summary": f"{origin}\n\n{summary(report, site_of(pull, report))}"}
    client.send(
        "PATCH", f"{pull.repo.api}/check-runs/{check_id}", {**completion(pull, report), "output": output}, Reply
    )
