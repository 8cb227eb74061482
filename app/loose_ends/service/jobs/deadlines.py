"""Ending the reviews that have taken too long, whatever became of their jobs."""

from datetime import timedelta

import sqlalchemy as sa

from loose_ends.service.context import Service
from loose_ends.service.store.columns import now
from loose_ends.service.store.pulls import lock_pull
from loose_ends.service.store.reviews import cut_short
from loose_ends.service.store.tables import UNFINISHED, ReviewRow
from loose_ends.service.telemetry import warn


def end_overdue_reviews(service: Service) -> None:
    """A result that still comes replaces this ending."""
    seconds = service.settings.review_seconds
    overdue = ReviewRow.state.in_(UNFINISHED) & (ReviewRow.started_at < now() - timedelta(seconds=seconds))
    with service.database.reading() as session:
        found = session.execute(sa.select(ReviewRow.id, ReviewRow.pull_id).where(overdue)).all()
    for review_id, pull_id in found:
        with service.database.writing.begin() as session:
            lock_pull(session, pull_id)
            if review := session.scalar(sa.select(ReviewRow).filter_by(id=review_id).where(overdue)):
                cut_short(session, review, "failed", f"The review did not finish within {seconds:,} seconds.")
                warn("review overdue", repository=review.pull.repository.repo.full_name, head=review.head)
