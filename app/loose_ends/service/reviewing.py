"""The job that reviews one commit and stores its ledger. It writes nothing to GitHub."""

from dataclasses import replace

from sqlalchemy.orm import Session

from loose_ends.core.coverage import Coverage, Gap
from loose_ends.core.errors import InputError
from loose_ends.core.ledger import Ledger
from loose_ends.core.settings import Config
from loose_ends.github.errors import Unavailable
from loose_ends.github.pulls import get_pull
from loose_ends.github.reading import read_pull
from loose_ends.service.context import Service
from loose_ends.service.jobs import Job
from loose_ends.service.pulls import request_publishing
from loose_ends.service.store.tables import PullRow, ReviewRow
from loose_ends.service.telemetry import note, report_fault

_ATTEMPTS = 5


def review_commit(service: Service, job: Job) -> None:
    with service.database.reading() as session:
        review = session.get(ReviewRow, int(job.row))
        if review is None or review.state == "done":
            return
        previous = _shown_ledger(session, review.pull)
    try:
        ledger, config = _review(service, review, previous)
    except Exception as error:
        if isinstance(error, Unavailable) and job.attempt < _ATTEMPTS:
            raise
        if not isinstance(error, InputError):
            report_fault(error, review=review.id)
        cause = str(error) if isinstance(error, InputError) else "Loose Ends ran into a fault of its own."
        ledger, config = _unfinished(review, cause), Config()
    with service.database.writing.begin() as session:
        review = session.get_one(ReviewRow, review.id)
        review.state, review.ledger, review.config = "done", ledger, replace(config, rules=(), vocabulary=())
        request_publishing(session, review.pull)
    note("reviewed", review=review.id, head=review.head, findings=len(ledger.findings))


def _review(service: Service, review: ReviewRow, previous: Ledger | None) -> tuple[Ledger, Config]:
    repository = review.pull.repository
    client = service.app.installation(repository.installation_id)
    pull = replace(get_pull(client, repository.repo, review.pull.number), head=review.head)
    with read_pull(client, service.clones, pull) as reading:
        return reading.review(guard=service.guard, previous=previous), reading.config


def _shown_ledger(session: Session, pull: PullRow) -> Ledger | None:
    return session.get_one(ReviewRow, pull.shown_review_id).ledger if pull.shown_review_id else None


def _unfinished(review: ReviewRow, cause: str) -> Ledger:
    gap = Gap("unfinished", f"The review could not be finished. {cause} Re-run the check to try again.")
    return Ledger(coverage=Coverage(gaps=(gap,)), head=review.head)
