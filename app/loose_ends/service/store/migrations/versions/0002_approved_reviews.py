"""Whether a maintainer sent a fork's commit to the guard."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("reviews", sa.Column("approved", sa.Boolean(), nullable=False, server_default=sa.false()))
