"""Deleting what has expired, and what an installation leaves behind."""

import shutil
from collections.abc import Sequence
from datetime import timedelta

import sqlalchemy as sa
from dbos import DBOS
from sqlalchemy.orm import aliased

from loose_ends.service.context import Service
from loose_ends.service.events import Event, Identified, RepositoriesAdded, RepositoriesRemoved, Uninstalled
from loose_ends.service.store.columns import now
from loose_ends.service.store.deliveries import acting_on
from loose_ends.service.store.listings import erase_deleted_words
from loose_ends.service.store.queue import Job, enqueue
from loose_ends.service.store.tables import (
    DeliveryRow,
    GuardReplyRow,
    LogRow,
    RepositoryRow,
    ReviewRow,
    SessionRow,
    TokenRow,
)
from loose_ends.service.telemetry import note

_DELIVERIES_KEPT = timedelta(days=8)  # GitHub can send one again for up to seven
_OLD_REVIEWS_KEPT = timedelta(days=30)
_LEDGERS_KEPT = timedelta(days=30)
_JOBS_KEPT = timedelta(days=1)
_STRAGGLERS_SECONDS = 900


def on_uninstall(service: Service, delivery: DeliveryRow, event: Uninstalled) -> None:
    again = Job("forget", event.installation.id)
    with service.database.writing.begin() as session:
        # A delivery that is late, or a review that is under way, can still write something.
        enqueue(session, again, delay=_STRAGGLERS_SECONDS, once_as=f"forget {delivery.id}")
    forget_installation(service, again)


def forget_installation(service: Service, job: Job) -> None:
    installation = job.installation
    shutil.rmtree(service.clones_folder / str(installation), ignore_errors=True)
    with service.database.writing.begin() as session:
        session.execute(sa.update(DeliveryRow).filter_by(installation_id=installation).values(payload=None))
        session.execute(sa.delete(RepositoryRow).filter_by(installation_id=installation))
        erase_deleted_words(session)
    note("installation deleted", installation=installation)


def on_repositories_removed(service: Service, delivery: DeliveryRow, event: RepositoriesRemoved) -> None:
    """Code, logs and tokens go at once. The ledger cannot be made again, so it waits."""
    shutil.rmtree(service.clones_folder / str(event.installation.id), ignore_errors=True)
    with acting_on(service.database, delivery) as session:
        for row in session.scalars(_named(event, event.repositories_removed)).all():
            row.removed_at = now()
            for table in (LogRow, GuardReplyRow, TokenRow):
                session.execute(sa.delete(table).filter_by(repository_id=row.id))


def on_repositories_added(service: Service, delivery: DeliveryRow, event: RepositoriesAdded) -> None:
    with acting_on(service.database, delivery) as session:
        for row in session.scalars(_named(event, event.repositories_added)):
            row.removed_at = None


def _named(event: Event, repositories: Sequence[Identified]) -> sa.Select[RepositoryRow]:
    named = RepositoryRow.github_id.in_([repository.id for repository in repositories])
    return sa.select(RepositoryRow).filter_by(installation_id=event.installation.id).where(named)


def _delete_removed_repositories(service: Service) -> None:
    """GitHub has the last word, since the event that added one again may have been lost or overtaken."""
    expired = RepositoryRow.removed_at < now() - _LEDGERS_KEPT
    with service.database.reading() as session:
        rows = session.scalars(sa.select(RepositoryRow).where(expired)).all()
    for row in rows:
        installation = service.app.client.find(f"{row.repo.api}/installation", Identified)
        is_back = installation is not None and installation.id == row.installation_id
        statement = sa.update(RepositoryRow).values(removed_at=None) if is_back else sa.delete(RepositoryRow)
        with service.database.writing.begin() as session:
            session.execute(statement.filter_by(id=row.id).where(expired))
            erase_deleted_words(session)


def delete_expired(service: Service, _job: Job) -> None:
    logs_expire = now() - timedelta(days=service.settings.log_days)
    later = aliased(ReviewRow)
    replaced = sa.exists().where(
        later.pull_id == ReviewRow.pull_id, later.id > ReviewRow.id, later.was_current, later.state == "done"
    )
    for statement in (
        sa.delete(LogRow).where(LogRow.stored_at < logs_expire),
        sa.delete(GuardReplyRow).where(GuardReplyRow.stored_at < logs_expire),
        sa.delete(SessionRow).where(SessionRow.expires_at < now()),
        sa.delete(DeliveryRow).where(DeliveryRow.received_at < now() - _DELIVERIES_KEPT),
        sa.delete(ReviewRow).where(ReviewRow.started_at < now() - _OLD_REVIEWS_KEPT, replaced),
    ):
        with service.database.writing.begin() as session:
            session.execute(statement)
    before = (now() - _JOBS_KEPT).isoformat()
    while finished := DBOS.list_workflows(completed_before=before, limit=500, load_input=False, load_output=False):
        DBOS.delete_workflows([workflow.workflow_id for workflow in finished])
    _delete_removed_repositories(service)


def delete_orphaned_clones(service: Service) -> None:
    """Each machine has a cache of its own, and only one of them ran the job for an uninstall."""
    folders = list(service.clones_folder.glob("*"))
    with service.database.reading() as session:
        installed = {str(each) for each in session.scalars(sa.select(RepositoryRow.installation_id).distinct())}
    for folder in folders:
        if folder.name not in installed:
            shutil.rmtree(folder, ignore_errors=True)
