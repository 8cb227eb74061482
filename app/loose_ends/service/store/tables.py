"""The tables. Whatever belongs to an installation hangs from one of its repositories, and is deleted with it."""

from datetime import datetime
from typing import Any, ClassVar, Literal
from uuid import uuid4

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import TSVECTOR
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship

from loose_ends.audit.reviewing import Followed, Reviewed
from loose_ends.core.finding import Decision, Finding, Lesson
from loose_ends.core.ledger import Ledger
from loose_ends.core.settings import Config
from loose_ends.github.api.replies import Pull, Repo
from loose_ends.service.store.columns import Moment, Stored, now

PullState = Literal["open", "closed", "merged"]
ReviewState = Literal[
    "started",
    "ruled",  # the rules have run, and the guard is awaited
    "done",
    "superseded",  # a later push came before the guard's turn
    "failed",
]
EntryState = Literal["open", "unverified", "deferred", "waived", "fulfilled", "removed"]
Outcome = Literal[
    "owed",  # deferred, or merged while it was still asked for
    "review",  # on a pull request that is still open
    "minor",
    "trial",
    "fixed",  # before the merge
    "paid",  # after it
    "waived",
    "wrong",
    "abandoned",  # with its pull request
]
AuditState = Literal["planning", "planned", "running", "stopped", "done"]  # once planned, it waits for a budget

AUDIT_NUMBER = 0  # of the pull request that holds an audit's findings. GitHub's start at 1.
OWED: tuple[EntryState, ...] = ("open", "unverified", "deferred")
UNFINISHED: tuple[ReviewState, ...] = ("started", "ruled")

# Jobs carry row ids, so an id must never be given out twice.
_IDS_NOT_REUSED = {"sqlite_autoincrement": True}


class Row(DeclarativeBase):
    type_annotation_map: ClassVar[dict[Any, Any]] = {
        int: sa.BigInteger().with_variant(sa.Integer, "sqlite"),
        datetime: Moment,
        **dict.fromkeys((str, PullState, ReviewState, EntryState, Outcome, AuditState), sa.Text),
        **{kind: Stored(kind) for kind in (Config, Decision, Finding, Ledger, Lesson, Pull, Repo, Reviewed, Followed)},
    }


def _belongs_to(table: str) -> Mapped[Any]:
    return mapped_column(sa.ForeignKey(f"{table}.id", ondelete="CASCADE"), index=True)


class AppRow(Row):
    """What `/setup` keeps: a row for the App's credentials, one for the link's secret, and one for the form."""

    __tablename__ = "app"

    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    credentials: Mapped[str]


class DeliveryRow(Row):
    """An acknowledged webhook."""

    __tablename__ = "deliveries"

    id: Mapped[str] = mapped_column(primary_key=True)
    installation_id: Mapped[int]
    event: Mapped[str]
    payload: Mapped[str | None]  # the fields that are used, until it has been acted on
    received_at: Mapped[datetime] = mapped_column(default=now, index=True)


class RepositoryRow(Row):
    __tablename__ = "repositories"
    __table_args__ = (sa.UniqueConstraint("installation_id", "github_id"), _IDS_NOT_REUSED)

    id: Mapped[int] = mapped_column(primary_key=True)
    installation_id: Mapped[int]
    github_id: Mapped[int]
    repo: Mapped[Repo]
    removed_at: Mapped[datetime | None]  # from the App. Its ledger is kept for a while, in case that was a slip


class PullRow(Row):
    __tablename__ = "pulls"
    __table_args__ = (sa.UniqueConstraint("repository_id", "number"), _IDS_NOT_REUSED)

    id: Mapped[int] = mapped_column(primary_key=True)
    repository_id: Mapped[int] = _belongs_to("repositories")
    number: Mapped[int]
    state: Mapped[PullState] = mapped_column(default="open")
    known: Mapped[Pull | None]  # as GitHub last described it, without its title and body
    # While these differ, GitHub may be showing something out of date.
    changes: Mapped[int] = mapped_column(default=0)
    published_changes: Mapped[int] = mapped_column(default=0)

    repository: Mapped[RepositoryRow] = relationship(lazy="joined", innerjoin=True)

    @property
    def is_audit(self) -> bool:
        return self.number == AUDIT_NUMBER

    @property
    def label(self) -> str:
        """What follows its repository's name."""
        return " audit" if self.is_audit else f"#{self.number}"


