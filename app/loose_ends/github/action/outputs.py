"""What the Action tells the workflow: annotations, the job's summary, and outputs."""

import os
from pathlib import Path

from loose_ends.core.settle import Report
from loose_ends.github.publish.check import annotations_of
from loose_ends.reports import render
from loose_ends.reports.markdown import summary, title
from loose_ends.reports.markup import Site

_COMMANDS = {"failure": "error", "warning": "warning", "notice": "notice"}
_MESSAGE_ESCAPES = {"%": "%25", "\r": "%0D", "\n": "%0A"}
_PROPERTY_ESCAPES = {**_MESSAGE_ESCAPES, ":": "%3A", ",": "%2C"}


def tell(level: str, message: str, **properties: object) -> None:
    """Escaped, so that text from the change cannot start a workflow command of its own."""
    listed = ",".join(f"{key}={_escaped(str(value), _PROPERTY_ESCAPES)}" for key, value in properties.items())
    print(f"::{level} {listed}::{_escaped(message, _MESSAGE_ESCAPES)}")


def write_results(report: Report, site: Site, folder: Path) -> None:
    for mark in annotations_of(report, site):
        tell(_COMMANDS[mark.annotation_level], mark.message, file=mark.path, line=mark.start_line, title=mark.title)
    print(f"Loose Ends: {title(report)}")
    _append("GITHUB_STEP_SUMMARY", f"## Loose Ends: {title(report)}\n\n{summary(report, site)}\n")
    outputs: dict[str, object] = {
        "verdict": report.verdict,
        "conclusion": report.conclusion,
        "blocking": sum(finding.blocking for finding in report.findings),
    }
    for format in ("json", "sarif"):
        outputs[format] = path = folder / f"loose-ends.{format}"
        path.write_text(render(report, format), encoding="utf-8")
    _append("GITHUB_OUTPUT", "".join(f"{name}={value}\n" for name, value in outputs.items()))


def _escaped(text: str, escapes: dict[str, str]) -> str:
    return text.translate(str.maketrans(escapes))


def _append(variable: str, text: str) -> None:
    with Path(os.environ[variable]).open("a", encoding="utf-8") as file:
        file.write(text)
