"""The check run and its annotations. Every function looks before it writes, so that it is safe to repeat."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from loose_ends.core.finding import Finding
from loose_ends.core.settle import Conclusion, Report
from loose_ends.github.api.client import Client, Reply
from loose_ends.github.api.replies import Pull
from loose_ends.github.memory import hide_decisions
from loose_ends.github.publish.buttons import buttons_for
from loose_ends.github.publish.site import site_of
from loose_ends.reports.markdown import annotation_message, summary, title
from loose_ends.reports.markup import Site
from loose_ends.reports.privacy import finding_for

CHECK_NAME = "Loose Ends"
_RETIRED_NAME = "Loose Ends (duplicate)"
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


@dataclass(frozen=True, slots=True)
class Standing:
    """An open pull request's result."""

    number: int
    conclusion: Conclusion | None  # None while it is being reviewed


def start_check(client: Client, pull: Pull, key: str) -> int:
    """The id of the one check run for this head and `key`, which is shown as in progress if it is new."""
    # For a fork, a check run's events name no pull request, so the run itself has to.
    external_id = f"{pull.number}:{key}"
    for run in _runs_newest_first(client, pull):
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


def retire_duplicate_checks(client: Client, pull: Pull) -> dict[str, int]:
    """The id of the run that stays for each key: its newest whose annotations are not doubled.

    GitHub can delete neither a check run nor an annotation, so the others lose our name.
    """
    kept: dict[str, int] = {}
    for run in (run for run in _runs_newest_first(client, pull) if pull_number(run.external_id) == pull.number):
        key, path = (run.external_id or "").partition(":")[2], f"{pull.repo.api}/check-runs/{run.id}"
        titles = [annotation.title for annotation in client.pages(f"{path}/annotations", _Posted)]
        if key not in kept and len(set(titles)) == len(titles):
            kept[key] = run.id
        else:
            output = {"title": "Replaced", "summary": f"This was posted twice. The result is in {CHECK_NAME}."}
            ending = {"status": "completed", "conclusion": "cancelled", "output": output, "actions": []}
            client.send("PATCH", path, {"name": _RETIRED_NAME, **ending}, Reply)
    return kept


def _runs_newest_first(client: Client, pull: Pull) -> list[_CheckRun]:
    listing = f"{pull.repo.api}/commits/{pull.head}/check-runs"
    runs = client.pages(listing, _CheckRun, "check_runs", check_name=CHECK_NAME, filter="all")
    return sorted(runs, key=lambda run: run.id, reverse=True)


def pull_number(external_id: str | None) -> int | None:
    number = (external_id or "").partition(":")[0]
    return int(number) if number.isdecimal() else None


def show_progress(client: Client, pull: Pull, check_id: int, report: Report) -> None:
    """Shows what the rules found while the guard is still at work. The check run stays in progress."""
    waiting = "_The guard model has yet to answer._\n\n"
    output = {"title": "Reviewing", "summary": waiting + summary(report, site_of(pull, report))}
    client.send("PATCH", f"{pull.repo.api}/check-runs/{check_id}", {"output": output}, Reply)


def finish_check(
    client: Client, pull: Pull, check_id: int, report: Report, instead: Standing | None = None, page: str | None = None
) -> None:
    """`instead` is the commit's result, where that is not the report's. While it is awaited, the run goes on.

    `page` is the pull request's address in the dashboard.
    """
    path = f"{pull.repo.api}/check-runs/{check_id}"
    site = site_of(pull, report)
    output = {"title": title(report), "summary": summary(report, site), "text": hide_decisions(report)}
    ending: dict[str, object] = {**completion(pull, report), "actions": buttons_for(report)}
    if page:
        output["summary"] += f"\n\n[Full report and timeline]({page}){' (for collaborators)' if site.public else ''}"
        if not site.public:  # else an outside contributor's main link would lead to a page that they cannot open
            ending["details_url"] = page
    if instead:
        output |= _overruled(instead, output["title"], output["summary"])
        ending = {**ending, "conclusion": instead.conclusion} if instead.conclusion else {}
    missing = _not_yet_posted(client, path, annotations_of(report, site)[:_MOST_ANNOTATIONS])
    while len(missing) > _ANNOTATIONS_PER_REQUEST:
        batch, missing = missing[:_ANNOTATIONS_PER_REQUEST], missing[_ANNOTATIONS_PER_REQUEST:]
        client.send("PATCH", path, {"output": {**output, "annotations": batch}}, Reply)
    # The conclusion goes last, so that a completed check run is a whole one.
    client.send("PATCH", path, {**ending, "output": {**output, "annotations": missing}}, Reply)


def _overruled(instead: Standing, title: str, summary: str) -> dict[str, str]:
    number = instead.number
    why = "GitHub keeps one result for a commit, so it is that of the commit's worst open pull request. " + (
        f"At present that is #{number}: go there to change it." if instead.conclusion else f"#{number} has none yet."
    )
    heading = f"{'The result of' if instead.conclusion else 'Waiting for'} #{number}, which has the same commit"
    return {"title": heading, "summary": f"{why}\n\n### This review by itself: {title}\n\n{summary}"}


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
    origin = finding_for(finding, site).created_by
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
