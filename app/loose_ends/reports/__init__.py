"""Renderings of a report. Each format is a module with `render(report, logs) -> str`, imported when asked for."""

from collections.abc import Sequence
from importlib import import_module

from loose_ends.core.agent_log import AgentLog
from loose_ends.core.settle import Report

FORMATS = {
    "text": "text",
    "json": "json_report",
    "markdown": "markdown",
    "sarif": "sarif",
    "html": "html",
}


def render(report: Report, format: str, logs: Sequence[AgentLog] = ()) -> str:
    rendered: str = import_module(f"{__name__}.{FORMATS[format]}").render(report, logs)
    return rendered