class ReviewRow(Row):
    """One review of one commit, and the check run that shows it."""

    __tablename__ = "reviews"
    __table_args__ = (_IDS_NOT_REUSED,)

    id: Mapped[int] = mapped_column(primary_key=True)
    pull_id: Mapped[int] = _belongs_to("pulls")
    head: Mapped[str] = mapped_column(index=True)
    base_ref: Mapped[str]
    state: Mapped[ReviewState] = mapped_column(default="started", index=True)
    revision: Mapped[int] = mapped_column(default=0)  # counts its starts; only the last one's result is kept
    afresh: Mapped[bool] = mapped_column(default=False)  # a person asked, so nothing comes from a cache
    approved: Mapped[bool] = mapped_column(default=False, server_default=sa.false())  # for the guard, though a fork's
    was_current: Mapped[bool] = mapped_column(default=False)  # its commit has been seen as the pull request's head
    ledger: Mapped[Ledger | None]
    config: Mapped[Config | None]  # without its rules: what it takes to settle the ledger
    check_key: Mapped[str] = mapped_column(default=lambda: uuid4().hex)  # finds the check run when its id was lost
    check_id: Mapped[int | None]
    published_state: Mapped[ReviewState | None]
    published_overruling: Mapped[str | None]  # the commit's result, where the check run shows that and not its own
    started_at: Mapped[datetime] = mapped_column(default=now)

    pull: Mapped[PullRow] = relationship(lazy="joined", innerjoin=True)


class QueueCheckRow(Row):
    """The check run on the commit that a merge queue made for a pull request."""

    __tablename__ = "queue_checks"

    pull_id: Mapped[int] = mapped_column(sa.ForeignKey("pulls.id", ondelete="CASCADE"), primary_key=True)
    head: Mapped[str] = mapped_column(primary_key=True)
    finished: Mapped[bool] = mapped_column(default=False)


class DecisionRow(Row):
    __tablename__ = "decisions"

    id: Mapped[int] = mapped_column(primary_key=True)
    pull_id: Mapped[int] = _belongs_to("pulls")
    command: Mapped[str]  # the comment or the click
    decision: Mapped[Decision]
    log: Mapped[str | None]  # where the finding arose, if in a log

    pull: Mapped[PullRow] = relationship(lazy="joined", innerjoin=True)


class LessonRow(Row):
    """A `wrong` that stands. Once revoked it folds nothing, but still counts as a false alarm."""

    __tablename__ = "lessons"
    __table_args__ = (_IDS_NOT_REUSED,)

    id: Mapped[int] = mapped_column(primary_key=True)
    pull_id: Mapped[int] = _belongs_to("pulls")
    rule: Mapped[str]
    lesson: Mapped[Lesson]
    given_at: Mapped[datetime] = mapped_column(default=now)
    revoked_at: Mapped[datetime | None]
    revoked_by: Mapped[str | None]

    pull: Mapped[PullRow] = relationship(lazy="joined", innerjoin=True)


class EntryRow(Row):
    """What became of one finding. It outlives the reviews and the merge."""

    __tablename__ = "entries"

    pull_id: Mapped[int] = mapped_column(sa.ForeignKey("pulls.id", ondelete="CASCADE"), primary_key=True)
    id: Mapped[str] = mapped_column(primary_key=True)
    finding: Mapped[Finding]
    state: Mapped[EntryState] = mapped_column(index=True)
    closed_by: Mapped[int | None]  # the number of the later pull request that saw to it
    found_at: Mapped[datetime] = mapped_column(default=now)
    # Copies from `finding`, to filter by.
    rule: Mapped[str] = mapped_column(server_default="")
    severity: Mapped[str] = mapped_column(server_default="")
    # Set for what is owed from the merge on.
    owner: Mapped[str | None] = mapped_column(index=True)
    due_at: Mapped[datetime | None] = mapped_column(index=True)
    closed_at: Mapped[datetime | None]
    logs_unquoted: Mapped[bool] = mapped_column(default=False, server_default=sa.false())  # `quote_logs: never`

    pull: Mapped[PullRow] = relationship(lazy="joined", innerjoin=True)


