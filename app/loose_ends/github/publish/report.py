"""Makes GitHub show a report. Running it twice changes nothing."""

import logging

from loose_ends.core.settle import Report
from loose_ends.github.api.client import Client
from loose_ends.github.api.errors import RateLimited, Refused, Unavailable
from loose_ends.github.api.replies import Pull
from loose_ends.github.publish.check import Standing, finish_check
from loose_ends.github.publish.comments import publish_summary
from loose_ends.github.publish.threads import publish_threads

_log = logging.getLogger(__name__)


def publish(
    client: Client, pull: Pull, check_id: int, report: Report, instead: Standing | None = None, page: str | None = None
) -> None:
    """`pull` is freshly read. The check run ends last, so that whoever it notifies finds the comments there."""
    try:
        publish_comments(client, pull, report)
    except Unavailable as error:
        if not isinstance(error, RateLimited):  # the verdict need not wait for the comments
            finish_check(client, pull, check_id, report, instead, page)
        raise
    finish_check(client, pull, check_id, report, instead, page)


def publish_comments(client: Client, pull: Pull, report: Report, hidden: str = "", *, keep: bool = False) -> None:
    """Comments speak of the current head, so a late result for an older one leaves them alone.

    With `keep` there is a summary whatever the settings say, as `hidden` holds a review that would else be lost.
    """
    settings = report.settings
    silent = settings.mode == "shadow" or settings.comments == "off"
    if report.head != pull.head or (silent and not keep):
        return
    try:
        publish_summary(client, pull, report, hidden, keep=keep)
        if settings.comments == "inline" and not silent:
            publish_threads(client, pull, report)
    except Refused as error:  # a read-only token, a locked conversation, or a push that moved the lines
        _log.warning("Comments were left out. %s", error)
