"""The jobs that make up for events which never arrived. GitHub sends none again by itself."""

from collections import defaultdict
from contextlib import suppress
from datetime import timedelta
from itertools import takewhile

import sqlalchemy as sa

from loose_ends.github.api.app import Attempt, recent_attempts, redeliver
from loose_ends.github.api.errors import Refused
from loose_ends.github.api.replies import open_pulls
from loose_ends.service.context import Service
from loose_ends.service.store.columns import now
from loose_ends.service.store.pulls import record_pull, request_publishing, request_refresh
from loose_ends.service.store.queue import Job, enqueue
from loose_ends.service.store.tables import AUDIT_NUMBER, BookmarkRow, DeliveryRow, PullRow, RepositoryRow, ReviewRow
from loose_ends.service.telemetry import note

_BOOKMARK = "deliveries"
_FURTHEST_BACK = timedelta(days=3)  # GitHub keeps no more
_OVERLAP = timedelta(minutes=5)  # for the clocks, and for attempts that GitHub lists late
_MOST_ATTEMPTS = 10
_WOULD_BE_REFUSED_AGAIN = (400, 413)


def fetch_missed_deliveries(service: Service, _job: Job) -> None:
    started = now()
    with service.database.reading() as session:
        bookmark = session.get(BookmarkRow, _BOOKMARK)
    since = max(bookmark.at - _OVERLAP, started - _FURTHEST_BACK) if bookmark else started - _FURTHEST_BACK
    attempts: defaultdict[str, list[Attempt]] = defaultdict(list)
    for attempt in takewhile(lambda attempt: attempt.delivered_at >= since, recent_attempts(service.app.client)):
        attempts[attempt.guid].append(attempt)
    firsts = [each[-1] for each in reversed(attempts.values()) if _is_missed(service, each)]
    for first in firsts:
        with suppress(Refused):
            redeliver(service.app.client, first.id)
            note("asked for a missed delivery", delivery=first.guid)
    # What was asked for stays in view until it has arrived.
    with service.database.writing.begin() as session:
        session.merge(BookmarkRow(name=_BOOKMARK, at=min([started, *(first.delivered_at for first in firsts)])))


def _is_missed(service: Service, attempts: list[Attempt]) -> bool:
    statuses = [attempt.status_code for attempt in attempts]
    if len(statuses) >= _MOST_ATTEMPTS or any(200 <= it < 300 or it in _WOULD_BE_REFUSED_AGAIN for it in statuses):
        return False
    with service.database.reading() as session:  # only the reply may have been lost
        return session.get(DeliveryRow, attempts[0].guid) is None


def rescan_open_pulls(service: Service, _job: Job) -> None:
    """For an outage longer than GitHub remembers. Pull requests from before the App's first are left alone."""
    _resume_what_was_given_up(service)
    firsts = sa.select(RepositoryRow, sa.func.min(PullRow.number)).join(PullRow).group_by(RepositoryRow.id)
    with service.database.reading() as session:
        repositories = session.execute(firsts.where(PullRow.number != AUDIT_NUMBER)).all()
    for repository, first in repositories:
        if service.settings.allows(repository.repo.full_name):
            with suppress(Refused):  # suspended, or removed while the service was away
                _rescan(service, repository, first)


def _resume_what_was_given_up(service: Service) -> None:
    """A start often follows a repair. A job that is still queued is asked for twice, which changes nothing."""
    unread = sa.select(DeliveryRow.id).where(DeliveryRow.payload.is_not(None)).order_by(DeliveryRow.received_at)
    behind = sa.select(ReviewRow.pull_id).where(ReviewRow.published_state.is_distinct_from(ReviewRow.state))
    unshown = PullRow.id.in_(behind) | (PullRow.changes != PullRow.published_changes)
    with service.database.writing.begin() as session:
        if deliveries := session.scalars(unread).all():
            enqueue(session, Job("burst", rows=list(deliveries)))
        for pull in session.scalars(sa.select(PullRow).filter_by(state="open").where(unshown)).all():
            request_publishing(session, pull)


def _rescan(service: Service, repository: RepositoryRow, first: int) -> None:
    on_github = {pull.number: pull for pull in open_pulls(service.client_for(repository), repository.repo)}
    with service.database.reading() as session:
        rows = session.scalars(sa.select(PullRow).filter_by(repository_id=repository.id, state="open"))
        stored = {row.number: row.known for row in rows}
    for number in sorted(number for number in {*on_github, *stored} if number >= first):
        there, here = on_github.get(number), stored.get(number)
        if not (there and here and (there.head, there.base_ref) == (here.head, here.base_ref)):
            with service.database.writing.begin() as session:
                request_refresh(session, record_pull(session, repository, number))
