"""The job that writes and posts fixes. It has a queue of its own, so that no verdict waits for it."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy.orm import Session

from loose_ends.github.api.replies import get_pull
from loose_ends.github.commands.fixing import not_yet_tried, offer_asked, offer_unasked
from loose_ends.github.publish.fixes import FixComments
from loose_ends.github.read.forks import is_from_stranger
from loose_ends.github.read.pull import read_pull
from loose_ends.guard import Guard
from loose_ends.service.context import Service
from loose_ends.service.store.decisions import report_of
from loose_ends.service.store.lessons import with_lessons
from loose_ends.service.store.logs import logs_of, tag_key
from loose_ends.service.store.pulls import lock_pull, request_refresh
from loose_ends.service.store.queue import Job, enqueue, pull_lane
from loose_ends.service.store.tables import ReviewRow
from loose_ends.service.telemetry import note


def request_fixes(session: Session, review: ReviewRow, ids: Sequence[str] = (), command: str | None = None) -> None:
    """Without a command, for what blocks."""
    repository = review.pull.repository
    lane = pull_lane(repository.github_id, review.pull.number)
    job = Job("fix", repository.installation_id, str(review.id), lane, rows=ids, command=command)
    enqueue(session, job, once_as=None if command else f"fix-{review.check_key}-{review.revision}")


def fix_findings(service: Service, job: Job) -> None:
    with service.database.reading() as session:
        review = session.get(ReviewRow, int(job.row))
        report = report_of(session, review) if review else None
    if not (review and review.ledger and report and (guard := service.guard_for(review.pull.repository))):
        return
    repository = review.pull.repository
    client = service.client_for(repository)
    pull = get_pull(client, repository.repo, review.pull.number)
    if not job.command and (pull.head != review.head or _is_short_of_money(guard) or is_from_stranger(client, pull)):
        return
    comments = FixComments.read(client, pull, report, job.command or "unasked")
    findings = [it for it in report.findings if it.id in job.rows] if job.command else not_yet_tried(comments, guard)
    if findings:
        reviewed = replace(pull, head=review.head)
        with service.database.reading() as session:
            logs = tuple(logs_of(session, review.pull, reviewed).values())
        with read_pull(client, service.clones_for(repository), reviewed, logs=logs) as opened:
            with service.database.reading() as session:
                config = with_lessons(session, review, opened.config)
            reading = replace(opened, config=config, tag_key=tag_key(service.credentials, repository))
            for finding in findings:
                if job.command:
                    offer_asked(comments, finding, reading, review.ledger, guard)
                elif not _is_short_of_money(guard):
                    offer_unasked(comments, finding, reading, review.ledger, guard)
        note("fixes", repository=pull.repo.full_name, pull=pull.number, findings=len(findings))
    if comments.offered or job.attempt > 1:
        with service.database.writing.begin() as session:
            if row := lock_pull(session, review.pull_id):
                request_refresh(session, row)  # the publisher links each thread to its fix


def _is_short_of_money(guard: Guard) -> bool:
    """What is left of a budget that is nearly used up is kept for reviews."""
    return bool(guard.budget and guard.budget.warnings())
