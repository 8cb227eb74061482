"""What the workflow tells the Action through its environment, and what the Action tells the workflow."""

import glob
import os
from pathlib import Path

from pydantic import AliasPath, Field

from loose_ends.core.agent_log import AgentLog
from loose_ends.core.coverage import Gap
from loose_ends.core.errors import InputError
from loose_ends.core.settle import Report
from loose_ends.github.api.client import Reply
from loose_ends.github.api.replies import Repo, Sha
from loose_ends.github.publish.check import annotations_of, queued_number
from loose_ends.github.publish.comments import Comment
from loose_ends.inputs.logs import parse_log
from loose_ends.reports import render
from loose_ends.reports.markdown import summary, title
from loose_ends.reports.markup import Site
from loose_ends.reports.privacy import report_for

_COMMANDS = {"failure": "error", "warning": "warning", "notice": "notice"}
_MESSAGE_ESCAPES = {"%": "%25", "\r": "%0D", "\n": "%0A"}
_PROPERTY_ESCAPES = {**_MESSAGE_ESCAPES, ":": "%3A", ",": "%2C"}


class _Head(Reply):
    sha: Sha


class _PullRequest(Reply):
    number: int
    head: _Head
    updated_at: str = ""


class _Issue(Reply):
    number: int
    pull_request: Reply | None = None


class _MergeGroup(Reply):
    head_ref: str
    head_sha: Sha
    base_sha: Sha


class Event(Reply):
    repository: Repo
    pull_request: _PullRequest | None = None
    issue: _Issue | None = None
    comment: Comment | None = None
    merge_group: _MergeGroup | None = None
    former_base: str | None = Field(None, validation_alias=AliasPath("changes", "base", "ref", "from"))

    @property
    def pull_number(self) -> int | None:
        if self.merge_group:
            return queued_number(self.merge_group.head_ref)
        subject = self.pull_request or (self.issue if self.issue and self.issue.pull_request else None)
        return subject.number if subject else None

    @property
    def at(self) -> str | None:
        """By GitHub's clock. A re-run is given the first run's event, so a later comment is about this head."""
        if self.comment:
            return self.comment.created_at
        return self.pull_request.updated_at if self.pull_request else None


def read_event() -> Event:
    if not (path := os.environ.get("GITHUB_EVENT_PATH")):
        raise InputError("This runs inside a GitHub Actions workflow. Elsewhere, use `loose-ends review`.")
    return Event.model_validate_json(Path(path).read_bytes())


def given_logs() -> tuple[list[AgentLog], list[Gap]]:
    """The `log` input holds a path or a pattern on each line. One that matches nothing is a log that was lost."""
    logs, gaps = [], []
    for pattern in filter(None, map(str.strip, os.environ.get("INPUT_LOG", "").splitlines())):
        paths = sorted(glob.glob(os.path.expanduser(pattern), recursive=True, include_hidden=True))  # noqa: PTH111, PTH207
        files = [path for path in map(Path, paths) if path.is_file()]
        if not files:
            gaps.append(Gap("log-unreadable", "The workflow names this log, and there is no such file.", pattern))
        for file in files:
            try:
                with file.open("rb") as stream:
                    logs.append(parse_log(stream, file.name, source="workflow"))
            except (InputError, OSError) as error:
                gaps.append(Gap("log-unreadable", str(error), file.name))
    return logs, gaps


def tell(level: str, message: str, **properties: object) -> None:
    """Escaped, so that text from the change cannot start a workflow command of its own."""
    listed = ",".join(f"{key}={_escaped(str(value), _PROPERTY_ESCAPES)}" for key, value in properties.items())
    print(f"::{level} {listed}::{_escaped(message, _MESSAGE_ESCAPES)}")


def write_results(report: Report, site: Site, folder: Path) -> None:
    for mark in annotations_of(report, site):
        tell(_COMMANDS[mark.annotation_level], mark.message, file=mark.path, line=mark.start_line, title=mark.title)
    print(f"Loose Ends: {title(report)}")
    write_summary(f"## Loose Ends: {title(report)}\n\n{summary(report, site)}")
    outputs: dict[str, object] = {
        "verdict": report.verdict,
        "conclusion": report.conclusion,
        "complete": str(report.coverage.complete).lower(),
        "blocking": sum(finding.blocking for finding in report.findings),
    }
    for format in ("json", "sarif"):
        outputs[format] = path = folder / f"loose-ends.{format}"
        path.write_text(render(report_for(report, site), format), encoding="utf-8")
    _append("GITHUB_OUTPUT", "".join(f"{name}={value}\n" for name, value in outputs.items()))


def write_summary(text: str) -> None:
    _append("GITHUB_STEP_SUMMARY", f"{text}\n")


def _escaped(text: str, escapes: dict[str, str]) -> str:
    return text.translate(str.maketrans(escapes))


def _append(variable: str, text: str) -> None:
    with Path(os.environ[variable]).open("a", encoding="utf-8") as file:
        file.write(text)
