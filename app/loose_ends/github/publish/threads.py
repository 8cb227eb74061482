"""One inline comment for each finding, posted once and edited from then on."""

import re
from collections.abc import Collection, Iterator

from unidiff.errors import UnidiffParseError
from unidiff.patch import PatchSet

from loose_ends.core.finding import Evidence, Finding
from loose_ends.core.settle import Report
from loose_ends.github.api.client import Client, Reply
from loose_ends.github.api.replies import Pull
from loose_ends.github.publish.comments import Comment, inline_comments, marked, ours
from loose_ends.github.publish.site import site_of
from loose_ends.reports.markdown import inline_comment
from loose_ends.reports.privacy import finding_for
from loose_ends.reports.wording import count

_PREFIX = "finding:"
_MOST_THREADS = 200  # the summary and the annotations hold the rest
_THREADS_PER_REVIEW = 50  # a larger review tends to time out
_GONE = "✅ This no longer applies."
_COMMIT_IN_LINK = re.compile(r"/blob/[0-9a-f]+/")


class Anchor(Reply):
    path: str
    line: int
    side: str


class _File(Reply):
    filename: str
    previous_filename: str | None = None
    patch: str | None = None  # absent for a binary or very large file


def publish_threads(client: Client, pull: Pull, report: Report) -> None:
    posted = ours(client, inline_comments(client, pull))
    threads = _threads(posted)
    findings = {finding.id: finding for finding in report.findings if not finding.shadow}
    for finding_id, comment in threads.items():
        if finding := findings.get(finding_id):
            fixes = [link_to(it, pull) for marker, it in posted.items() if marker.startswith(fix_marker(finding))]
            _edit(client, pull, comment, _body(client, finding, pull, report, fixes[-1] if fixes else None))
        elif report.coverage.undisturbed:  # else it may only be in the part that was not read
            _edit(client, pull, comment, marked(_PREFIX + finding_id, _GONE))
    site = site_of(pull, report)
    wanted = [finding for finding in findings.values() if _deserves_thread(finding_for(finding, site))][:_MOST_THREADS]
    if new := [finding for finding in wanted if finding.id not in threads]:
        _post(client, pull, report, new)


def finding_of_thread(client: Client, pull: Pull, comment_id: int) -> str | None:
    """The id of the finding whose thread starts with this comment."""
    threads = _threads(ours(client, inline_comments(client, pull)))
    return next((key for key, comment in threads.items() if comment.id == comment_id), None)


def thread_marker(finding: Finding) -> str:
    return _PREFIX + finding.id


def fix_marker(finding: Finding) -> str:
    """How the marker starts of each fix for the finding's code as it stands."""
    return f"fix:{finding.id}:{finding.fingerprint}:"


def link_to(comment: Comment, pull: Pull) -> str:
    anchor = f"discussion_r{comment.id}" if comment.path else f"issuecomment-{comment.id}"
    return f"{pull.repo.html_url}/pull/{pull.number}#{anchor}"


def _threads(by_marker: dict[str, Comment]) -> dict[str, Comment]:
    return {marker.removeprefix(_PREFIX): each for marker, each in by_marker.items() if marker.startswith(_PREFIX)}


def _deserves_thread(finding: Finding) -> bool:
    origin = finding.created_by
    return finding.outstanding and finding.severity != "low" and origin.path is not None and origin.line is not None


def _body(client: Client, finding: Finding, pull: Pull, report: Report, fix_url: str | None = None) -> str:
    # The Action's job for a reply in a fork's thread can only read.
    takes_replies = bool(client.app_id or not pull.fork)
    text = inline_comment(finding, report, site_of(pull, report), takes_replies=takes_replies, fix_url=fix_url)
    return marked(thread_marker(finding), text)


def _edit(client: Client, pull: Pull, comment: Comment, body: str) -> None:
    # A link to an older commit still leads to the evidence, so a push alone is no reason to edit.
    if _COMMIT_IN_LINK.sub("", comment.body).strip() != _COMMIT_IN_LINK.sub("", body).strip():
        client.send("PATCH", f"{pull.repo.api}/pulls/comments/{comment.id}", {"body": body}, Reply)


def _post(client: Client, pull: Pull, report: Report, findings: list[Finding]) -> None:
    anchors = anchors_for(client, pull, [finding.created_by for finding in findings])
    comments = [
        {**anchors[finding.created_by].model_dump(), "body": _body(client, finding, pull, report)}
        for finding in findings
        if finding.created_by in anchors
    ]
    for start in range(0, len(comments), _THREADS_PER_REVIEW):
        batch = comments[start : start + _THREADS_PER_REVIEW]
        heading = f"{count(len(batch), 'new loose end')}."
        review = {"commit_id": report.head, "event": "COMMENT", "body": heading, "comments": batch}
        client.send("POST", f"{pull.repo.api}/pulls/{pull.number}/reviews", review, Reply)


def anchors_for(client: Client, pull: Pull, origins: Collection[Evidence]) -> dict[Evidence, Anchor]:
    """Checked against GitHub's own hunks, which need not be those that git gave us."""
    anchors, unseen = {}, {origin.path for origin in origins}
    for file in client.pages(f"{pull.repo.api}/pulls/{pull.number}/files", _File):
        names = {file.filename, file.previous_filename} & unseen
        shown = set(_lines(file)) if names else set()
        for origin in origins if names else ():
            anchor = Anchor(path=file.filename, line=origin.line or 0, side="LEFT" if origin.side == "old" else "RIGHT")
            if origin.path in names and anchor in shown:
                anchors[origin] = anchor
        unseen -= names
        if not unseen:
            break
    return anchors


def _lines(file: _File) -> Iterator[Anchor]:
    try:
        hunks = PatchSet(f"--- a/file\n+++ b/file\n{file.patch or ''}\n")[0]
    except UnidiffParseError:
        return
    for line in (line for hunk in hunks for line in hunk):
        side, number = ("LEFT", line.source_line_no) if line.is_removed else ("RIGHT", line.target_line_no)
        if number:
            yield Anchor(path=file.filename, line=number, side=side)
