"""Deleting what has expired, and what an installation leaves behind."""

import shutil
from datetime import timedelta

import sqlalchemy as sa
from dbos import DBOS
from sqlalchemy.orm import aliased

from loose_ends.service.context import Service
from loose_ends.service.events import RepositoriesRemoved, Uninstalled
from loose_ends.service.store.columns import now
from loose_ends.service.store.deliveries import acting_on
from loose_ends.service.store.queue import Job, enqueue
from loose_ends.service.store.tables import DeliveryRow, GuardReplyRow, LogRow, RepositoryRow, ReviewRow
from loose_ends.service.telemetry import note

_DELIVERIES_KEPT = timedelta(days=8)  # GitHub can send one again for up to seven
_OLD_REVIEWS_KEPT = timedelta(days=30)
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
    note("installation deleted", installation=installation)


def on_repositories_removed(service: Service, delivery: DeliveryRow, event: RepositoriesRemoved) -> None:
    shutil.rmtree(service.clones_folder / str(event.installation.id), ignore_errors=True)
    removed = RepositoryRow.github_id.in_([repository.id for repository in event.repositories_removed])
    with acting_on(service.database, delivery) as session:
        session.execute(sa.delete(RepositoryRow).filter_by(installation_id=event.installation.id).where(removed))


def delete_expired(service: Service, _job: Job) -> None:
    logs_expire = now() - timedelta(days=service.settings.log_days)
    later = aliased(ReviewRow)
    replaced = sa.exists().where(
        later.pull_id == ReviewRow.pull_id, later.id > ReviewRow.id, later.was_current, later.state == "done"
    )
    for statement in (
        sa.delete(LogRow).where(LogRow.stored_at < logs_expire),
        sa.delete(GuardReplyRow).where(GuardReplyRow.stored_at < logs_expire),
        sa.delete(DeliveryRow).where(DeliveryRow.received_at < now() - _DELIVERIES_KEPT),
        sa.delete(ReviewRow).where(ReviewRow.started_at < now() - _OLD_REVIEWS_KEPT, replaced),
    ):
        with service.database.writing.begin() as session:
            session.execute(statement)
    before = (now() - _JOBS_KEPT).isoformat()
    while finished := DBOS.list_workflows(completed_before=before, limit=500, load_input=False, load_output=False):
        DBOS.delete_workflows([workflow.workflow_id for workflow in finished])


def delete_orphaned_clones(service: Service) -> None:
    """Each machine has a cache of its own, and only one of them ran the job for an uninstall."""
    folders = list(service.clones_folder.glob("*"))
    with service.database.reading() as session:
        installed = {str(each) for each in session.scalars(sa.select(RepositoryRow.installation_id).distinct())}
    for folder in folders:
        if folder.name not in installed:
            shutil.rmtree(folder, ignore_errors=True)
