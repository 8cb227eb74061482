"""What keeps a process that froze, and was taken for dead, from leaving stale results when it wakes.

GitHub has no conditional write. So a job makes sure that it is still its own before and after each one, and one that
finds that it is not has the pull request repaired.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import sqlalchemy as sa
from dbos import DBOS

from loose_ends.github.api.errors import Refused
from loose_ends.github.publish.check import retire_duplicate_checks
from loose_ends.github.publish.comments import delete_duplicate_comments
from loose_ends.service.context import Service
from loose_ends.service.store.database import DATABASE_AWAY
from loose_ends.service.store.pulls import pull_in_lane, request_refresh
from loose_ends.service.store.queue import Job, enqueue
from loose_ends.service.store.tables import QueueCheckRow, ReviewRow
from loose_ends.service.telemetry import current_delivery, warn


@contextmanager
def holding_lease() -> Iterator[None]:
    _check_lease()
    try:
        yield
    finally:  # a write that failed may have taken effect too
        _check_lease()


def _check_lease() -> None:
    """DBOS takes an event only from the run that owns the job, and ends any other with DBOSWorkflowConflictIDError."""
    DBOS.set_event("lease", True)


def request_repair(service: Service, lost: Job) -> None:
    """No DBOS step can wait for the database here, since a job that was lost may take no more steps."""
    current_delivery.set(lost.delivery)
    warn("lost a job to another worker", job=lost.kind)
    while lost.pull:
        try:
            with service.database.writing.begin() as session:
                enqueue(session, Job("repair", lost.installation, pull=lost.pull))
            return
        except DATABASE_AWAY:
            time.sleep(1)


def repair_pull(service: Service, job: Job) -> None:
    """Removes what was posted twice. The publisher comes next in the lane, and takes nothing for shown."""
    with service.database.writing.begin() as session:
        row = pull_in_lane(session, job)
        if row is None or row.known is None:
            return
        heads: list[str] = []
        for table, unshown in ((QueueCheckRow, {"finished": False}), (ReviewRow, {"published_state": None})):
            heads += session.scalars(sa.update(table).filter_by(pull_id=row.id).values(unshown).returning(table.head))
        request_refresh(session, row)
    client, pull = service.client_for(row.repository), replace(row.known, repo=row.repository.repo)
    for head in dict.fromkeys(heads):
        try:
            kept = retire_duplicate_checks(client, replace(pull, head=head))
        except Refused as error:
            if error.mendable:
                raise
            continue  # the commit is gone
        with service.database.writing.begin() as session:
            for review in session.scalars(sa.select(ReviewRow).filter_by(pull_id=row.id, head=head)):
                review.check_id = kept.get(review.check_key)
    delete_duplicate_comments(client, pull)
