"""What a repository has learned from `/loose-ends wrong`."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any, TypeVar

import sqlalchemy as sa
from sqlalchemy.orm import Session

from loose_ends.core.decisions import Target, holds
from loose_ends.core.errors import InputError
from loose_ends.core.finding import Decision, Lesson
from loose_ends.core.settings import Config
from loose_ends.core.settle import Report
from loose_ends.service.store.columns import now
from loose_ends.service.store.pulls import request_refresh
from loose_ends.service.store.tables import EntryRow, LessonRow, PullRow, ReviewRow

Query = TypeVar("Query", bound=sa.Select[*tuple[Any, ...]])


def lessons_in(
    session: Session, repository_ids: Collection[int] | None = None, *, revoked_too: bool = False
) -> Sequence[LessonRow]:
    """Oldest first; without `repository_ids`, every repository's."""
    lessons = _within(sa.select(LessonRow), repository_ids).order_by(LessonRow.id)
    return session.scalars(lessons if revoked_too else lessons.where(LessonRow.revoked_at.is_(None))).all()


def lesson_of(row: LessonRow) -> Lesson:
    return replace(row.lesson, id=row.id)


def with_lessons(session: Session, review: ReviewRow, config: Config) -> Config:
    """Those whose decisions would hold on this pull request, under these settings."""
    target, waivers = Target(review.pull.number, review.base_ref), config.settings.waivers
    lessons = map(lesson_of, lessons_in(session, [review.pull.repository_id]))
    return replace(config, lessons=tuple(it for it in lessons if holds(it.decision, target, waivers, required=False)))


def learn(session: Session, pull: PullRow, decisions: Sequence[Decision], report: Report) -> None:
    findings = {finding.id: finding for finding in report.findings}
    for decision in decisions:
        if decision.verb == "wrong" and not decision.proposed and (finding := findings[decision.finding or ""]):
            lesson = Lesson(decision, finding.rule, finding.created_by, finding.cwe)
            session.add(LessonRow(pull_id=pull.id, rule=finding.rule, lesson=lesson))


def forget_overruled(session: Session, pull: PullRow, decisions: Sequence[Decision]) -> None:
    """A later decision on its finding ends a lesson. `decisions` are the pull request's own, in order."""
    latest = {(it.finding, it.fingerprint): it for it in decisions if not it.proposed}
    for row in session.scalars(sa.select(LessonRow).filter_by(pull_id=pull.id)).all():
        taught = row.lesson.decision
        if latest[taught.finding, taught.fingerprint] != taught:
            _refresh_folded(session, row)
            session.delete(row)


def find_lesson(session: Session, lesson_id: int) -> LessonRow:
    if row := session.get(LessonRow, lesson_id):
        return row
    raise InputError(f"No lesson has the id {lesson_id}. `loose-ends lessons list` shows them.")


def revoke_lesson(session: Session, row: LessonRow, by: str) -> None:
    """What it folded opens again, with no new review. The caller has checked that `by` is an admin."""
    if row.revoked_at is None:
        row.revoked_at, row.revoked_by = now(), by
        _refresh_folded(session, row)


def false_alarms(session: Session, since: datetime, repository_ids: Collection[int] | None = None) -> Counter[str]:
    """How many findings of each rule people have called wrong."""
    counts = _within(sa.select(LessonRow.rule, sa.func.count()).select_from(LessonRow), repository_ids)
    return Counter(dict(session.execute(counts.where(LessonRow.given_at >= since).group_by(LessonRow.rule)).all()))


def _within(query: Query, repository_ids: Collection[int] | None) -> Query:
    return query if repository_ids is None else query.join(PullRow).where(PullRow.repository_id.in_(repository_ids))


def _refresh_folded(session: Session, row: LessonRow) -> None:
    of_rule = sa.select(EntryRow).filter_by(rule=row.rule).join(PullRow)
    entries = session.scalars(of_rule.where(PullRow.repository_id == row.pull.repository_id))
    folded = {it.pull_id: it.pull for it in entries if it.finding.lesson and it.finding.lesson.id == row.id}
    for _, pull in sorted(folded.items()):
        request_refresh(session, pull)
