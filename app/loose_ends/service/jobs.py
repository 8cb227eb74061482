"""Asking for durable work.

A job is enqueued in the transaction that makes it necessary, so neither can be lost without the other.
"""

from dataclasses import asdict, dataclass, field
from typing import Literal

import sqlalchemy as sa
from dbos import DBOS, DBOSClient, DBOSPortableJSONSerializer, EnqueueOptions
from sqlalchemy.orm import Session

from loose_ends.service.store.database import Database
from loose_ends.service.telemetry import current_delivery

APPLICATION = "loose-ends"
WORKFLOW = "job"
PULLS_QUEUE = "pulls"  # one job at a time for each pull request, so that no two write to GitHub at once
REVIEWS_QUEUE = "reviews"  # a few at a time for each installation, so that none starves another

JobKind = Literal["delivery", "review", "publish"]

_QUEUES: dict[JobKind, str] = {"delivery": PULLS_QUEUE, "publish": PULLS_QUEUE, "review": REVIEWS_QUEUE}


@dataclass(frozen=True, slots=True)
class Job:
    """Ids only: DBOS keeps what a job is given."""

    kind: JobKind
    row: str  # the id of the delivery, the review or the pull request
    lane: str  # jobs that share a lane share its limit
    delivery: str | None = field(default_factory=current_delivery.get)  # the cause, for the logs
    attempt: int = 1


def pull_lane(repository: int | None, number: int | None) -> str:
    return f"{repository}#{number}"


def allow_enqueueing(database: Database) -> None:
    client = DBOSClient(
        system_database_engine=database.engine, serializer=DBOSPortableJSONSerializer(), application_name=APPLICATION
    )
    database.writing.configure(info={"dbos": client})


def enqueue(session: Session, job: Job, *, delay: float = 0) -> None:
    queue = _QUEUES[job.kind]
    options = EnqueueOptions(workflow_name=WORKFLOW, queue_name=queue, queue_partition_key=job.lane)
    if delay > 0:
        options["delay_seconds"] = delay
    session.info["dbos"].enqueue_in_transaction(session, options, asdict(job))
    sa.event.listen(session, "after_commit", lambda _: DBOS.wake_queue(queue))
