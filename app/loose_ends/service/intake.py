"""The job that acts on a stored delivery."""

from loose_ends.service.context import Service
from loose_ends.service.events import EVENTS
from loose_ends.service.jobs import Job
from loose_ends.service.pulls import newest_review, record_pull, record_repository, request_review
from loose_ends.service.store.tables import DeliveryRow


def act_on_delivery(service: Service, job: Job) -> None:
    with service.database.writing.begin() as session:
        delivery = session.get(DeliveryRow, job.row)
        if delivery is None or delivery.payload is None:
            return
        event = EVENTS[delivery.event].model_validate_json(delivery.payload)
        repository = record_repository(session, event.installation.id, event.repository)
        pull = record_pull(session, repository, event.pull_request.number)
        head, base_ref = event.pull_request.head.sha, event.pull_request.base.ref
        if newest_review(session, pull, head, base_ref) is None:
            request_review(session, pull, head, base_ref)
        delivery.payload = None
