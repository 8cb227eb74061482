"""Running jobs with DBOS."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from dbos import DBOS, DBOSPortableJSONSerializer

from loose_ends.github.errors import Unavailable
from loose_ends.service import jobs
from loose_ends.service.context import Service
from loose_ends.service.intake import act_on_delivery
from loose_ends.service.jobs import Job, JobKind
from loose_ends.service.publishing import publish_pull
from loose_ends.service.reviewing import review_commit
from loose_ends.service.telemetry import current_delivery, report_fault, warn

_HANDLERS: dict[JobKind, Callable[[Service, Job], None]] = {
    "delivery": act_on_delivery,
    "review": review_commit,
    "publish": publish_pull,
}

_LONGEST_WAIT = 300
_ATTEMPTS = 300  # about a day of GitHub being away
_ATTEMPTS_AFTER_A_FAULT = 5


@contextmanager
def running_jobs(service: Service) -> Iterator[None]:
    DBOS(
        config={
            "name": jobs.APPLICATION,
            "system_database_url": service.database.url.render_as_string(hide_password=False),
            # DBOS never runs work of another version, and by default takes each change of the code for one.
            "application_version": "1",
            "serializer": DBOSPortableJSONSerializer(),
            "log_level": "WARNING",
        }
    )
    _register_workflow(service)
    jobs.allow_enqueueing(service.database)
    DBOS.launch()
    DBOS.register_queue(jobs.PULLS_QUEUE, partition_concurrency=1, worker_concurrency=8, polling_interval_sec=0.1)
    DBOS.register_queue(
        jobs.REVIEWS_QUEUE, partition_worker_concurrency=4, worker_concurrency=8, polling_interval_sec=0.1
    )
    try:
        yield
    finally:
        DBOS.destroy()


def _register_workflow(service: Service) -> None:
    """A job is one step that starts from what is stored, so it can be repeated and its code can change."""

    # The step itself fails only when not even a retry can be stored, which means that the database is away.
    @DBOS.step(name="run", retries_allowed=True, max_attempts=_ATTEMPTS, max_interval_seconds=10)
    def run(fields: dict[str, Any]) -> None:
        _run(service, Job(**fields))

    @DBOS.workflow(name=jobs.WORKFLOW, max_recovery_attempts=10)
    def workflow(fields: dict[str, Any]) -> None:
        run(fields)


def _run(service: Service, job: Job) -> None:
    current_delivery.set(job.delivery)
    try:
        _HANDLERS[job.kind](service, job)
    except Unavailable as error:
        warn("GitHub is unavailable", job=job.kind, attempt=job.attempt, cause=str(error))
        _retry(service, job, attempts=_ATTEMPTS, wait=error.retry_after)
    except Exception as error:
        report_fault(error, job=job.kind, attempt=job.attempt)
        _retry(service, job, attempts=_ATTEMPTS_AFTER_A_FAULT)


def _retry(service: Service, job: Job, *, attempts: int, wait: float | None = None) -> None:
    """The wait happens in the queue, where it keeps no other job from running."""
    if job.attempt < attempts:
        delay = wait or min(2 ** (job.attempt - 1), _LONGEST_WAIT)
        with service.database.writing.begin() as session:
            jobs.enqueue(session, replace(job, attempt=job.attempt + 1), delay=delay)
