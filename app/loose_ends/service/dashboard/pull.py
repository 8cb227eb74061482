"""A pull request's page: the full report and the timeline, with the dashboard around them."""

from dataclasses import replace

import sqlalchemy as sa
from fastapi import APIRouter, Response
from sqlalchemy.orm import Session

from loose_ends.inputs.logs import join_logs
from loose_ends.inputs.redaction import Redactor
from loose_ends.reports.html import Frame, render
from loose_ends.reports.markup import Site
from loose_ends.reports.privacy import report_for
from loose_ends.service.dashboard.rendering import macros
from loose_ends.service.dashboard.visits import Access, SignedIn, not_found, page, shown
from loose_ends.service.store.decisions import report_of
from loose_ends.service.store.logs import logs_of
from loose_ends.service.store.reviews import shown_review
from loose_ends.service.store.tables import EntryRow, PullRow, ReviewRow

routes = APIRouter()


def find_pull(session: Session, access: Access, number: str) -> PullRow:
    if number.isdecimal() and len(number) < 10:
        row = session.scalar(sa.select(PullRow).filter_by(repository_id=access.id, number=int(number)))
        if row:
            return row
    raise not_found()


@routes.get("/r/{owner}/{name}/pull/{number}")
def pull_page(visit: SignedIn, owner: str, name: str, number: str) -> Response:
    access = visit.repository(owner, name)
    with visit.service.database.reading() as session:
        row = find_pull(session, access, number)
        review = shown_review(session, row)
        entries = {entry.id: entry for entry in session.scalars(sa.select(EntryRow).filter_by(pull_id=row.id))}
        report = report_of(session, _as_it_stands(review, entries)) if review else None
        if review is None or report is None or row.known is None:
            return page(visit, "unreviewed", access=access, pull=row)
        report = replace(report, at=review.started_at)
        show_logs = access.writes or (access.repo.private and report.settings.quote_logs != "never")
        logs = list(logs_of(session, row, row.known).values()) if show_logs else []
    report = report_for(report, Site(None, show_logs, public=not (access.writes or access.repo.private)))
    logs_note = None
    if report.coverage.logs and not logs:
        logs_note = "The agent's log is no longer kept." if show_logs else "What came from logs needs write access."
    parts = macros("pull", visit=visit, access=access, pull=row, report=report, entries=entries, logs_note=logs_note)
    frame = Frame(f"{access.name}{row.label}", parts.head(), parts.top(), parts.controls)
    return shown(visit, render(report, Redactor().shown(join_logs(logs)), frame))


def _as_it_stands(review: ReviewRow, entries: dict[str, EntryRow]) -> ReviewRow:
    """A copy, never stored, in which what a later pull request has seen to is no longer open."""
    paid = {key: entry.finding.fulfilled_by for key, entry in entries.items() if entry.closed_by}
    if not paid or review.ledger is None:
        return review
    found = review.ledger.findings
    findings = tuple(replace(it, state="fulfilled", fulfilled_by=paid[it.id]) if it.id in paid else it for it in found)
    same = {name: getattr(review, name) for name in ("pull", "pull_id", "base_ref", "config")}
    return ReviewRow(ledger=replace(review.ledger, findings=findings), **same)
