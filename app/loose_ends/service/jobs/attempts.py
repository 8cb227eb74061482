"""One attempt at a job, and what follows when it fails.

While the database is away nothing else can run, so DBOS retries the step. After any other failure the job is enqueued
again with a delay: a step that waited would keep its place and its lane, for up to a day.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from loose_ends.github.api.errors import GitHubError, Refused, Unavailable
from loose_ends.service.context import Service
from loose_ends.service.jobs.auditing import take_turn, update_entries
from loose_ends.service.jobs.catching_up import fetch_missed_deliveries, rescan_open_pulls
from loose_ends.service.jobs.fixing import fix_findings
from loose_ends.service.jobs.intake import act_on_delivery, hand_out_burst
from loose_ends.service.jobs.lease import repair_pull
from loose_ends.service.jobs.merges import settle_debts
from loose_ends.service.jobs.publishing import publish_pull
from loose_ends.service.jobs.retention import delete_expired, forget_installation
from loose_ends.service.jobs.reviewing import review_commit
from loose_ends.service.jobs.schedule import RECURRING, end_overdue_reviews
from loose_ends.service.metrics import JOB_SECONDS, JOBS
from loose_ends.service.store import queue
from loose_ends.service.store.database import DATABASE_AWAY
from loose_ends.service.store.deliveries import AlreadyActedOn
from loose_ends.service.store.queue import Job, JobKind
from loose_ends.service.telemetry import current_delivery, report_fault, warn

_HANDLERS: dict[JobKind, Callable[[Service, Job], None]] = {
    "delivery": act_on_delivery,
    "burst": hand_out_burst,
    "rules": review_commit,
    "guard": review_commit,
    "fix": fix_findings,
    "publish": publish_pull,
    "repair": repair_pull,
    "merge": settle_debts,
    "audit": take_turn,
    "audit-entries": update_entries,
    "forget": forget_installation,
    "catch-up": fetch_missed_deliveries,
    "rescan": rescan_open_pulls,
    "deadlines": end_overdue_reviews,
    "tidy": delete_expired,
}

_LONGEST_WAIT = 300
_ATTEMPTS_IN_AN_OUTAGE = 300  # about a day
_ATTEMPTS_AFTER_AN_ERROR = 5

# GitHub may ban an App that keeps asking, so an installation's other jobs wait out its rate limit too.
_limited_until: dict[int | None, float] = {}


def attempt(service: Service, job: Job) -> None:
    current_delivery.set(job.delivery)
    if (wait := _limited_until.get(job.installation, 0) - time.monotonic()) > 0:
        _postpone(service, job, wait)
        return
    try:
        with JOB_SECONDS.labels(job.kind).time(), suppress(AlreadyActedOn):
            _HANDLERS[job.kind](service, job)
        JOBS.labels(job.kind, "done").inc()
    except DATABASE_AWAY:
        warn("the database is away", job=job.kind)
        raise
    except Unavailable as error:
        warn("GitHub is unavailable", job=job.kind, attempt=job.attempt, cause=str(error))
        if error.retry_after and job.installation:
            _limited_until[job.installation] = time.monotonic() + error.retry_after
        _retry(service, job, attempts=_ATTEMPTS_IN_AN_OUTAGE, wait=error.retry_after)
    except GitHubError as error:
        warn("GitHub refused", job=job.kind, attempt=job.attempt, cause=str(error))
        mendable = isinstance(error, Refused) and error.mendable
        _retry(service, job, attempts=_ATTEMPTS_IN_AN_OUTAGE if mendable else _ATTEMPTS_AFTER_AN_ERROR)
    except Exception as error:
        report_fault(error, job=job.kind, attempt=job.attempt)
        _retry(service, job, attempts=_ATTEMPTS_AFTER_AN_ERROR)


def _retry(service: Service, job: Job, *, attempts: int, wait: float | None = None) -> None:
    again = job.attempt < attempts and job.kind not in RECURRING  # whose next turn is their retry
    JOBS.labels(job.kind, "retried" if again else "abandoned").inc()
    if again:
        _postpone(service, replace(job, attempt=job.attempt + 1), wait or min(2 ** (job.attempt - 1), _LONGEST_WAIT))
    elif job.kind not in RECURRING:
        warn("gave up", job=job.kind, attempt=job.attempt)


def _postpone(service: Service, job: Job, seconds: float) -> None:
    """The wait happens in the queue, where it keeps no other job from running."""
    with service.database.writing.begin() as session:
        queue.enqueue(session, job, delay=seconds)
