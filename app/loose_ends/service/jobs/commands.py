"""Carrying out what people ask for in comments and with buttons. A decision needs no new review."""

from sqlalchemy.orm import Session

from loose_ends.core.settle import Report
from loose_ends.github.answering import answer
from loose_ends.github.buttons import command_of_button
from loose_ends.github.commands import Command, command_in
from loose_ends.github.deciding import Outcome, decide
from loose_ends.github.pulls import get_pull
from loose_ends.service.context import Service
from loose_ends.service.events import ButtonEvent, CommentEvent, IssueCommentEvent, RepositoryEvent
from loose_ends.service.store.decisions import is_recorded, record_decisions, refresh_all_affected, report_of
from loose_ends.service.store.deliveries import acting_on
from loose_ends.service.store.pulls import record_pull, record_repository, remember
from loose_ends.service.store.reviews import newest_review, request_review, shown_review
from loose_ends.service.store.tables import DeliveryRow, PullRow
from loose_ends.service.telemetry import note


def on_comment(service: Service, delivery: DeliveryRow, event: CommentEvent) -> None:
    _obey(service, delivery, event, command_in(event.comment, inline=not isinstance(event, IssueCommentEvent)))


def on_button(service: Service, delivery: DeliveryRow, event: ButtonEvent) -> None:
    at = f"{delivery.received_at:%Y-%m-%dT%H:%M:%SZ}"
    _obey(service, delivery, event, command_of_button(event.requested_action.identifier, event.sender, at, delivery.id))


def _obey(service: Service, delivery: DeliveryRow, event: RepositoryEvent, command: Command | None) -> None:
    if command is None or event.pull_number is None:
        return
    client = service.app.installation(event.installation.id)
    pull = get_pull(client, event.repository, event.pull_number)
    with service.database.writing.begin() as session:
        repository = record_repository(session, event.installation.id, event.repository)
        row = record_pull(session, repository, pull.number)
        remember(row, pull)
        repeated, report = is_recorded(session, row, command.key), _report_seen(session, row, event)
    outcome = Outcome() if repeated else decide(client, pull, command, report)
    # Answering can be repeated, so it comes before the transaction that ends the job.
    answer(client, pull, command, outcome)
    with acting_on(service.database, delivery) as session:
        if outcome.decisions and report:
            record_decisions(session, row, command.key, outcome.decisions, report)
            refresh_all_affected(session, row, outcome.decisions)
        if outcome.review:
            request_review(
                session, record_pull(session, repository, pull.number), pull.head, pull.base_ref, afresh=True
            )
    note("command", by=command.by.login, decisions=len(outcome.decisions), refused=outcome.refusal is not None)


def _report_seen(session: Session, pull: PullRow, event: RepositoryEvent) -> Report | None:
    """A decision covers the code that the person was shown, whatever has been pushed since."""
    if isinstance(event, ButtonEvent):
        review = newest_review(session, pull, check_id=event.check_run.id)
    else:
        review = shown_review(session, pull)
    return report_of(session, review) if review else None