class ListingRow(Row):
    """What the ledger filters and orders an entry by. Only `listings` writes it."""

    __tablename__ = "listings"
    __table_args__ = (
        sa.ForeignKeyConstraint(["pull_id", "finding_id"], ["entries.pull_id", "entries.id"], ondelete="CASCADE"),
        sa.UniqueConstraint("pull_id", "finding_id"),
        sa.Index("listings_in_order", "view", "rank", "id", "repository_id"),
        *(
            sa.Index(f"listings_by_{it}", "view", it, "rank", "id")
            for it in ("repository_id", "rule", "severity", "owner")
        ),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    repository_id: Mapped[int]
    pull_id: Mapped[int]
    finding_id: Mapped[str]
    audience: Mapped[int]
    outcome: Mapped[Outcome]
    view: Mapped[str]  # its outcome; or `settled`; or `repeat`, where its twin is listed in its place
    rank: Mapped[int]  # within its view, lowest first
    rule: Mapped[str]
    severity: Mapped[str]
    state: Mapped[EntryState]
    owner: Mapped[str]
    decided: Mapped[bool]  # by a person, or by a later pull request
    twin: Mapped[str | None] = mapped_column(index=True)  # the same for one debt in several pull requests
    found_at: Mapped[datetime] = mapped_column(index=True)
    closed_at: Mapped[datetime | None]
    # Each follows a space. Their index, `listing_words`, differs by database, and is left to the migration.
    words: Mapped[str] = mapped_column(TSVECTOR().with_variant(sa.Text, "sqlite"))


class TallyRow(Row):
    """How many of a repository's listings had each outcome, among those with one rule, owner, week and so on."""

    __tablename__ = "tallies"
    __table_args__ = ({"sqlite_with_rowid": False},)

    repository_id: Mapped[int] = mapped_column(sa.ForeignKey("repositories.id", ondelete="CASCADE"), primary_key=True)
    facet: Mapped[str] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(primary_key=True)
    audience: Mapped[int] = mapped_column(primary_key=True)
    owed: Mapped[int] = mapped_column(sa.Integer)
    review: Mapped[int] = mapped_column(sa.Integer)
    minor: Mapped[int] = mapped_column(sa.Integer)
    trial: Mapped[int] = mapped_column(sa.Integer)
    fixed: Mapped[int] = mapped_column(sa.Integer)
    paid: Mapped[int] = mapped_column(sa.Integer)
    waived: Mapped[int] = mapped_column(sa.Integer)
    wrong: Mapped[int] = mapped_column(sa.Integer)
    abandoned: Mapped[int] = mapped_column(sa.Integer)


class AuditRow(Row):
    """A repository's latest audit."""

    __tablename__ = "audits"
    __table_args__ = (_IDS_NOT_REUSED,)

    id: Mapped[int] = mapped_column(primary_key=True)
    repository_id: Mapped[int] = mapped_column(sa.ForeignKey("repositories.id", ondelete="CASCADE"), unique=True)
    since: Mapped[datetime]
    by: Mapped[str]
    started_at: Mapped[datetime] = mapped_column(default=now)
    state: Mapped[AuditState] = mapped_column(default="planning")
    fault: Mapped[str | None]  # why it stopped, where nobody asked it to
    turn: Mapped[int] = mapped_column(default=0)  # counts the jobs that were asked for
    waits: Mapped[int] = mapped_column(default=0)  # the turns in a row that it has left to pull requests
    head: Mapped[str | None]  # once it is planned
    changes: Mapped[int] = mapped_column(default=0)
    done: Mapped[int] = mapped_column(default=0)
    rules_alone: Mapped[bool] = mapped_column(default=False)
    expected_tokens: Mapped[int | None]
    expected_usd: Mapped[float | None] = mapped_column(sa.Double)
    budget_tokens: Mapped[int | None]
    budget_usd: Mapped[float | None] = mapped_column(sa.Double)
    spent_tokens: Mapped[int] = mapped_column(default=0)
    spent_usd: Mapped[float] = mapped_column(sa.Double, default=0)

    repository: Mapped[RepositoryRow] = relationship(lazy="joined", innerjoin=True)


class AuditedChangeRow(Row):
    """One change's result, until its audit is done."""

    __tablename__ = "audited_changes"

    audit_id: Mapped[int] = mapped_column(sa.ForeignKey("audits.id", ondelete="CASCADE"), primary_key=True)
    commit: Mapped[str] = mapped_column(primary_key=True)
    reviewed: Mapped[Reviewed]
    followed: Mapped[Followed]
    log_ids: Mapped[list[int]] = mapped_column(sa.JSON)


class SessionRow(Row):
    """A person who has signed in to the dashboard."""

    __tablename__ = "sessions"

    id: Mapped[str] = mapped_column(primary_key=True)
    sealed: Mapped[str]  # their login, their token and their repositories
    checked_at: Mapped[datetime]
    expires_at: Mapped[datetime]


class LogRow(Row):
    """A redacted log: a pull request's, or one that was uploaded for a branch."""

    __tablename__ = "logs"
    __table_args__ = (_IDS_NOT_REUSED,)

    id: Mapped[int] = mapped_column(primary_key=True)
    repository_id: Mapped[int] = _belongs_to("repositories")
    pull_id: Mapped[int | None] = _belongs_to("pulls")
    branch: Mapped[str | None]
    name: Mapped[str]
    source: Mapped[str]
    content: Mapped[bytes]
    stored_at: Mapped[datetime] = mapped_column(default=now, index=True)


class TokenRow(Row):
    """Leave to upload logs to one repository."""

    __tablename__ = "tokens"
    __table_args__ = (_IDS_NOT_REUSED,)

    id: Mapped[int] = mapped_column(primary_key=True)
    repository_id: Mapped[int] = _belongs_to("repositories")
    digest: Mapped[str] = mapped_column(unique=True)
    label: Mapped[str]
    created_at: Mapped[datetime] = mapped_column(default=now)
    used_at: Mapped[datetime | None]

    repository: Mapped[RepositoryRow] = relationship(lazy="joined", innerjoin=True)


class GuardReplyRow(Row):
    __tablename__ = "guard_replies"

    repository_id: Mapped[int] = mapped_column(sa.ForeignKey("repositories.id", ondelete="CASCADE"), primary_key=True)
    key: Mapped[str] = mapped_column(primary_key=True)
    reply: Mapped[str]
    stored_at: Mapped[datetime] = mapped_column(default=now, index=True)


class SpendingRow(Row):
    """One call to the model. Until it ends, this is its prompt, with room held for its longest reply."""

    __tablename__ = "spending"

    id: Mapped[int] = mapped_column(primary_key=True)
    repository_id: Mapped[int] = _belongs_to("repositories")
    tokens: Mapped[int]
    cost_usd: Mapped[float | None] = mapped_column(sa.Double)  # None where the price is unknown
    held_tokens: Mapped[int | None]
    held_usd: Mapped[float | None] = mapped_column(sa.Double)
    spent_at: Mapped[datetime] = mapped_column(default=now, index=True)


class WorkerRow(Row):
    __tablename__ = "workers"

    id: Mapped[str] = mapped_column(primary_key=True)
    seen_at: Mapped[datetime]


class BookmarkRow(Row):
    """How far a recurring job has got."""

    __tablename__ = "bookmarks"

    name: Mapped[str] = mapped_column(primary_key=True)
    at: Mapped[datetime]
