"""Deciding from a page. GitHub is asked for the person's role at that moment, as it is for a comment."""

from typing import cast, get_args

from fastapi import APIRouter, Response

from loose_ends.core.finding import Verb
from loose_ends.core.settle import Report
from loose_ends.github.api.replies import User
from loose_ends.github.commands.authority import has_role
from loose_ends.service.dashboard.pull import find_pull
from loose_ends.service.dashboard.visits import Posted, Visit, back, not_found
from loose_ends.service.jobs.commands import decide_as
from loose_ends.service.store.decisions import report_of
from loose_ends.service.store.entries import record_entries
from loose_ends.service.store.lessons import revoke_lesson
from loose_ends.service.store.pulls import lock_pull
from loose_ends.service.store.reviews import shown_review
from loose_ends.service.store.tables import UNFINISHED, LessonRow
from loose_ends.service.telemetry import note

_DONE: dict[Verb, str] = {
    "waive": "is waived",
    "wrong": "is marked wrong, and your reason is kept as a lesson",
    "defer": "is deferred, and stays owed",
    "confirm": "is confirmed as done",
    "reopen": "is open again",
    "accept": "is accepted",
}

routes = APIRouter()


@routes.post("/r/{owner}/{name}/pull/{number}/decide")
def decide(visit: Posted, owner: str, name: str, number: str) -> Response:
    access = visit.repository(owner, name)
    verb, finding, reason = (visit.form.get(key, "").replace("\0", "").strip() for key in ("verb", "finding", "reason"))
    with visit.service.database.reading() as session:
        review = shown_review(session, find_pull(session, access, number))
        report = report_of(session, review) if review else None
    if not access.writes:
        return _refused(visit, "That takes the write role on this repository.")
    if verb not in get_args(Verb) or review is None or report is None:
        return _refused(visit, "There is no such decision to make here.")
    if not reason and verb != "reopen":
        return _refused(visit, "Say why, for the record.")
    if visit.form.get("seen") not in _covered(report, verb, finding):
        return _refused(visit, "The code has changed since that page was loaded. Read it again.")
    outcome = decide_as(visit.service, review.id, User(login=visit.login), cast(Verb, verb), [finding], reason)
    note("command", by=visit.login, decisions=len(outcome.decisions), refused=outcome.refusal is not None)
    if outcome.refusal:
        return _refused(visit, outcome.refusal)
    _show_at_once(visit, review.pull_id)
    what = "The incomplete review" if verb == "accept" else f"`{finding}`"
    return back(visit, f"{what} of {access.name}{review.pull.label} {_DONE[cast(Verb, verb)]}.")


@routes.post("/r/{owner}/{name}/lessons/{lesson}/revoke")
def revoke(visit: Posted, owner: str, name: str, lesson: str) -> Response:
    access = visit.repository(owner, name)
    if not has_role(visit.service.app.installation(access.installation), access.repo, visit.login, "admin"):
        return _refused(visit, "That takes the admin role on this repository.")
    with visit.service.database.writing.begin() as session:
        row = session.get(LessonRow, int(lesson)) if lesson.isdecimal() and len(lesson) < 16 else None
        if row is None or row.pull.repository_id != access.id:
            raise not_found()
        revoke_lesson(session, row, visit.login)
    return back(visit, f"Lesson {lesson} is revoked. What it folded opens again.")


def _covered(report: Report, verb: str, finding: str) -> list[str | None]:
    """What the decision would be bound to. The form names what its page showed."""
    return [report.head] if verb == "accept" else [it.fingerprint for it in report.findings if it.id == finding]


def _show_at_once(visit: Visit, pull_id: int) -> None:
    """The publisher does the same, but perhaps only after the next page has been drawn."""
    with visit.service.database.writing.begin() as session:
        row = lock_pull(session, pull_id)
        review = shown_review(session, row) if row else None
        if row and review and review.state not in UNFINISHED and (report := report_of(session, review)):
            record_entries(session, row, report)


def _refused(visit: Visit, why: str) -> Response:
    return back(visit, f"Nothing was changed. {why}", refused=True)
