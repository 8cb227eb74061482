"""What each process does over and over, in threads that end with it."""

import threading
import time
from collections.abc import Callable
from functools import partial

from loose_ends.inputs.redaction import Redactor
from loose_ends.service.context import Service
from loose_ends.service.jobs.deadlines import end_overdue_reviews
from loose_ends.service.jobs.retention import delete_orphaned_clones
from loose_ends.service.store.database import DATABASE_AWAY
from loose_ends.service.store.queue import Job, JobKind, enqueue
from loose_ends.service.telemetry import report_fault, warn

_HOUR = 3600
_CATCH_UP_SECONDS = 300
_UNTIL_LISTENING_SECONDS = 2


def start_upkeep(service: Service) -> None:
    # The secret scanner takes seconds to start, which the first review should not have to wait for.
    threading.Thread(target=Redactor(thorough=True).redact, args=("start",), daemon=True).start()
    every(2, partial(end_overdue_reviews, service))
    every(_HOUR, partial(delete_orphaned_clones, service))
    every(_HOUR, partial(_request, service, "tidy"))


def start_catching_up(service: Service) -> None:
    """Only for a process with a web server, since what GitHub sends again has to arrive."""
    every(_CATCH_UP_SECONDS, partial(_request, service, "catch-up", _UNTIL_LISTENING_SECONDS))
    _request(service, "rescan", _UNTIL_LISTENING_SECONDS)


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


def _request(service: Service, kind: JobKind, delay: float = 0) -> None:
    with service.database.writing.begin() as session:
        enqueue(session, Job(kind), delay=delay)
