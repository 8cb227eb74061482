"""Lessons, and an owner and a date for what is owed after a merge."""

from datetime import timedelta

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
_ADDED = (("rule", sa.Text), ("severity", sa.Text), ("owner", sa.Text), ("due_at", sa.DateTime))
_entries = sa.table(
    "entries",
    *map(sa.column, ("pull_id", "id", "state")),
    sa.column("finding", sa.JSON),
    *(sa.column(name, kind) for name, kind in _ADDED),
)
_pulls = sa.table("pulls", sa.column("id"), sa.column("state"), sa.column("known", sa.JSON))
_reviews = sa.table("reviews", sa.column("pull_id"), sa.column("started_at", sa.DateTime))


def upgrade() -> None:
    op.create_table(
        "lessons",
        sa.Column("id", _INTEGER, primary_key=True),
        sa.Column("pull_id", _INTEGER, sa.ForeignKey("pulls.id", ondelete="CASCADE"), nullable=False, index=True),
        sa.Column("rule", sa.Text(), nullable=False),
        sa.Column("lesson", sa.JSON(), nullable=False),
        sa.Column("given_at", sa.DateTime(), nullable=False),
        sa.Column("revoked_at", sa.DateTime()),
        sa.Column("revoked_by", sa.Text()),
        sqlite_autoincrement=True,
    )
    for name in ("rule", "severity"):
        op.add_column("entries", sa.Column(name, sa.Text(), nullable=False, server_default=""))
    op.add_column("entries", sa.Column("owner", sa.Text(), index=True))
    op.add_column("entries", sa.Column("due_at", sa.DateTime(), index=True))
    _fill_entries()


def _fill_entries() -> None:
    """The time of a merge was not kept, so the days count from the pull request's last review."""
    database = op.get_bind()
    reviewed = sa.select(sa.func.max(_reviews.c.started_at)).where(_reviews.c.pull_id == _pulls.c.id).scalar_subquery()
    stored = sa.select(_entries, _pulls.c.state.label("pull_state"), _pulls.c.known, reviewed.label("reviewed"))
    for row in database.execute(stored.where(_pulls.c.id == _entries.c.pull_id)).all():
        finding, deferred = row.finding["value"], row.state == "deferred"
        values = {"rule": finding["rule"], "severity": finding["severity"]}
        asked_for = row.state in ("open", "unverified") and (finding["severity"] != "low" or finding["blocking"])
        if (
            row.pull_state == "merged"
            and row.known
            and row.reviewed
            and (deferred or asked_for)
            and not finding["shadow"]
        ):
            values["owner"] = finding["decision"]["by"] if deferred else row.known["value"]["author"]
            values["due_at"] = row.reviewed + timedelta(days=7 if finding["severity"] == "high" else 30)
        database.execute(sa.update(_entries).filter_by(pull_id=row.pull_id, id=row.id).values(values))
