"""Telling the other workers that this one is alive, and taking over the jobs of one that is not."""

import fcntl
import os
from collections import Counter
from datetime import datetime
from uuid import uuid4

import sqlalchemy as sa
from dbos import DBOS

from loose_ends.service.store.columns import now
from loose_ends.service.store.database import Database
from loose_ends.service.store.tables import WorkerRow
from loose_ends.service.telemetry import warn

_MISSED_BEATS = 15


def choose_worker_id(database: Database) -> str:
    """The first process on an SQLite file is always the same worker, so a restart resumes its jobs at once."""
    if database.file:
        lock = os.open(f"{database.file}-worker", os.O_CREAT | os.O_RDWR, 0o600)  # held until the process ends
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            os.close(lock)
        else:
            return "first"
    return uuid4().hex


class Heartbeat:
    """A peer's silence is counted in this worker's own beats.

    So clocks need not agree, and while the database is away nobody is taken for dead.
    """

    def __init__(self, database: Database, worker_id: str) -> None:
        self._database = database
        self._id = worker_id
        self._unchanged: Counter[tuple[str, datetime]] = Counter()

    def beat(self) -> None:
        with self._database.writing.begin() as session:
            session.merge(WorkerRow(id=self._id, seen_at=now()))
            peers = session.execute(sa.select(WorkerRow.id, WorkerRow.seen_at).where(WorkerRow.id != self._id)).all()
        self._unchanged = Counter({(peer, seen_at): self._unchanged[peer, seen_at] + 1 for peer, seen_at in peers})
        for (peer, seen_at), beats in self._unchanged.items():
            if beats > _MISSED_BEATS:
                self._take_over(peer, seen_at)

    def _take_over(self, peer: str, seen_at: datetime) -> None:
        # The row stays until a round finds nothing left, since DBOS only logs a job that it fails to recover.
        if recovered := DBOS.recover_workflows([peer]):
            warn("took over a dead worker's jobs", worker=peer, jobs=len(recovered))
        else:
            with self._database.writing.begin() as session:
                session.execute(sa.delete(WorkerRow).filter_by(id=peer, seen_at=seen_at))
