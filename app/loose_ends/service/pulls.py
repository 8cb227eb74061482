"""The service's record of a pull request, and asking for work on it."""

import sqlalchemy as sa
from sqlalchemy.orm import Session

from loose_ends.github.pulls import Repo
from loose_ends.service.jobs import Job, enqueue, pull_lane
from loose_ends.service.store.inserting import insert_if_new
from loose_ends.service.store.tables import PullRow, RepositoryRow, ReviewRow


def record_repository(session: Session, installation: int, repo: Repo) -> RepositoryRow:
    key = {"installation_id": installation, "github_id": repo.id}
    insert_if_new(session, RepositoryRow, **key, name=repo.full_name.lower(), repo=repo)
    row = session.scalars(sa.select(RepositoryRow).filter_by(**key)).one()
    row.name, row.repo = repo.full_name.lower(), repo  # it may have been renamed, or made public
    return row


def record_pull(session: Session, repository: RepositoryRow, number: int) -> PullRow:
    key = {"repository_id": repository.id, "number": number}
    insert_if_new(session, PullRow, **key)
    return session.scalars(sa.select(PullRow).filter_by(**key)).one()


def newest_review(session: Session, pull: PullRow, head: str, base_ref: str) -> ReviewRow | None:
    matching = sa.select(ReviewRow).filter_by(pull_id=pull.id, head=head, base_ref=base_ref)
    return session.scalars(matching.order_by(ReviewRow.id.desc()).limit(1)).first()


def request_review(session: Session, pull: PullRow, head: str, base_ref: str) -> None:
    review = ReviewRow(pull_id=pull.id, head=head, base_ref=base_ref)
    session.add(review)
    session.flush()
    request_publishing(session, pull)
    enqueue(session, Job("review", str(review.id), str(pull.repository.installation_id)))


def request_publishing(session: Session, pull: PullRow) -> None:
    enqueue(session, Job("publish", str(pull.id), pull_lane(pull.repository.github_id, pull.number)))
