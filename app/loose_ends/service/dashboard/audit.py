"""Starting a repository's audit, and watching it."""

import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

import sqlalchemy as sa
from fastapi import APIRouter, Response
from sqlalchemy.orm import Session

from loose_ends.audit.cost import default_budget
from loose_ends.audit.history import moment_named
from loose_ends.github.commands.authority import has_role
from loose_ends.guard.models.types import Amount
from loose_ends.service.dashboard.visits import Access, Detour, Posted, SignedIn, Visit, back, page
from loose_ends.service.store.audits import audit_of, audit_pull, audited_since, request_audit, request_turn
from loose_ends.service.store.columns import now
from loose_ends.service.store.decisions import report_of
from loose_ends.service.store.pulls import record_repository
from loose_ends.service.store.reviews import shown_review
from loose_ends.service.store.tables import AUDIT_NUMBER, AuditRow, PullRow, RepositoryRow
from loose_ends.service.telemetry import note

_USUAL_SPAN = timedelta(days=90)
_LARGEST_BUDGET = 10**12

routes = APIRouter()


@routes.get("/audit")
def audits_page(visit: SignedIn) -> Response:
    theirs = [access for access in visit.repositories if access.writes]
    with visit.service.database.reading() as session:
        rows = session.scalars(sa.select(AuditRow).where(AuditRow.repository_id.in_(visit.by_id)))
        audits = {row.repository_id: row for row in rows}
    return page(visit, "audits", rows=[(access, audits.get(access.id or 0)) for access in theirs])


@routes.get("/r/{owner}/{name}/audit")
def audit_page(visit: SignedIn, owner: str, name: str) -> Response:
    access = visit.repository(owner, name)
    with visit.service.database.reading() as session:
        audit, earlier = audit_of(session, access.id), audited_since(session, access.id)
        pull = session.scalar(sa.select(PullRow).filter_by(repository_id=access.id, number=AUDIT_NUMBER))
        review = shown_review(session, pull) if pull else None
        report = report_of(session, review) if review else None
    if not access.writes:  # its figures count logs and money
        audit = report = None
    usd, tokens = default_budget(Amount(audit.expected_tokens or 0, audit.expected_usd)) if audit else (None, None)
    dates = {"since": (earlier or now() - _USUAL_SPAN).date(), "latest": (earlier or now()).date()}
    return page(visit, "audit", access=access, audit=audit, report=report, budget=usd or tokens, **dates)


@routes.post("/r/{owner}/{name}/audit")
def start(visit: Posted, owner: str, name: str) -> Response:
    since = moment_named(visit.form.get("since", ""))
    with _as_admin(visit, owner, name) as (session, repository, audit):
        if since is None or not 0 <= since.timestamp() <= now().timestamp():
            raise _refusal(visit, "Give a date in the past, such as 2026-01-31.")
        if audit and audit.state in ("planning", "running"):
            raise _refusal(visit, "An audit is under way. Stop it first.")
        request_audit(session, repository, since, visit.login)
    note("audit asked for", repository=repository.repo.full_name, by=visit.login)
    return back(visit, "The audit has been asked for. Nothing is spent on a model until you give it a budget.")


@routes.post("/r/{owner}/{name}/audit/run")
def run(visit: Posted, owner: str, name: str) -> Response:
    """After the estimate, with a budget or by the rules alone. After a stop, as before."""
    with _as_admin(visit, owner, name) as (session, _, audit):
        if audit is None or str(audit.id) != visit.form.get("audit") or audit.state not in ("planned", "stopped"):
            raise _refusal(visit, "The audit has moved on since that page was loaded.")
        if audit.state == "planned":
            _set_budget(visit, audit)
        audit.state, audit.fault = "running" if audit.head else "planning", None
        request_turn(session, audit)
    return back(visit, "The audit is under way.")


@routes.post("/r/{owner}/{name}/audit/stop")
def stop(visit: Posted, owner: str, name: str) -> Response:
    with _as_admin(visit, owner, name) as (_, _, audit):
        if audit is None or audit.state not in ("planning", "running"):
            raise _refusal(visit, "No audit is under way.")
        audit.state = "stopped"
    return back(visit, "The audit is stopped.")


def _set_budget(visit: Visit, audit: AuditRow) -> None:
    audit.rules_alone = "rules_alone" in visit.form
    if audit.rules_alone:
        return
    budget = math.nan
    with suppress(ValueError):
        budget = float(visit.form.get("budget", ""))
    if not 0 < budget < _LARGEST_BUDGET:
        raise _refusal(visit, "Give the budget as a plain number above 0.")
    audit.budget_usd, audit.budget_tokens = (budget, None) if audit.expected_usd else (None, math.ceil(budget))


@contextmanager
def _as_admin(visit: Visit, owner: str, name: str) -> Iterator[tuple[Session, RepositoryRow, AuditRow | None]]:
    """GitHub is asked for the role at this moment."""
    access: Access = visit.repository(owner, name)
    if not has_role(visit.service.app.installation(access.installation), access.repo, visit.login, "admin"):
        raise _refusal(visit, "That takes the admin role on this repository.")
    with visit.service.database.writing.begin() as session:
        repository = record_repository(session, access.installation, access.repo)
        audit_pull(session, repository)
        yield session, repository, audit_of(session, repository.id)


def _refusal(visit: Visit, why: str) -> Detour:
    return Detour(back(visit, f"Nothing was changed. {why}", refused=True))
