"""Having DBOS run the jobs."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import Context
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from dbos import DBOS, DBOSPortableJSONSerializer, error

from loose_ends.inputs.code.syntax.parser import keep_spares
from loose_ends.service.context import Service
from loose_ends.service.jobs.attempts import attempt
from loose_ends.service.jobs.heartbeat import Heartbeat, choose_worker_id
from loose_ends.service.jobs.lease import holding_lease, request_repair
from loose_ends.service.jobs.schedule import every, recurring_workflow, start_upkeep
from loose_ends.service.store import queue
from loose_ends.service.store.database import IDLE_TRANSACTION_SECONDS
from loose_ends.service.store.queue import Job

_JOBS_AT_ONCE = 8  # of each queue, in each process
_FIXES_AT_ONCE = 2
_REVIEWS_BEGUN = 128  # those that wait for git, or for one of the eight places, included
_REVIEWS_OF_AN_INSTALLATION = 4
_AUDITS_AT_ONCE = 2
_REVIEWING = (queue.RULES, queue.GUARD)
_POLL_SECONDS = 0.1
_CONNECTIONS = 4  # to Postgres. DBOS keeps one to listen on, and one for the lock of its timers.


def start_jobs(service: Service, *, serving: bool) -> None:
    """They run until the process ends. It may end at any moment: there is nothing to shut down."""
    keep_spares()
    worker_id = choose_worker_id(service.database)
    DBOS(
        config={
            "name": queue.APPLICATION,
            "system_database_url": service.database.url.render_as_string(hide_password=False),
            "sys_db_pool_size": 10 if service.database.file else _CONNECTIONS,
            "sys_db_idle_transaction_timeout_sec": IDLE_TRANSACTION_SECONDS,
            "executor_id": worker_id,
            # DBOS never runs work of another version, and by default takes each change of the code for one.
            "application_version": "1",
            "serializer": DBOSPortableJSONSerializer(),
            "log_level": "WARNING",
        }
    )
    service.app.around_write = holding_lease
    take_turn = recurring_workflow(_register_workflow(service))
    if not serving:
        DBOS.listen_queues([queue.PULLS, queue.AUDITS, queue.FIXES, *_REVIEWING])
    queue.allow_enqueueing(service.database, DBOS.wake_queue)
    heartbeat = Heartbeat(service.database, worker_id)
    heartbeat.beat()  # before it takes a job, so that the others know whom to miss
    DBOS.launch()
    every(1, heartbeat.beat)
    _register_queues()
    start_upkeep(service, take_turn)


def _register_queues() -> None:
    register = partial(DBOS.register_queue, polling_interval_sec=_POLL_SECONDS)
    register(queue.PULLS, worker_concurrency=_JOBS_AT_ONCE, partition_concurrency=1)
    register(queue.FIXES, worker_concurrency=_FIXES_AT_ONCE, partition_concurrency=1, polling_interval_sec=1)
    for name in _REVIEWING:
        register(name, worker_concurrency=_REVIEWS_BEGUN, partition_worker_concurrency=_REVIEWS_OF_AN_INSTALLATION)
    register(queue.AUDITS, worker_concurrency=_AUDITS_AT_ONCE, partition_concurrency=1, polling_interval_sec=1)
    DBOS.register_queue(queue.SERVERS, partition_concurrency=1)


def _register_workflow(service: Service) -> Callable[[Job], None]:
    """A job is a single step, so its code can change between a crash and the recovery."""
    places = {name: threading.Semaphore(_JOBS_AT_ONCE) for name in _REVIEWING}

    # The step itself fails only while the database is away.
    @DBOS.step(name="run", retries_allowed=True, max_attempts=10_000, max_interval_seconds=10)
    def run(fields: dict[str, Any]) -> None:
        job = Job(**fields)
        if place := places.get(queue.queue_of(job.kind)):
            with place:
                attempt(replace(service, around_fetch=partial(_given_up, place)), job)
        else:
            attempt(service, job)

    @DBOS.workflow(name=queue.WORKFLOW, max_recovery_attempts=20)
    def workflow(fields: dict[str, Any]) -> None:
        try:
            run(fields)
        except error.DBOSWorkflowConflictIDError:  # from a check of the lease, or from recording that the step is done
            Context().run(request_repair, service, Job(**fields))  # outside the workflow, which may do nothing more
            raise

    return lambda job: run(asdict(job))


@contextmanager
def _given_up(place: threading.Semaphore) -> Iterator[None]:
    """A review that waits for a git server leaves its place to another."""
    place.release()
    try:
        yield
    finally:
        place.acquire()
