"""Audits, and what each has reviewed so far."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

_INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    repository = sa.ForeignKey("repositories.id", ondelete="CASCADE")
    op.create_table(
        "audits",
        sa.Column("id", _INTEGER, primary_key=True),
        sa.Column("repository_id", _INTEGER, repository, nullable=False, unique=True),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("by", "state")),
        *(sa.Column(name, sa.Text()) for name in ("head", "fault")),
        *(sa.Column(name, sa.DateTime(), nullable=False) for name in ("since", "started_at")),
        *(sa.Column(name, _INTEGER, nullable=False) for name in ("turn", "waits", "changes", "done", "spent_tokens")),
        *(sa.Column(name, _INTEGER) for name in ("expected_tokens", "budget_tokens")),
        *(sa.Column(name, sa.Double()) for name in ("expected_usd", "budget_usd")),
        sa.Column("spent_usd", sa.Double(), nullable=False),
        sa.Column("rules_alone", sa.Boolean(), nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "audited_changes",
        sa.Column("audit_id", _INTEGER, sa.ForeignKey("audits.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("commit", sa.Text(), primary_key=True),
        *(sa.Column(name, sa.JSON(), nullable=False) for name in ("reviewed", "followed", "log_ids")),
    )
