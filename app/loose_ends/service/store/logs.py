"""Agents' logs, kept redacted. Once a log has been seen, only time takes a step of it away."""

import gzip
from collections.abc import Iterable, Mapping
from io import BytesIO

import sqlalchemy as sa
from sqlalchemy.orm import Session

from loose_ends.core.agent_log import AgentLog
from loose_ends.github.api.replies import Pull
from loose_ends.inputs.logs import dump_log, parse_log
from loose_ends.inputs.redaction import Redactor, redact_log
from loose_ends.service.store.tables import LogRow, PullRow

KeptLogs = Mapping[int, AgentLog]  # by the id of its row, oldest first


def logs_of(session: Session, row: PullRow, pull: Pull) -> KeptLogs:
    """Its own, and those uploaded for its branch. A fork's branch only shares its name with one of the repository's."""
    uploaded = LogRow.branch == pull.head_ref if pull.fork is None and row.state != "merged" else sa.false()
    return _read(session, LogRow.repository_id == row.repository_id, (LogRow.pull_id == row.id) | uploaded)


def uploads_named(session: Session, repository_id: int, branch: str, name: str) -> KeptLogs:
    return _read(session, LogRow.repository_id == repository_id, LogRow.branch == branch, LogRow.name == name)


def rows_to_add(logs: Iterable[AgentLog], kept: KeptLogs, **owner: object) -> list[tuple[LogRow, list[int]]]:
    """A row for each log that tells something new, with the ids of the rows that it holds whole.

    This is slow for a long log, so it is done before a transaction begins.
    """
    rows = []
    for raw in logs:
        log = raw if raw in kept.values() else redact_log(raw, Redactor(thorough=True))
        if log not in kept.values():
            content = gzip.compress(dump_log(log), compresslevel=3)
            row = LogRow(name=log.name.replace("\0", ""), source=log.source, content=content, **owner)
            rows.append((row, [row_id for row_id, old in kept.items() if _grew_into(old, log)]))
    return rows


def add_rows(session: Session, rows: Iterable[tuple[LogRow, list[int]]]) -> None:
    for row, outgrown in rows:
        same_owner = sa.delete(LogRow).filter_by(pull_id=row.pull_id, branch=row.branch)
        session.execute(same_owner.where(LogRow.id.in_(outgrown)))
        session.add(row)


def claim_uploads(session: Session, row: PullRow, pull: Pull) -> None:
    """At the merge, so that a later branch of the same name starts with no log."""
    if pull.fork is None:
        uploads = sa.update(LogRow).filter_by(repository_id=row.repository_id, branch=pull.head_ref)
        session.execute(uploads.values(pull_id=row.id, branch=None))


def _read(session: Session, *conditions: sa.ColumnElement[bool]) -> KeptLogs:
    rows = session.scalars(sa.select(LogRow).where(*conditions).order_by(LogRow.id))
    return {row.id: parse_log(BytesIO(row.content), row.name, row.source) for row in rows}


def _grew_into(old: AgentLog, new: AgentLog) -> bool:
    return (old.name, old.task, old.steps) == (new.name, new.task, new.steps[: len(old.steps)])
