"""A commit's check is the worst of its open pull requests.

GitHub attaches check runs to commits, and counts the newest, whichever pull request or base it was made for. So each
run that could count shows the commit's result.
"""

from collections.abc import Iterator, Sequence

import sqlalchemy as sa
from sqlalchemy.orm import Session

from loose_ends.core.settle import Conclusion
from loose_ends.github.publish.check import Standing
from loose_ends.service.store.decisions import report_of
from loose_ends.service.store.pulls import request_publishing
from loose_ends.service.store.reviews import newest_review
from loose_ends.service.store.tables import UNFINISHED, PullRow, ReviewRow

_WORST_FIRST: tuple[Conclusion | None, ...] = ("failure", "action_required", None, "neutral", "skipped", "success")


def overruling(session: Session, review: ReviewRow, conclusion: Conclusion) -> Standing | None:
    """What the review's check run has to show, where that is not its own conclusion."""
    reviews = _reviews_of(session, review.pull.repository_id, review.head)
    return _worst(_standings(session, reviews), conclusion) if len(reviews) > 1 else None


def outdated_checks(session: Session, pull: PullRow) -> Iterator[int]:
    """The reviews, of any commit that this pull request has had, whose check runs no longer show its result."""
    heads = sa.select(ReviewRow.head).filter_by(pull_id=pull.id)
    in_repository = sa.select(ReviewRow.head).join(PullRow).where(PullRow.repository_id == pull.repository_id)
    shared = in_repository.where(ReviewRow.head.in_(heads)).group_by(ReviewRow.head).having(sa.func.count() > 1)
    for head in session.scalars(shared).all():
        reviews = _reviews_of(session, pull.repository_id, head)
        standings, newest = _standings(session, reviews), max(reviews, key=lambda review: review.check_id or 0)
        for review in reviews:
            could_count = review.id in standings or review is newest or review.published_overruling
            # One that is still to be published is looked at again after that.
            if could_count and review.published_state == review.state and (own := _conclusion(session, review)):
                worst = _worst(standings, own)
                # A review that is under way has a check run of its own in progress.
                if not (worst and worst.conclusion is None) and label(worst) != review.published_overruling:
                    yield review.id


def request_publishing_again(session: Session, review_id: int) -> None:
    if review := session.get(ReviewRow, review_id):
        session.execute(sa.update(ReviewRow).filter_by(id=review_id).values(published_state=None))
        request_publishing(session, review.pull)


def label(standing: Standing | None) -> str | None:
    return f"#{standing.number} {standing.conclusion or 'awaited'}" if standing else None


def _reviews_of(session: Session, repository_id: int, head: str) -> Sequence[ReviewRow]:
    reviews = sa.select(ReviewRow).filter_by(head=head).join(PullRow).where(PullRow.repository_id == repository_id)
    return session.scalars(reviews.order_by(ReviewRow.id)).all()


def _standings(session: Session, reviews: Sequence[ReviewRow]) -> dict[int, Standing]:
    """By review, those that speak for an open pull request.

    A late event can make `known` name an earlier head or base for a while, so the review last seen to be current
    counts as well.
    """
    current = set()
    for pull in {review.pull for review in reviews if review.pull.state == "open"}:
        current.add(newest_review(session, pull, was_current=True))
        if pull.known:
            current.add(newest_review(session, pull, head=pull.known.head, base_ref=pull.known.base_ref))
    return {it.id: Standing(it.pull.number, _conclusion(session, it)) for it in reviews if it in current}


def _conclusion(session: Session, review: ReviewRow) -> Conclusion | None:
    report = None if review.state in UNFINISHED else report_of(session, review)
    return report.conclusion if report else None


def _worst(standings: dict[int, Standing], own: Conclusion) -> Standing | None:
    worst = min(standings.values(), key=lambda standing: _WORST_FIRST.index(standing.conclusion), default=None)
    return worst if worst and worst.conclusion != own else None
