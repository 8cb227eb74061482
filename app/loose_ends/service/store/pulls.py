"""Repositories and pull requests."""

from collections.abc import Sequence
from dataclasses import replace

import sqlalchemy as sa
from sqlalchemy.orm import Session

from loose_ends.github.api.replies import Pull, Repo
from loose_ends.service.store.inserting import insert_if_new
from loose_ends.service.store.queue import Job, JobKind, enqueue, pull_lane
from loose_ends.service.store.tables import PullRow, RepositoryRow


def find_repository(session: Session, installation: int, github_id: int) -> RepositoryRow | None:
    return session.scalar(sa.select(RepositoryRow).filter_by(installation_id=installation, github_id=github_id))


def record_repository(session: Session, installation: int, repo: Repo) -> RepositoryRow:
    key = {"installation_id": installation, "github_id": repo.id}
    insert_if_new(session, RepositoryRow, **key, repo=repo)
    row = session.scalars(sa.select(RepositoryRow).filter_by(**key)).one()
    row.repo = repo  # it may have been renamed, or made public
    return row


def record_pull(session: Session, repository: RepositoryRow, number: int) -> PullRow:
    """Locked, as by `lock_pull`."""
    key = {"repository_id": repository.id, "number": number}
    insert_if_new(session, PullRow, **key)
    return session.scalars(_locking().filter_by(**key)).one()


def lock_pull(session: Session, pull_id: int) -> PullRow | None:
    """Whoever changes a pull request's rows takes this lock first. None once its installation has been deleted."""
    return session.scalar(_locking().filter_by(id=pull_id))


def pull_in_lane(session: Session, job: Job) -> PullRow | None:
    """Locked, as by `lock_pull`."""
    github_id, _, number = (job.pull or "").partition("#")
    if not (job.installation and number.isdecimal()):
        return None
    repository = find_repository(session, job.installation, int(github_id))
    return session.scalar(_locking().filter_by(repository_id=repository.id, number=int(number))) if repository else None


def open_pulls_of(session: Session, repository: RepositoryRow) -> Sequence[PullRow]:
    matching = sa.select(PullRow).filter_by(repository_id=repository.id, state="open")
    return session.scalars(matching.order_by(PullRow.id)).all()


def remember(row: PullRow, pull: Pull) -> None:
    row.known = replace(pull, title="", body="")


def request_publishing(session: Session, pull: PullRow) -> None:
    """For a change to a review's state, which the publisher notices by itself."""
    lane = pull_lane(pull.repository.github_id, pull.number)
    kind: JobKind = "audit-entries" if pull.is_audit else "publish"  # GitHub shows nothing of an audit
    enqueue(session, Job(kind, pull.repository.installation_id, str(pull.id), lane))


def request_refresh(session: Session, pull: PullRow) -> None:
    """Has the publisher read the pull request and the decisions again, although no review has changed."""
    session.execute(sa.update(PullRow).filter_by(id=pull.id).values(changes=PullRow.changes + 1))
    request_publishing(session, pull)


def _locking() -> sa.Select[PullRow]:
    return sa.select(PullRow).with_for_update(of=PullRow, key_share=True).execution_options(populate_existing=True)
