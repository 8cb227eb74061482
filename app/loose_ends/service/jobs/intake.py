"""The jobs that act on stored deliveries."""

from collections.abc import Callable
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from loose_ends.github.api.replies import pull_of
from loose_ends.github.commands.authority import has_role
from loose_ends.github.read.logs.artifacts import log_artifacts
from loose_ends.github.read.logs.copilot import is_copilots
from loose_ends.service import events
from loose_ends.service.context import Service
from loose_ends.service.jobs.commands import on_button, on_comment
from loose_ends.service.jobs.retention import on_repositories_added, on_repositories_removed, on_uninstall
from loose_ends.service.store.deliveries import acting_on, delivery_job
from loose_ends.service.store.inserting import insert_if_new
from loose_ends.service.store.pulls import (
    find_repository,
    lock_pull,
    open_pulls_of,
    record_pull,
    record_repository,
    remember,
    request_refresh,
)
from loose_ends.service.store.queue import Job, enqueue
from loose_ends.service.store.reviews import newest_review, request_review, request_review_of_new_logs
from loose_ends.service.store.tables import DeliveryRow, PullRow, QueueCheckRow, RepositoryRow, ReviewRow


def hand_out_burst(service: Service, job: Job) -> None:
    """A transaction each, so that new deliveries can be stored in between."""
    for delivery_id in job.rows:
        with service.database.writing.begin() as session:
            if (delivery := session.get(DeliveryRow, delivery_id)) and delivery.payload:
                event = events.EVENTS[delivery.event].model_validate_json(delivery.payload)
                enqueue(session, delivery_job(delivery_id, event))


def act_on_delivery(service: Service, job: Job) -> None:
    with service.database.reading() as session:
        delivery = session.get(DeliveryRow, job.row)
    if delivery and delivery.payload:
        event = events.EVENTS[delivery.event].model_validate_json(delivery.payload)
        _HANDLERS[type(event)](service, delivery, event)


def _on_pull(service: Service, delivery: DeliveryRow, event: events.PullEvent) -> None:
    """Events come late, twice and out of order, so only a commit is taken from one. The publisher reads the rest."""
    pull = pull_of(event.repository, event.pull_request)
    with acting_on(service.database, delivery) as session:
        row = record_pull(session, _repository(session, event), pull.number)
        if pull.state == "open" and newest_review(session, row, head=pull.head, base_ref=pull.base_ref) is None:
            remember(row, pull)
            request_review(session, row, pull.head, pull.base_ref)
        else:
            request_refresh(session, row)


def _on_check_rerun(service: Service, delivery: DeliveryRow, event: events.CheckRunEvent) -> None:
    by_writer = _is_by_writer(service, event)
    with acting_on(service.database, delivery) as session:
        if event.pull_number:
            pull = record_pull(session, _repository(session, event), event.pull_number)
            _rerun(session, pull, event.check_run.head_sha, by_writer=by_writer)


def _on_suite_rerun(service: Service, delivery: DeliveryRow, event: events.CheckSuiteEvent) -> None:
    """For a fork, the event names no pull request."""
    head, by_writer = event.check_suite.head_sha, _is_by_writer(service, event)
    checked = sa.union(
        sa.select(ReviewRow.pull_id).filter_by(head=head), sa.select(QueueCheckRow.pull_id).filter_by(head=head)
    )
    with acting_on(service.database, delivery) as session:
        pulls = sa.select(PullRow.id).filter_by(repository_id=_repository(session, event).id)
        for pull_id in session.scalars(pulls.where(PullRow.id.in_(checked)).order_by(PullRow.id)).all():
            if pull := lock_pull(session, pull_id):
                _rerun(session, pull, head, by_writer=by_writer)


def _is_by_writer(service: Service, event: events.CheckRunEvent | events.CheckSuiteEvent) -> bool:
    """It matters only to who may spend on the guard, so without one GitHub is not asked."""
    if service.guard is None or event.sender is None or event.sender.is_bot:
        return False
    return has_role(service.app.installation(event.installation.id), event.repository, event.sender.login, "write")


def _rerun(session: Session, pull: PullRow, head: str, *, by_writer: bool) -> None:
    """A re-run repeats a maintainer's approval of a fork's commit. It neither gives one nor takes one away."""
    if review := newest_review(session, pull, head=head):
        base_ref = pull.known.base_ref if pull.known else review.base_ref
        if review.approved and not by_writer:
            request_refresh(session, pull)
        else:
            request_review(session, pull, head, base_ref, afresh=True, approved=review.approved)
    else:
        session.execute(sa.update(QueueCheckRow).filter_by(pull_id=pull.id, head=head).values(finished=False))
        request_refresh(session, pull)


def _on_merge_group(service: Service, delivery: DeliveryRow, event: events.MergeGroupEvent) -> None:
    with acting_on(service.database, delivery) as session:
        if event.pull_number:
            pull = record_pull(session, _repository(session, event), event.pull_number)
            insert_if_new(session, QueueCheckRow, pull_id=pull.id, head=event.merge_group.head_sha)
            request_refresh(session, pull)


def _on_workflow_run(service: Service, delivery: DeliveryRow, event: events.WorkflowRunEvent) -> None:
    """A log in an artifact often comes after the review, and Copilot's job log always does."""
    with service.database.reading() as session:
        repository = find_repository(session, event.installation.id, event.repository.id)
        pulls = open_pulls_of(session, repository) if repository else ()
    run = event.workflow_run
    artifacts = (
        log_artifacts(service.app.installation(event.installation.id), event.repository, run.id) if pulls else []
    )
    named = {artifact.pull_number for artifact in artifacts}
    with acting_on(service.database, delivery) as session:
        for pull in pulls:
            concerned = pull.number in named or (None in named and newest_review(session, pull, head=run.head_sha))
            on_branch = pull.known and pull.known.fork is None and pull.known.head_ref == run.head_branch
            if (concerned or (on_branch and is_copilots(run.path))) and (locked := lock_pull(session, pull.id)):
                request_review_of_new_logs(session, locked)


def _repository(session: Session, event: events.RepositoryEvent) -> RepositoryRow:
    return record_repository(session, event.installation.id, event.repository)


_HANDLERS: dict[type[events.Event], Callable[[Service, DeliveryRow, Any], None]] = {
    events.PullEvent: _on_pull,
    events.IssueCommentEvent: on_comment,
    events.CommentEvent: on_comment,
    events.ButtonEvent: on_button,
    events.CheckRunEvent: _on_check_rerun,
    events.CheckSuiteEvent: _on_suite_rerun,
    events.MergeGroupEvent: _on_merge_group,
    events.WorkflowRunEvent: _on_workflow_run,
    events.RepositoriesAdded: on_repositories_added,
    events.RepositoriesRemoved: on_repositories_removed,
    events.Uninstalled: on_uninstall,
}
