"""Logs, one JSON object a line, that carry the delivery which caused the work."""

import json
import logging
import traceback
from contextvars import ContextVar
from datetime import UTC, datetime

current_delivery: ContextVar[str | None] = ContextVar("delivery", default=None)

_logger = logging.getLogger("loose_ends")


class _JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "message": record.getMessage(),
            "delivery": current_delivery.get(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info and record.exc_info[0]:
            # An exception's own text can quote code or a log, so only its type and its path through our code are kept.
            line["error"] = record.exc_info[0].__name__
            line["stack"] = [f"{f.filename}:{f.lineno} {f.name}" for f in traceback.extract_tb(record.exc_info[2])]
        return json.dumps({key: value for key, value in line.items() if value is not None})


def start_telemetry() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonLines())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    _logger.setLevel(logging.INFO)
    # Given a handler, DBOS adds none of its own.
    logging.getLogger("dbos").addHandler(logging.NullHandler())


def note(message: str, **fields: object) -> None:
    _logger.info(message, extra={"fields": fields})


def warn(message: str, **fields: object) -> None:
    _logger.warning(message, extra={"fields": fields})


def report_fault(error: BaseException, **fields: object) -> None:
    _logger.error("unexpected error", exc_info=error, extra={"fields": fields})
