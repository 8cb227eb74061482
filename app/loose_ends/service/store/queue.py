"""Asking for durable work.

A job is enqueued in the transaction that makes it necessary, so neither can be lost without the other.
"""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from typing import Literal

import sqlalchemy as sa
from dbos import DBOSClient, DBOSPortableJSONSerializer, EnqueueOptions
from sqlalchemy.orm import Session

from loose_ends.service.store.database import Database
from loose_ends.service.telemetry import current_delivery

APPLICATION = "loose-ends"
WORKFLOW = "job"

PULLS = "pulls"  # a lane for each pull request, one job at a time, so that no two write to it at once
RULES = "rules"  # a lane for each installation, so that a busy one cannot starve the others
GUARD = "guard"  # likewise, and apart, so that rules never wait for a model
FIXES = "fixes"  # a lane for each pull request, and apart, so that no review waits for a fix
AUDITS = "audits"  # a lane for each installation, and few at once, so that reviews keep the machine
SERVERS = "servers"  # no `worker` takes these, since what GitHub is asked to send again has to arrive

# Jobs outlast an upgrade, so a kind, a queue or a field of `Job` may be added but not renamed.
JobKind = Literal[
    "delivery",
    "burst",
    "publish",
    "repair",
    "rules",
    "guard",
    "fix",
    "merge",
    "audit",
    "audit-entries",
    "forget",
    "catch-up",
    "rescan",
    "deadlines",
    "tidy",
]

_QUEUES: dict[JobKind, str] = {
    "rules": RULES,
    "guard": GUARD,
    "merge": GUARD,
    "audit": AUDITS,
    "fix": FIXES,
    "catch-up": SERVERS,
}


@dataclass(frozen=True, slots=True)
class Job:
    """Ids only: DBOS keeps what a job is given."""

    kind: JobKind
    installation: int | None = None
    row: str = ""  # the id of the delivery, the review or the pull request
    pull: str | None = None  # see `pull_lane`
    revision: int = 0  # of a review
    delivery: str | None = field(default_factory=current_delivery.get)  # the cause, for the logs
    attempt: int = 1
    rows: Sequence[str] = ()  # the ids of a burst's deliveries, or of the findings to fix
    command: str | None = None  # the key of the one that asked for them


def queue_of(kind: JobKind) -> str:
    return _QUEUES.get(kind, PULLS)


def pull_lane(repository: int | None, number: int | None) -> str:
    return f"{repository}#{number}"


def allow_enqueueing(database: Database, wake: Callable[[str], None]) -> None:
    """`wake` is given a queue's name once a job is in it."""
    client = DBOSClient(
        system_database_engine=database.engine, serializer=DBOSPortableJSONSerializer(), application_name=APPLICATION
    )
    database.writing.configure(info={"dbos": client, "wake": wake})


def enqueue(session: Session, job: Job, *, delay: float = 0, once_as: str | None = None) -> None:
    """Of the jobs that are given the same `once_as`, only the first runs."""
    queue = queue_of(job.kind)
    lane = job.pull or str(job.installation or job.kind)
    options = EnqueueOptions(workflow_name=WORKFLOW, queue_name=queue, queue_partition_key=lane)
    if delay > 0:
        options["delay_seconds"] = delay
    if once_as:
        options["workflow_id"] = once_as
    session.info["dbos"].enqueue_in_transaction(session, options, asdict(job))
    sa.event.listen(session, "after_commit", lambda _: session.info["wake"](queue))
