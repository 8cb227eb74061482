"""Agents' logs, kept redacted. Once a log has been seen, only time takes a step of it away."""

import gzip
import hmac
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from io import BytesIO

import sqlalchemy as sa
from sqlalchemy.orm import Session

from loose_ends.core.agent_log import AgentLog
from loose_ends.core.rule import Vocabulary
from loose_ends.github.api.replies import Pull
from loose_ends.inputs.logs import dump_log, parse_log
from loose_ends.inputs.redaction import Redactor
from loose_ends.inputs.redaction.documents import texts_of
from loose_ends.rules.secrets import learn_logs
from loose_ends.service.settings import Credentials
from loose_ends.service.store.tables import LogRow, PullRow, RepositoryRow

KeptLogs = Mapping[int, AgentLog]  # by the id of its row, oldest first


def logs_of(session: Session, row: PullRow, pull: Pull) -> KeptLogs:
    """Its own, and those uploaded for its branch. A fork's branch only shares its name with one of the repository's."""
    uploaded = LogRow.branch == pull.head_ref if pull.fork is None and row.state != "merged" else sa.false()
    return _read(session, LogRow.repository_id == row.repository_id, (LogRow.pull_id == row.id) | uploaded)


def uploads_for(session: Session, repository_id: int, branch: str) -> KeptLogs:
    return _read(session, LogRow.repository_id == repository_id, LogRow.branch == branch)


def logs_with_ids(session: Session, ids: Sequence[int]) -> KeptLogs:
    return _read(session, LogRow.id.in_(ids))


def tag_key(credentials: Credentials, repository: RepositoryRow) -> bytes:
    """Without it, a stored tag cannot be used to try guesses at a password."""
    return hmac.digest(credentials.private_key.encode(), f"log tags {repository.github_id}".encode(), "sha256")


@dataclass(frozen=True, slots=True)
class Additions:
    rows: tuple[tuple[LogRow, list[int]], ...]  # each with the ids of the rows that it holds whole
    corrections: Mapping[int, bytes]  # for rows with a value that only a later text has shown to be a secret


def additions(
    logs: Sequence[AgentLog],
    kept: KeptLogs,
    *,
    key: bytes,
    vocabulary: Sequence[Vocabulary],
    beside: Iterable[str] = (),
    **owner: object,
) -> Additions:
    """A row for each log that tells something new. `beside` are the pull request's other texts.

    This is slow for a long log, so it is done before a transaction begins.
    """
    if not logs:
        return Additions((), {})
    new = [log for log in logs if log not in kept.values()]
    redactor = learn_logs(Redactor(thorough=True, key=key), logs, vocabulary)
    redactor.learn([*texts_of((*kept.values(), *new)), *beside])
    corrected = {row_id: redactor.tagged(old) for row_id, old in kept.items()}
    rows = []
    for log in map(redactor.tagged, new):
        if log not in corrected.values():
            row = LogRow(name=log.name.replace("\0", ""), source=log.source, content=_packed(log), **owner)
            rows.append((row, [row_id for row_id, old in corrected.items() if _grew_into(old, log)]))
    return Additions(tuple(rows), {row_id: _packed(log) for row_id, log in corrected.items() if log != kept[row_id]})


def add(session: Session, added: Additions) -> None:
    for row_id, content in added.corrections.items():
        session.execute(sa.update(LogRow).filter_by(id=row_id).values(content=content))
    for row, outgrown in added.rows:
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


def _packed(log: AgentLog) -> bytes:
    return gzip.compress(dump_log(log), compresslevel=3)
