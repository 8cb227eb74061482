"""`POST /webhooks/github`: verify, store, reply. All the work is left to jobs."""

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse
from githubkit.webhooks import verify
from pydantic import ValidationError

from loose_ends.core.limits import WEBHOOK_BYTES
from loose_ends.service.bodies import read_body
from loose_ends.service.context import Service
from loose_ends.service.events import EVENTS, Envelope, PullEvent
from loose_ends.service.jobs import Job, enqueue, pull_lane
from loose_ends.service.store.inserting import insert_if_new
from loose_ends.service.store.tables import DeliveryRow
from loose_ends.service.telemetry import current_delivery, note


def webhook_routes(service: Service) -> APIRouter:
    router = APIRouter()

    @router.post("/webhooks/github")
    async def receive(request: Request) -> Response:
        body = await read_body(request, WEBHOOK_BYTES, "A webhook")
        if not _signed(body, request.headers.get("x-hub-signature-256", ""), service.credentials.webhook_secret):
            raise HTTPException(401, "X-Hub-Signature-256 is missing, or was not made with the App's webhook secret.")
        delivery, name = request.headers.get("x-github-delivery"), request.headers.get("x-github-event")
        if not delivery or not name:
            raise HTTPException(400, "X-GitHub-Delivery and X-GitHub-Event are required.")
        current_delivery.set(delivery)
        try:
            kind = f"{name}.{Envelope.model_validate_json(body).action}"
            event = EVENTS[kind].model_validate_json(body) if kind in EVENTS else None
        except ValidationError as error:
            fault = error.errors()[0]
            raise HTTPException(400, f"{'.'.join(map(str, fault['loc'])) or 'The body'}: {fault['msg']}") from None
        if event is None:
            return JSONResponse({"status": "ignored"})
        await run_in_threadpool(_store, service, delivery, kind, event)
        note("delivery accepted", event=kind)
        return JSONResponse({"status": "accepted"}, 202)

    return router


def _signed(body: bytes, signature: str, secret: str) -> bool:
    # githubkit would also take SHA-1, and raises on anything but ASCII.
    return signature.isascii() and signature.startswith("sha256=") and verify(secret, body, signature)


def _store(service: Service, delivery: str, kind: str, event: PullEvent) -> None:
    values = {"installation_id": event.installation.id, "event": kind, "payload": event.model_dump_json()}
    with service.database.writing.begin() as session:
        if insert_if_new(session, DeliveryRow, id=delivery, **values):
            enqueue(session, Job("delivery", delivery, pull_lane(event.repository.id, event.pull_request.number)))
