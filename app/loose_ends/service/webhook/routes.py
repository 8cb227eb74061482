"""`POST /webhooks/github`: verify, store, reply."""

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import JSONResponse
from githubkit.webhooks import verify
from pydantic import ValidationError

from loose_ends.core.limits import WEBHOOK_BYTES
from loose_ends.service.context import Service
from loose_ends.service.events import EVENTS, Envelope, RepositoryEvent
from loose_ends.service.metrics import DELIVERIES
from loose_ends.service.store.database import DATABASE_AWAY
from loose_ends.service.telemetry import current_delivery, note, warn
from loose_ends.service.webhook.bodies import chunks_within
from loose_ends.service.webhook.inbox import Delivery, Inbox

_LONGEST_ID = 200
_CAUSES = {400: "malformed", 401: "not signed with the App's webhook secret", 413: "too large"}


def webhook_routes(service: Service) -> APIRouter:
    router, inbox = APIRouter(), Inbox(service.database)

    @router.post("/webhooks/github")
    async def receive(request: Request) -> Response:
        try:
            delivery = _parse(request, await _verified_body(request, service.credentials.webhook_secret))
        except HTTPException as refusal:
            DELIVERIES.labels(refusal.status_code).inc()
            warn("delivery refused", status=refusal.status_code, cause=_CAUSES[refusal.status_code])
            raise
        if delivery is None or not _is_wanted(service, delivery):
            DELIVERIES.labels(200).inc()
            return JSONResponse({"status": "ignored"})
        try:
            await inbox.put(delivery)
        except DATABASE_AWAY:
            DELIVERIES.labels(503).inc()
            raise
        DELIVERIES.labels(202).inc()
        note("delivery accepted", event=delivery.kind)
        return JSONResponse({"status": "accepted"}, 202)

    return router


async def _verified_body(request: Request, secret: str) -> bytes:
    body = b"".join([chunk async for chunk in chunks_within(request, WEBHOOK_BYTES, "A webhook")])
    signature = request.headers.get("x-hub-signature-256", "")
    # githubkit would also take SHA-1, and raises on anything but ASCII.
    if not (signature.isascii() and signature.startswith("sha256=") and verify(secret, body, signature)):
        raise HTTPException(401, "X-Hub-Signature-256 is missing, or was not made with the App's webhook secret.")
    return body


def _parse(request: Request, body: bytes) -> Delivery | None:
    delivery_id, name = request.headers.get("x-github-delivery", ""), request.headers.get("x-github-event")
    if not name or not 0 < len(delivery_id) <= _LONGEST_ID:
        raise HTTPException(400, "X-GitHub-Delivery and X-GitHub-Event are required.")
    current_delivery.set(delivery_id)
    try:
        kind = f"{name}.{Envelope.model_validate_json(body).action}"
        return Delivery(delivery_id, kind, EVENTS[kind].model_validate_json(body)) if kind in EVENTS else None
    except ValidationError as error:
        fault = error.errors()[0]
        raise HTTPException(400, f"{'.'.join(map(str, fault['loc'])) or 'The body'}: {fault['msg']}") from None


def _is_wanted(service: Service, delivery: Delivery) -> bool:
    event = delivery.event
    if isinstance(event, RepositoryEvent) and not service.settings.allows(event.repository.full_name):
        note("delivery ignored: its owner is not allowed", repository=event.repository.full_name)
        return False
    return event.is_used
