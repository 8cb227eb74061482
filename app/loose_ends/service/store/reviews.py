"""A review's life: asked for, found again, and given its result. Changes need the pull request's lock."""

from dataclasses import replace
from datetime import datetime
from itertools import takewhile

import sqlalchemy as sa
from sqlalchemy.orm import Session

from loose_ends.core.coverage import Gap
from loose_ends.core.ledger import Ledger
from loose_ends.core.settings import Config
from loose_ends.service.store.columns import now
from loose_ends.service.store.pulls import request_publishing
from loose_ends.service.store.queue import Job, JobKind, enqueue
from loose_ends.service.store.tables import UNFINISHED, PullRow, ReviewRow, ReviewState


def newest_review(session: Session, pull: PullRow, **matching: object) -> ReviewRow | None:
    reviews = sa.select(ReviewRow).filter_by(pull_id=pull.id, **matching)
    return session.scalar(reviews.order_by(ReviewRow.id.desc()).limit(1))


def shown_review(session: Session, pull: PullRow) -> ReviewRow | None:
    """The one whose findings people see on the pull request."""
    shown = sa.select(ReviewRow).filter_by(pull_id=pull.id, was_current=True).where(ReviewRow.ledger.is_not(None))
    return session.scalar(shown.order_by(ReviewRow.id.desc()).limit(1))


def previous_ledger(session: Session, pull: PullRow) -> Ledger | None:
    """What the next review builds on. One that was cut short would lose the guard's verdicts."""
    review = newest_review(session, pull, was_current=True, state="done")
    return review.ledger if review else None


def head_since(session: Session, pull: PullRow, head: str) -> datetime | None:
    """When the latest push was first heard of. None unless that push was of `head`."""
    newest_first = sa.select(ReviewRow.head, ReviewRow.started_at).filter_by(pull_id=pull.id)
    reviews = session.execute(newest_first.order_by(ReviewRow.id.desc())).all()
    return min((review.started_at for review in takewhile(lambda it: it.head == head, reviews)), default=None)


def request_review(
    session: Session, pull: PullRow, head: str, base_ref: str, *, afresh: bool = False, approved: bool = False
) -> None:
    """A review of that commit that is still under way starts again, in the same check run.

    An approval pays for one start. Were it kept, a stranger could spend it again and again by adding logs.
    """
    review = newest_review(session, pull, head=head, base_ref=base_ref)
    if review and review.state in UNFINISHED:
        review.state, review.revision, review.afresh = "started", review.revision + 1, review.afresh or afresh
        review.started_at, review.published_state, review.approved = now(), None, approved
    else:
        session.add(review := ReviewRow(pull=pull, head=head, base_ref=base_ref, afresh=afresh, approved=approved))
        session.flush()
    request_publishing(session, pull)
    enqueue(session, review_job("rules", review))


def request_review_of_new_logs(session: Session, pull: PullRow) -> None:
    under_way = sa.select(ReviewRow.head, ReviewRow.base_ref).filter_by(pull_id=pull.id)
    commits = [tuple(row) for row in session.execute(under_way.where(ReviewRow.state.in_(UNFINISHED)))]
    if pull.known:
        commits.append((pull.known.head, pull.known.base_ref))
    for head, base_ref in dict.fromkeys(commits):
        request_review(session, pull, head, base_ref)


def review_job(kind: JobKind, review: ReviewRow) -> Job:
    return Job(kind, review.pull.repository.installation_id, str(review.id), revision=review.revision)


def record_result(session: Session, review: ReviewRow, state: ReviewState, ledger: Ledger, config: Config) -> None:
    review.state, review.ledger, review.config = state, ledger, replace(config, rules=(), vocabulary=(), lessons=())
    request_publishing(session, review.pull)


def cut_short(session: Session, review: ReviewRow, state: ReviewState, why: str) -> None:
    """Ends it as incomplete. What the rules or an earlier review found is still owed."""
    ledger = review.ledger
    if ledger is None:
        owed = tuple(f for f in (previous_ledger(session, review.pull) or Ledger()).findings if f.owed)
        ledger = Ledger(owed, head=review.head)
        why += " The findings are those of an earlier commit." if owed else ""
    gaps = (*(gap for gap in ledger.coverage.gaps if gap.kind != "unfinished"), Gap("unfinished", why))
    incomplete = replace(ledger, coverage=replace(ledger.coverage, gaps=gaps))
    record_result(session, review, state, incomplete, review.config or _last_config(session, review))


def _last_config(session: Session, review: ReviewRow) -> Config:
    """The settings could not be read, and a repository that only wants advice must not be blocked for that."""
    configs = (
        sa.select(ReviewRow.config)
        .join(PullRow)
        .where(PullRow.repository_id == review.pull.repository_id, ReviewRow.base_ref == review.base_ref)
        .where(ReviewRow.state == "done")
    )
    return session.scalar(configs.order_by(ReviewRow.id.desc()).limit(1)) or Config()
