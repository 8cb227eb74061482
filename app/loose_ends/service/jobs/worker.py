"""Having DBOS run the jobs."""

import gc
import sys
from typing import Any

from dbos import DBOS, DBOSPortableJSONSerializer

from loose_ends.service.context import Service
from loose_ends.service.jobs.attempts import attempt
from loose_ends.service.jobs.heartbeat import Heartbeat, choose_worker_id
from loose_ends.service.jobs.schedule import every, start_upkeep
from loose_ends.service.store import queue
from loose_ends.service.store.queue import Job

_JOBS_AT_ONCE = 8  # of each queue, in each process
_REVIEWS_OF_AN_INSTALLATION = 4
_POLL_SECONDS = 0.1


def start_jobs(service: Service) -> None:
    """They run until the process ends. It may end at any moment: there is nothing to shut down."""
    # After each SQL statement or read of a socket, a thread waits this long for every review that is computing.
    sys.setswitchinterval(0.0002)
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
    queue.allow_enqueueing(service.database, DBOS.wake_queue)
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
    running: list[Job] = []

    # The step itself fails only when not even a retry can be stored, which means that the database is away.
    @DBOS.step(name="run", retries_allowed=True, max_attempts=10_000, max_interval_seconds=10)
    def run(fields: dict[str, Any]) -> None:
        running.append(job := Job(**fields))
        try:
            attempt(service, job)
        finally:
            running.remove(job)
        if job.kind == "publish" and not running:
            gc.collect(1)  # what the review left, now that nobody waits; otherwise the next one pauses for it

    @DBOS.workflow(name=queue.WORKFLOW, max_recovery_attempts=20)
    def workflow(fields: dict[str, Any]) -> None:
        run(fields)
