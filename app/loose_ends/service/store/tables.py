"""The tables. Whatever belongs to an installation hangs from one of its repositories, and is deleted with it."""

from datetime import datetime
from typing import Any, ClassVar, Literal
from uuid import uuid4

import sqlalchemy as sa
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship

from loose_ends.core.ledger import Ledger
from loose_ends.core.settings import Config
from loose_ends.github.pulls import Repo
from loose_ends.service.store.columns import Moment, Stored, now

ReviewState = Literal["started", "done"]

# Jobs carry row ids, so an id must never be given out twice.
_IDS_NOT_REUSED = {"sqlite_autoincrement": True}


class Row(DeclarativeBase):
    type_annotation_map: ClassVar[dict[Any, Any]] = {
        int: sa.BigInteger().with_variant(sa.Integer, "sqlite"),
        str: sa.Text,
        datetime: Moment,
        ReviewState: sa.Text,
        **{kind: Stored(kind) for kind in (Config, Ledger, Repo)},
    }


def _parent(table: str) -> Mapped[int]:
    return mapped_column(sa.ForeignKey(f"{table}.id", ondelete="CASCADE"), index=True)


class DeliveryRow(Row):
    """An acknowledged webhook, cut down to the fields that are used."""

    __tablename__ = "deliveries"

    id: Mapped[str] = mapped_column(primary_key=True)
    installation_id: Mapped[int] = mapped_column(index=True)
    event: Mapped[str]
    payload: Mapped[str | None]  # dropped once it has been acted on
    received_at: Mapped[datetime] = mapped_column(default=now, index=True)


class RepositoryRow(Row):
    __tablename__ = "repositories"
    __table_args__ = (sa.UniqueConstraint("installation_id", "github_id"), _IDS_NOT_REUSED)

    id: Mapped[int] = mapped_column(primary_key=True)
    installation_id: Mapped[int]
    github_id: Mapped[int]
    name: Mapped[str] = mapped_column(index=True)  # owner/name, in lower case
    repo: Mapped[Repo]


class PullRow(Row):
    __tablename__ = "pulls"
    __table_args__ = (sa.UniqueConstraint("repository_id", "number"), _IDS_NOT_REUSED)

    id: Mapped[int] = mapped_column(primary_key=True)
    repository_id: Mapped[int] = _parent("repositories")
    number: Mapped[int]
    shown_review_id: Mapped[int | None]  # the review that the pull request last showed as its current one

    repository: Mapped[RepositoryRow] = relationship(lazy="joined", innerjoin=True)


class ReviewRow(Row):
    """One review of one commit, and the check run that shows it."""

    __tablename__ = "reviews"
    __table_args__ = (_IDS_NOT_REUSED,)

    id: Mapped[int] = mapped_column(primary_key=True)
    pull_id: Mapped[int] = _parent("pulls")
    head: Mapped[str] = mapped_column(index=True)
    base_ref: Mapped[str]
    state: Mapped[ReviewState] = mapped_column(default="started", index=True)
    ledger: Mapped[Ledger | None]
    config: Mapped[Config | None]  # without its rules: what it takes to settle the ledger
    check_key: Mapped[str] = mapped_column(default=lambda: uuid4().hex)  # finds the check run when its id was lost
    check_id: Mapped[int | None]
    published_state: Mapped[ReviewState | None]
    created_at: Mapped[datetime] = mapped_column(default=now)

    pull: Mapped[PullRow] = relationship(lazy="joined", innerjoin=True)
