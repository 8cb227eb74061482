"""The job that makes GitHub show what is stored about one pull request. Running it twice changes nothing."""

from dataclasses import replace

import sqlalchemy as sa

from loose_ends.core.settle import settle
from loose_ends.github.checks import finish_check, start_check
from loose_ends.github.pulls import get_pull
from loose_ends.service.context import Service
from loose_ends.service.jobs import Job
from loose_ends.service.store.tables import ReviewRow
from loose_ends.service.telemetry import note


def publish_pull(service: Service, job: Job) -> None:
    behind = ReviewRow.published_state.is_distinct_from(ReviewRow.state)
    with service.database.reading() as session:
        reviews = session.scalars(
            sa.select(ReviewRow).where(ReviewRow.pull_id == int(job.row), behind).order_by(ReviewRow.id)
        ).all()
    if not reviews:
        return
    repository = reviews[0].pull.repository
    client = service.app.installation(repository.installation_id)
    pull = get_pull(client, repository.repo, reviews[0].pull.number)
    for review in reviews:
        reviewed = replace(pull, head=review.head)
        check_id = review.check_id or start_check(client, reviewed, review.check_key)
        if review.ledger and review.config:
            report = settle(review.ledger, review.config)
            finish_check(client, reviewed, check_id, report)
            note("published", review=review.id, head=review.head, conclusion=report.conclusion)
        with service.database.writing.begin() as session:
            row = session.get_one(ReviewRow, review.id)
            row.check_id, row.published_state = check_id, review.state
            if review.ledger and review.head == pull.head:
                row.pull.shown_review_id = review.id
