"""The jobs that review one commit: the rules at once, and the guard when the pushes have stopped.

They store a ledger and write nothing to GitHub.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from sqlalchemy.orm import Session

from loose_ends.core.errors import InputError
from loose_ends.core.ledger import Ledger
from loose_ends.core.settings import Config
from loose_ends.github.api.errors import Refused, Unavailable
from loose_ends.github.api.replies import Pull, get_pull
from loose_ends.github.read.forks import WAITING, is_from_stranger
from loose_ends.github.read.pull import Reading, read_pull
from loose_ends.inputs.redaction import Redactor
from loose_ends.inputs.redaction.review import texts_of_change
from loose_ends.service.context import Service
from loose_ends.service.store.columns import now
from loose_ends.service.store.database import DATABASE_AWAY
from loose_ends.service.store.lessons import with_lessons
from loose_ends.service.store.logs import KeptLogs, add, additions, logs_of, tag_key
from loose_ends.service.store.pulls import lock_pull
from loose_ends.service.store.queue import Job, enqueue
from loose_ends.service.store.reviews import cut_short, previous_ledger, record_result, review_job
from loose_ends.service.store.tables import ReviewRow, ReviewState
from loose_ends.service.telemetry import note, report_fault, warn

# After this many the check says that it is incomplete. The job goes on trying, and a result then replaces that.
_SILENT_ATTEMPTS = 5
_CAUSE_CHARACTERS = 500
_SUPERSEDED = "The pull request moved on before the guard model read this commit."


def review_commit(service: Service, job: Job) -> None:
    with service.database.reading() as session:
        review = _still_wanted(session, job)
    if review is None:
        return
    try:
        _review(service, job, review)
    except DATABASE_AWAY:
        raise
    except Unavailable as error:
        if job.attempt >= _SILENT_ATTEMPTS and review.state != "failed":
            _fail(service, job, str(error))
        raise
    except Refused as error:
        if not error.mendable or review.state != "failed":
            _fail(service, job, str(error))
        if error.mendable:
            raise
    except InputError as error:
        _fail(service, job, str(error))
    except Exception as error:
        report_fault(error, job=job.kind)
        _fail(service, job, "Loose Ends ran into a fault of its own.")


def _review(service: Service, job: Job, review: ReviewRow) -> None:
    repository = review.pull.repository
    pull = get_pull(service.client_for(repository), repository.repo, review.pull.number)
    is_current = (pull.head, pull.base_ref) == (review.head, review.base_ref)
    if job.kind == "guard" and not is_current:
        _end_early(service, job, "superseded", _SUPERSEDED)
        return
    state, ledger, config = _find(service, job, review, replace(pull, head=review.head))
    with _changing(service, job) as (session, row):
        if row:
            row.was_current |= is_current
            record_result(session, row, state, ledger, config)
            if state == "ruled":
                waited = (now() - row.started_at).total_seconds()
                enqueue(session, review_job("guard", row), delay=service.settings.guard_delay_seconds - waited)
    note("reviewed", repository=pull.repo.full_name, pull=pull.number, head=review.head, state=state)


def _find(service: Service, job: Job, review: ReviewRow, pull: Pull) -> tuple[ReviewState, Ledger, Config]:
    repository = review.pull.repository
    with service.database.reading() as session:
        previous, kept = previous_ledger(session, review.pull) or Ledger(), logs_of(session, review.pull, pull)
    if review.afresh:
        previous = replace(previous, guard_memory={})
    client, clones = service.client_for(repository), service.clones_for(repository)
    with read_pull(client, clones, pull, logs=tuple(kept.values()), agent=previous.coverage.agent) as opened:
        key = tag_key(service.credentials, repository)
        reading = replace(opened, tag_key=key)
        _keep_logs(service, review, reading, kept, key)
        with service.database.reading() as session:
            reading = replace(reading, config=with_lessons(session, review, reading.config))
        guard = service.guard_for(repository, cached=not review.afresh)
        if guard and reading.wants_guard and not review.approved and is_from_stranger(client, pull):
            return "done", reading.review_lacking_guard(WAITING, previous), reading.config
        if guard and reading.wants_guard and job.kind == "rules":
            return "ruled", reading.review_ahead_of_guard(previous), reading.config
        return "done", reading.review(guard=guard, previous=previous), reading.config


def _keep_logs(service: Service, review: ReviewRow, reading: Reading, kept: KeptLogs, key: bytes) -> None:
    change, vocabulary = reading.change, reading.config.vocabulary
    owner = {"repository_id": review.pull.repository_id, "pull_id": review.pull_id}
    added = additions(change.logs, kept, key=key, vocabulary=vocabulary, beside=texts_of_change(change), **owner)
    if added.rows or added.corrections:
        with service.database.writing.begin() as session:
            add(session, added)


def _fail(service: Service, job: Job, cause: str) -> None:
    cause = Redactor().redact(cause)[:_CAUSE_CHARACTERS]
    warn("review failed", review=job.row, cause=cause)
    _end_early(service, job, "failed", f"The review could not be finished. {cause}")


def _end_early(service: Service, job: Job, state: ReviewState, why: str) -> None:
    with _changing(service, job) as (session, review):
        if review:
            cut_short(session, review, state, why)


@contextmanager
def _changing(service: Service, job: Job) -> Iterator[tuple[Session, ReviewRow | None]]:
    with service.database.writing.begin() as session:
        if review := session.get(ReviewRow, int(job.row)):
            lock_pull(session, review.pull_id)
        yield session, _still_wanted(session, job)


def _still_wanted(session: Session, job: Job) -> ReviewRow | None:
    """None where the review has been started again, has got past this job, or has been deleted."""
    review = session.get(ReviewRow, int(job.row), populate_existing=True)
    waiting_for_job = "started" if job.kind == "rules" else "ruled"
    wanted = review and review.revision == job.revision and review.state in (waiting_for_job, "failed")
    return review if wanted else None
