"""The job that makes GitHub show what is stored about one pull request. Running it twice changes nothing."""

from dataclasses import replace

import sqlalchemy as sa
from sqlalchemy.orm import Session

from loose_ends.core.settle import Report
from loose_ends.github.api.replies import Pull, get_pull
from loose_ends.github.commands.fixing import fixed_unasked
from loose_ends.github.publish.check import carry_over, finish_check, show_progress, start_check
from loose_ends.github.publish.report import publish
from loose_ends.service.address import page_of
from loose_ends.service.context import Service
from loose_ends.service.jobs.fixing import request_fixes
from loose_ends.service.store.decisions import report_of
from loose_ends.service.store.entries import record_entries
from loose_ends.service.store.logs import claim_uploads
from loose_ends.service.store.pulls import lock_pull, remember
from loose_ends.service.store.queue import Job, enqueue
from loose_ends.service.store.reviews import newest_review, request_review
from loose_ends.service.store.shared_heads import label, outdated_checks, overruling, request_publishing_again
from loose_ends.service.store.tables import UNFINISHED, PullRow, QueueCheckRow, ReviewRow
from loose_ends.service.telemetry import note

_QUEUE_KEY = "queue"


def publish_pull(service: Service, job: Job) -> None:
    try:
        _publish(service, job)
    finally:  # another pull request's pass must not stand while this one waits for a retry
        _update_shared_heads(service, job)


def _update_shared_heads(service: Service, job: Job) -> None:
    """Each publisher looks after it has stored what it wrote, so of two that cross, the later one notices."""
    with service.database.reading() as session:
        row = session.get(PullRow, int(job.row))
        outdated = list(outdated_checks(session, row)) if row else []
    for review_id in outdated:
        with service.database.writing.begin() as session:
            request_publishing_again(session, review_id)


def _publish(service: Service, job: Job) -> None:
    behind = sa.select(ReviewRow).where(ReviewRow.published_state.is_distinct_from(ReviewRow.state))
    with service.database.reading() as session:
        row = session.get(PullRow, int(job.row))
        reviews = session.scalars(behind.filter_by(pull_id=int(job.row)).order_by(ReviewRow.id)).all()
    if row is None:
        return
    is_stale = row.changes != row.published_changes
    if row.known and not is_stale and all(review.state in UNFINISHED for review in reviews):
        for review in reviews:  # showing progress is not worth a request for the pull request
            _show(service, review, replace(row.known, repo=row.repository.repo), is_current=False)
        return
    pull = get_pull(service.client_for(row.repository), row.repository.repo, row.number)
    current = _take_stock(service, row, pull)
    if current and (is_stale or current.published_state != current.state):
        _show(service, current, pull, is_current=True)
    for review in reviews:
        if current is None or review.id != current.id:
            _show(service, review, pull, is_current=False)
    _show_in_merge_queue(service, row, pull, current)
    with service.database.writing.begin() as session:
        session.execute(sa.update(PullRow).filter_by(id=row.id).values(published_changes=row.changes))


def _take_stock(service: Service, stored: PullRow, pull: Pull) -> ReviewRow | None:
    """Brings the records in line with GitHub's, and returns the review that the pull request should show."""
    with service.database.writing.begin() as session:
        row = lock_pull(session, stored.id)
        if row is None:
            return None
        remember(row, pull)
        if row.state != "merged":
            row.state = "open" if pull.state == "open" else "closed"
        review = _review_of_head(session, row, pull)
        report = report_of(session, review) if review and review.state not in UNFINISHED else None
        if review and report:
            review.was_current = True
            record_entries(session, row, report)
            if pull.merged and row.state != "merged":
                row.state = "merged"
                claim_uploads(session, row, pull)
                enqueue(session, Job("merge", row.repository.installation_id, str(row.id)))
        return review


def _review_of_head(session: Session, row: PullRow, pull: Pull) -> ReviewRow | None:
    """Asks for one where an event was missed, or where a force-push went back to an earlier commit."""
    review = newest_review(session, row, head=pull.head, base_ref=pull.base_ref)
    shown = newest_review(session, row, was_current=True)
    if review and review.state != "superseded" and (shown is None or review.id >= shown.id):
        return review
    if review and review.state in UNFINISHED:
        return review
    if pull.state == "open" or pull.merged:
        request_review(session, row, pull.head, pull.base_ref)
    return None


def _show(service: Service, review: ReviewRow, pull: Pull, *, is_current: bool) -> None:
    client, reviewed = service.client_for(review.pull.repository), replace(pull, head=review.head)
    if review.check_id is None:
        review.check_id = start_check(client, reviewed, review.check_key)
        _note_published(service, review, check_id=review.check_id)
    report, instead = _report(service, review), None
    if report and review.state == "ruled":
        show_progress(client, reviewed, review.check_id, report)
    elif report and review.state != "started":
        with service.database.reading() as session:
            instead = overruling(session, review, report.conclusion)
        page = page_of(service, pull)
        (publish if is_current else finish_check)(client, reviewed, review.check_id, report, instead, page)
        note("published", repository=pull.repo.full_name, pull=pull.number, conclusion=report.conclusion)
        if is_current and review.state == "done" and fixed_unasked(pull, report):
            with service.database.writing.begin() as session:
                request_fixes(session, review)
    _note_published(service, review, published_state=review.state, published_overruling=label(instead))


def _show_in_merge_queue(service: Service, row: PullRow, pull: Pull, review: ReviewRow | None) -> None:
    waiting = sa.select(QueueCheckRow.head).filter_by(pull_id=row.id, finished=False)
    with service.database.reading() as session:
        heads = session.scalars(waiting).all()
    client = service.client_for(row.repository)
    for head in heads:
        report = _report(service, review) if review and review.state not in UNFINISHED else None
        if report:
            carry_over(client, pull, head, _QUEUE_KEY, report)
            with service.database.writing.begin() as session:
                session.execute(sa.update(QueueCheckRow).filter_by(pull_id=row.id, head=head).values(finished=True))
        elif pull.state == "open":
            start_check(client, replace(pull, head=head), _QUEUE_KEY)


def _report(service: Service, review: ReviewRow) -> Report | None:
    with service.database.reading() as session:
        return report_of(session, review)


def _note_published(service: Service, review: ReviewRow, **values: object) -> None:
    with service.database.writing.begin() as session:
        session.execute(sa.update(ReviewRow).filter_by(id=review.id).values(**values))
