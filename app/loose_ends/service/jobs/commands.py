"""Carrying out what people ask for in comments and with buttons. A decision needs no new review."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import uuid4

from sqlalchemy.orm import Session

from loose_ends.core.finding import Verb
from loose_ends.github.api.replies import Pull, User, get_pull
from loose_ends.github.commands.deciding import Outcome, answer, decide
from loose_ends.github.commands.fixing import NO_GUARD
from loose_ends.github.commands.parse import Command, command_in
from loose_ends.github.publish.buttons import command_of_button
from loose_ends.github.read.forks import is_from_stranger, refusal_to_approve
from loose_ends.inputs.redaction import Redactor
from loose_ends.service.context import Service
from loose_ends.service.events import ButtonEvent, CommentEvent, IssueCommentEvent, RepositoryEvent
from loose_ends.service.jobs.fixing import request_fixes
from loose_ends.service.store.columns import now
from loose_ends.service.store.decisions import (
    first_authors,
    is_recorded,
    record_decisions,
    report_of,
)
from loose_ends.service.store.deliveries import acting_on
from loose_ends.service.store.pulls import lock_pull, record_pull, record_repository, remember, request_refresh
from loose_ends.service.store.reviews import head_since, newest_review, request_review, shown_review
from loose_ends.service.store.tables import DeliveryRow, PullRow, ReviewRow
from loose_ends.service.telemetry import note


def on_comment(service: Service, delivery: DeliveryRow, event: CommentEvent) -> None:
    _obey(service, delivery, event, command_in(event.comment, inline=not isinstance(event, IssueCommentEvent)))


def on_button(service: Service, delivery: DeliveryRow, event: ButtonEvent) -> None:
    at = f"{delivery.received_at:%Y-%m-%dT%H:%M:%SZ}"
    _obey(service, delivery, event, command_of_button(event.requested_action.identifier, event.sender, at, delivery.id))


def decide_as(service: Service, review_id: int, user: User, verb: Verb, ids: Sequence[str], reason: str) -> Outcome:
    """For a signed-in person who was shown that review. It has their comment's authority, and is a click."""
    with service.database.reading() as session:
        review = session.get(ReviewRow, review_id)
        report = report_of(session, review) if review else None
        if review is None or report is None:
            return Outcome(refusal="That review has no result.")
        authors = first_authors(session, review.pull, report)
    # A reason must not be able to name further findings.
    words = f"{verb} {reason}" if verb == "accept" else f"{verb} {' '.join(ids)}: {reason}"
    if verb != "accept" and not (ids and {finding.id for finding in report.findings} >= set(ids)):
        return Outcome(refusal="That review has no such finding.")
    instruction = Redactor().redact(" ".join(words.split()))
    at = f"{now():%Y-%m-%dT%H:%M:%SZ}"
    command = Command(key=f"page-{uuid4()}", instructions=(instruction,), by=user, at=at, from_dashboard=True)
    repository = review.pull.repository
    client = service.client_for(repository)
    known = review.pull.known if review.pull.is_audit else None
    pull = replace(known, repo=repository.repo) if known else get_pull(client, repository.repo, review.pull.number)
    outcome = decide(client, pull, command, report, first_authors=authors)
    with service.database.writing.begin() as session:
        if outcome.decisions and (row := lock_pull(session, review.pull_id)):
            record_decisions(session, row, command.key, outcome.decisions, report)
    return outcome


def _obey(service: Service, delivery: DeliveryRow, event: RepositoryEvent, command: Command | None) -> None:
    if command is None or event.pull_number is None:
        return
    client = service.app.installation(event.installation.id)
    pull = get_pull(client, event.repository, event.pull_number)
    with service.database.writing.begin() as session:
        repository = record_repository(session, event.installation.id, event.repository)
        row = record_pull(session, repository, pull.number)
        remember(row, pull)
        repeated, seen = is_recorded(session, row, command.key), _review_seen(session, row, event)
        report = report_of(session, seen) if seen else None
        saw_head = _saw_head(session, row, pull, delivery, event)
        authors = first_authors(session, row, report) if report else None
    outcome = Outcome() if repeated else decide(client, pull, command, report, first_authors=authors)
    guarded = service.guard is not None and not (report and report.settings.guard == "off")
    approving = outcome.review and guarded and is_from_stranger(client, pull)
    if approving and (refusal := refusal_to_approve(client, pull, command, saw_head=saw_head)):
        outcome = Outcome(refusal=refusal)
    if outcome.fixes and not guarded:
        outcome = Outcome(refusal=NO_GUARD)
    # Answering can be repeated, so it comes before the transaction that ends the job.
    answer(client, pull, command, outcome)
    with acting_on(service.database, delivery) as session:
        if outcome.decisions and report:
            record_decisions(session, row, command.key, outcome.decisions, report)
        if outcome.fixes and seen:
            request_fixes(session, seen, [finding.id for finding in outcome.fixes], command.key)
        if outcome.review:
            # A first approval is no second opinion: what the guard read on earlier pushes is not paid for again.
            afresh = not (approving and report and report.coverage.has("guard-waiting"))
            row = record_pull(session, repository, pull.number)
            request_review(session, row, pull.head, pull.base_ref, afresh=afresh, approved=approving)
        elif approving and not saw_head:
            request_refresh(session, row)  # the push's own event may have been lost
    note("command", by=command.by.login, decisions=len(outcome.decisions), refused=outcome.refusal is not None)


def _saw_head(session: Session, row: PullRow, pull: Pull, delivery: DeliveryRow, event: RepositoryEvent) -> bool:
    """A comment's delivery can come after a later push, and its time is given only to the second."""
    if isinstance(event, ButtonEvent):
        return event.check_run.head_sha == pull.head
    since = head_since(session, row, pull.head)
    if since is None or not isinstance(event, CommentEvent):
        return False
    return since <= delivery.received_at and f"{since:%Y-%m-%dT%H:%M:%SZ}" <= event.comment.created_at


def _review_seen(session: Session, pull: PullRow, event: RepositoryEvent) -> ReviewRow | None:
    """A decision covers the code that the person was shown, whatever has been pushed since."""
    if isinstance(event, ButtonEvent):
        return newest_review(session, pull, check_id=event.check_run.id)
    return shown_review(session, pull)
