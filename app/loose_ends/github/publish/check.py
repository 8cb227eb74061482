"""The check run and its annotations. Every function looks before it writes, so that it is safe to repeat."""

import re
from dataclasses import replace
from typing import Literal

from loose_ends.core.finding import Finding
from loose_ends.core.settle import Report
from loose_ends.github.api.client import Client, Reply
from loose_ends.github.api.replies import Pull
from loose_ends.github.memory import hide_decisions
from loose_ends.github.publish.buttons import buttons_for
from loose_ends.github.publish.site import site_of
from loose_ends.reports.markdown import annotation_message, summary, title
from loose_ends.reports.markup import Site

CHECK_NAME = "Loose Ends"
_ANNOTATIONS_PER_REQUEST = 50
_MOST_ANNOTATIONS = 1000  # more would only spend the rate limit
_TITLE_CHARACTERS = 255
_MESSAGE_CHARACTERS = 16_000  # the limit is 64 KB, and a character takes up to four bytes
_QUEUE_BRANCH = re.compile(r"(?:refs/heads/)?gh-readonly-queue/.+/pr-(\d{1,9})-\w+")


class _CheckRun(Reply):
    id: int
    external_id: str | None = None


class _Posted(Reply):
    title: str | None = None


class Annotation(Reply):
    path: str
    start_line: int
    end_line: int
    annotation_level: Literal["notice", "warning", "failure"]
    title: str
    message: str


def start_check(client: Client, pull: Pull, key: str) -> int:
    """The id of the one check run for this head and `key`, which is shown as in progress if it is new."""
    # For a fork, a check run's events name no pull request, so the run itself has to.
    external_id = f"{pull.number}:{key}"
    listing = f"{pull.repo.api}/commits/{pull.head}/check-runs"
    for run in client.pages(listing, _CheckRun, "check_runs", check_name=CHECK_NAME, filter="all"):
        if run.external_id == external_id:
            return run.id
    body = {
        "name": CHECK_NAME,
        "head_sha": pull.head,
        "external_id": external_id,
        "status": "in_progress",
        "output": {"title": "Reviewing", "summary": "Reading the change and the agent's log."},
    }
    return client.send("POST", f"{pull.repo.api}/check-runs", body, _CheckRun).id


def pull_number(external_id: str | None) -> int | None:
    number = (external_id or "").partition(":")[0]
    return int(number) if number.isdecimal() else None


def show_progress(client: Client, pull: Pull, check_id: int, report: Report) -> None:
    """Shows what the rules found while the guard is still at work. The check run stays in progress."""
    waiting = "_The guard model has yet to answer._\n\n"
    output = {"title": "Reviewing", "summary": waiting + summary(report, site_of(pull, report))}
    client.send("PATCH", f"{pull.repo.api}/check-runs/{check_id}", {"output": output}, Reply)


def finish_check(client: Client, pull: Pull, check_id: int, report: Report) -> None:
    path = f"{pull.repo.api}/check-runs/{check_id}"
    site = site_of(pull, report)
    output = {"title": title(report), "summary": summary(report, site), "text": hide_decisions(report)}
    missing = _not_yet_posted(client, path, annotations_of(report, site)[:_MOST_ANNOTATIONS])
    while len(missing) > _ANNOTATIONS_PER_REQUEST:
        batch, missing = missing[:_ANNOTATIONS_PER_REQUEST], missing[_ANNOTATIONS_PER_REQUEST:]
        client.send("PATCH", path, {"output": {**output, "annotations": batch}}, Reply)
    # The conclusion goes last, so that a completed check run is a whole one.
    ending = {"output": {**output, "annotations": missing}, "actions": buttons_for(report)}
    client.send("PATCH", path, {**completion(pull, report), **ending}, Reply)


def completion(pull: Pull, report: Report) -> dict[str, str]:
    link = {"details_url": f"{pull.repo.html_url}/pull/{pull.number}"} if pull.repo.html_url else {}
    return {"status": "completed", "conclusion": report.conclusion, **link}


def _not_yet_posted(client: Client, path: str, wanted: list[Annotation]) -> list[Annotation]:
    """GitHub appends annotations and never replaces them. A title holds its finding's id."""
    if not wanted:
        return []
    posted = {annotation.title for annotation in client.pages(f"{path}/annotations", _Posted)}
    return [annotation for annotation in wanted if annotation.title not in posted]


def annotations_of(report: Report, site: Site) -> list[Annotation]:
    marks = (_annotation(finding, site) for finding in report.findings if finding.outstanding and not finding.shadow)
    return [mark for mark in marks if mark]


def _annotation(finding: Finding, site: Site) -> Annotation | None:
    origin = finding.created_by
    if origin.path is None or origin.line is None or origin.side == "old":
        return None  # an annotation can only name a line of the head commit
    ending = f" ({finding.id})"
    return Annotation(
        path=origin.path,
        start_line=origin.line,
        end_line=origin.line,
        annotation_level="failure" if finding.blocking else "notice" if finding.severity == "low" else "warning",
        title=finding.rule[: _TITLE_CHARACTERS - len(ending)] + ending,
        message=annotation_message(finding, site)[:_MESSAGE_CHARACTERS],
    )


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
