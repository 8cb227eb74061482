"""Logs, one JSON object a line, and faults for Sentry. Both carry the delivery's id, and neither holds users' text."""

import json
import logging
import traceback
from contextvars import ContextVar
from datetime import UTC, datetime

import sentry_sdk
from sentry_sdk.types import Event, Hint

from loose_ends.service.settings import ServiceSettings

current_delivery: ContextVar[str | None] = ContextVar("delivery", default=None)

_logger = logging.getLogger("loose_ends")


class _JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        message = record.getMessage()
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            # After a colon, libraries quote an exception or its traceback.
            "message": message if record.name == _logger.name else message.partition(":")[0],
            "delivery": current_delivery.get(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info and record.exc_info[0]:
            # An exception's own text can quote code or a log, so only its type and its path through our code are kept.
            line["error"] = record.exc_info[0].__name__
            line["stack"] = [f"{f.filename}:{f.lineno} {f.name}" for f in traceback.extract_tb(record.exc_info[2])]
        return json.dumps({key: value for key, value in line.items() if value is not None})


def start_telemetry(settings: ServiceSettings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonLines())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    _logger.setLevel(logging.INFO)
    # Given a handler, DBOS adds none of its own.
    logging.getLogger("dbos").addHandler(logging.NullHandler())
    if settings.sentry_dsn:
        _start_sentry(settings.sentry_dsn.get_secret_value())


def note(message: str, **fields: object) -> None:
    _logger.info(message, extra={"fields": fields})


def warn(message: str, **fields: object) -> None:
    _logger.warning(message, extra={"fields": fields})


def report_fault(error: BaseException, **fields: object) -> None:
    _logger.error("unexpected error", exc_info=error, extra={"fields": fields})
    tags = {"delivery": current_delivery.get(), **fields}
    sentry_sdk.capture_exception(error, tags={key: str(value) for key, value in tags.items() if value is not None})


def _start_sentry(dsn: str) -> None:
    sentry_sdk.init(
        dsn,
        before_send=_without_text,
        max_breadcrumbs=0,
        trace_propagation_targets=[],
        # The integrations would add requests, log lines and the command line.
        default_integrations=False,
        auto_enabling_integrations=False,
        data_collection={"stack_frame_variables": False, "frame_context_lines": 0, "user_info": False},
    )


def _without_text(event: Event, _hint: Hint) -> Event:
    for exception in event.get("exception", {}).get("values", []):
        exception["value"] = ""
    return event
