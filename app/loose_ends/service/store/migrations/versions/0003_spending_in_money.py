"""What a call cost, and the room that it holds while it is under way."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("spending", sa.Column("cost_usd", sa.Double()))
    op.add_column("spending", sa.Column("held_tokens", sa.BigInteger().with_variant(sa.Integer(), "sqlite")))
    op.add_column("spending", sa.Column("held_usd", sa.Double()))
