"""Running jobs with DBOS, and trying again those that fail."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from dbos import DBOS, DBOSPortableJSONSerializer

from loose_ends.github.errors import GitHubError, Unavailable
from loose_ends.service.context import Service
from loose_ends.service.jobs.catching_up import fetch_missed_deliveries, rescan_open_pulls
from loose_ends.service.jobs.heartbeat import Heartbeat, choose_worker_id
from loose_ends.service.jobs.intake import act_on_delivery
from loose_ends.service.jobs.merges import settle_debts
from loose_ends.service.jobs.publishing import publish_pull
from loose_ends.service.jobs.retention import delete_expired, forget_installation
from loose_ends.service.jobs.reviewing import review_commit
from loose_ends.service.jobs.schedule import every, start_upkeep
from loose_ends.service.metrics import JOB_SECONDS, JOBS
from loose_ends.service.store import queue
from loose_ends.service.store.database import DATABASE_AWAY
from loose_ends.service.store.queue import Job, JobKind
from loose_ends.service.telemetry import current_delivery, report_fault, warn

_HANDLERS: dict[JobKind, Callable[[Service, Job], None]] = {
    "delivery": act_on_delivery,
    "rules": review_commit,
    "guard": review_commit,
    "publish": publish_pull,
    "merge": settle_debts,
    "forget": forget_installation,
    "catch-up": fetch_missed_deliveries,
    "rescan": rescan_open_pulls,
    "tidy": delete_expired,
}

_JOBS_AT_ONCE = 8  # of each queue, in each process
_REVIEWS_OF_AN_INSTALLATION = 4
_POLL_SECONDS = 0.1

_LONGEST_WAIT = 300
_ATTEMPTS_IN_AN_OUTAGE = 300  # about a day
_ATTEMPTS_AFTER_AN_ERROR = 5
_RECURRING: tuple[JobKind, ...] = ("catch-up", "tidy")  # their next turn is their retry


def start_jobs(service: Service) -> None:
    """They run until the process ends. It may end at any moment: there is nothing to shut down."""
    worker_id = choose_worker_id(service.database)
    DBOS(
        config={
            "name": queue.APPLICATION,
            "system_database_url": service.database.url.render_as_string(hide_password=False),
            "sys_db_pool_size": 10,
            "executor_id": worker_id,
            # DBOS never runs work of another version, and by default takes each change of the code for one.
            "application_version": "1",
            "serializer": DBOSPortableJSONSerializer(),
            "log_level": "WARNING",
        }
    )
    _register_workflow(service)
    queue.allow_enqueueing(service.database)
    heartbeat = Heartbeat(service.database, worker_id)
    heartbeat.beat()  # before it takes a job, so that the others know whom to miss
    DBOS.launch()
    every(1, heartbeat.beat)
    _register_queues()
    start_upkeep(service)


def _register_queues() -> None:
    shared: dict[str, Any] = {"worker_concurrency": _JOBS_AT_ONCE, "polling_interval_sec": _POLL_SECONDS}
    DBOS.register_queue(queue.PULLS, partition_concurrency=1, **shared)
    for name in (queue.RULES, queue.GUARD):
        DBOS.register_queue(name, partition_worker_concurrency=_REVIEWS_OF_AN_INSTALLATION, **shared)


def _register_workflow(service: Service) -> None:
    """A job is a single step, so its code can change between a crash and the recovery."""

    # The step itself fails only when not even a retry can be stored, which means that the database is away.
    @DBOS.step(name="run", retries_allowed=True, max_attempts=10_000, max_interval_seconds=10)
    def run(fields: dict[str, Any]) -> None:
        _run(service, Job(**fields))

    @DBOS.workflow(name=queue.WORKFLOW, max_recovery_attempts=20)
    def workflow(fields: dict[str, Any]) -> None:
        run(fields)


def _run(service: Service, job: Job) -> None:
    current_delivery.set(job.delivery)
    try:
        with JOB_SECONDS.labels(job.kind).time():
            _HANDLERS[job.kind](service, job)
        JOBS.labels(job.kind, "done").inc()
    except DATABASE_AWAY:
        warn("the database is away", job=job.kind)
        _retry(service, job, attempts=_ATTEMPTS_IN_AN_OUTAGE)
    except Unavailable as error:
        warn("GitHub is unavailable", job=job.kind, attempt=job.attempt, cause=str(error))
        _retry(service, job, attempts=_ATTEMPTS_IN_AN_OUTAGE, wait=error.retry_after)
    except GitHubError as error:
        warn("GitHub refused", job=job.kind, attempt=job.attempt, cause=str(error))
        _retry(service, job, attempts=_ATTEMPTS_AFTER_AN_ERROR)
    except Exception as error:
        report_fault(error, job=job.kind, attempt=job.attempt)
        _retry(service, job, attempts=_ATTEMPTS_AFTER_AN_ERROR)


def _retry(service: Service, job: Job, *, attempts: int, wait: float | None = None) -> None:
    """The wait happens in the queue, where it keeps no other job from running."""
    again = job.attempt < attempts and job.kind not in _RECURRING
    JOBS.labels(job.kind, "retried" if again else "abandoned").inc()
    if again:
        delay = wait or min(2 ** (job.attempt - 1), _LONGEST_WAIT)
        with service.database.writing.begin() as session:
            queue.enqueue(session, replace(job, attempt=job.attempt + 1), delay=delay)
