"""The one comment that sums a pull request up, edited in place."""

from loose_ends.core.settle import Report
from loose_ends.github.api.client import Client, Reply
from loose_ends.github.api.replies import Pull
from loose_ends.github.publish.comments import Comment, conversation, marked, ours
from loose_ends.github.publish.site import site_of
from loose_ends.reports.markdown import summary, title
from loose_ends.reports.wording import sections

_MARKER = "summary"
_COMMENT_CHARACTERS = 65_536


def find_summary(client: Client, comments: list[Comment]) -> Comment | None:
    return ours(client, comments).get(_MARKER)


def publish_summary(client: Client, pull: Pull, report: Report, hidden: str = "", *, keep: bool = False) -> None:
    """`hidden` is kept at the end of the comment. If both do not fit, the report is cut down to its title."""
    existing = find_summary(client, conversation(client, pull))
    parts = sections(report)
    if not (keep or existing or parts.loose or parts.deferred or (hidden and _decided(report))):
        return
    heading = marked(_MARKER, f"### Loose Ends: {title(report)}")
    body = f"{heading}\n\n{summary(report, site_of(pull, report))}\n{hidden}".rstrip()
    if len(body) > _COMMENT_CHARACTERS:
        body = f"{heading}\n\nThe report is too long for a comment: see the check.\n{hidden}".rstrip()
    if existing is None:
        client.send("POST", f"{pull.repo.api}/issues/{pull.number}/comments", {"body": body}, Reply)
    elif existing.body != body:
        client.send("PATCH", f"{pull.repo.api}/issues/comments/{existing.id}", {"body": body}, Reply)


def _decided(report: Report) -> bool:
    return bool(report.accepted) or any(finding.decision and finding.decision.finding for finding in report.findings)
