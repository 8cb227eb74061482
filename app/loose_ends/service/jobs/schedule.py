"""What is done over and over: by DBOS's schedules for the whole service, and by a thread for one process."""

import threading
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from typing import Any

import sqlalchemy as sa
from dbos import DBOS

from loose_ends.inputs.redaction import Redactor
from loose_ends.service.context import Service
from loose_ends.service.jobs.retention import delete_orphaned_clones
from loose_ends.service.store import queue
from loose_ends.service.store.columns import now
from loose_ends.service.store.database import DATABASE_AWAY
from loose_ends.service.store.pulls import lock_pull
from loose_ends.service.store.queue import Job, JobKind, enqueue
from loose_ends.service.store.reviews import cut_short
from loose_ends.service.store.tables import UNFINISHED, ReviewRow
from loose_ends.service.telemetry import report_fault, warn

RECURRING: dict[JobKind, str] = {"deadlines": "*/10 * * * * *", "catch-up": "*/5 * * * *", "tidy": "0 * * * *"}

_HOUR = 3600
_UNTIL_LISTENING_SECONDS = 2
_TURN_LAPSES = timedelta(minutes=5)


def recurring_workflow(run: Callable[[Job], None]) -> Callable[[datetime, Any], None]:
    @DBOS.step(name="lapsed")
    def has_lapsed(due: str) -> bool:
        return now() - datetime.fromisoformat(due) > _TURN_LAPSES

    @DBOS.workflow(name="recurring")
    def take_turn(due: datetime, kind: Any) -> None:
        if not has_lapsed(str(due)):  # turns pile up while only workers run, and one makes up for them all
            run(Job(kind))

    return take_turn


def start_upkeep(service: Service, take_turn: Callable[[datetime, Any], None]) -> None:
    # The secret scanner takes seconds to start, which the first review should not have to wait for.
    threading.Thread(target=Redactor(thorough=True).redact, args=("start",), daemon=True).start()
    DBOS.apply_schedules(
        [
            {
                "schedule_name": kind,
                "workflow_fn": take_turn,
                "schedule": cron,
                "context": kind,
                "queue_name": queue.queue_of(kind),
                "queue_partition_key": kind,
            }
            for kind, cron in RECURRING.items()
        ]
    )
    every(_HOUR, partial(delete_orphaned_clones, service))
    _request(service, "tidy")


def start_catching_up(service: Service) -> None:
    for kind in ("catch-up", "rescan"):
        _request(service, kind, _UNTIL_LISTENING_SECONDS)


def every(seconds: float, task: Callable[[], None]) -> None:
    def repeat() -> None:
        while True:
            try:
                task()
            except DATABASE_AWAY:
                warn("the database is away")
            except Exception as error:
                report_fault(error)
            time.sleep(seconds)

    threading.Thread(target=repeat, daemon=True).start()


def end_overdue_reviews(service: Service, _job: Job) -> None:
    """Whatever became of their jobs. A result that still comes replaces this ending."""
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


def _request(service: Service, kind: JobKind, delay: float = 0) -> None:
    with service.database.writing.begin() as session:
        enqueue(session, Job(kind), delay=delay)
