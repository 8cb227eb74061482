"""Marks on the lines where findings arose."""

from typing import Literal

from loose_ends.core.finding import Finding
from loose_ends.core.settle import Report
from loose_ends.github.api.client import Reply
from loose_ends.reports.markdown import annotation_message
from loose_ends.reports.markup import Site

_TITLE_CHARACTERS = 255
_MESSAGE_CHARACTERS = 16_000  # the limit is 64 KB, and a character takes up to four bytes


class Annotation(Reply):
    path: str
    start_line: int
    end_line: int
    annotation_level: Literal["notice", "warning", "failure"]
    title: str
    message: str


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
