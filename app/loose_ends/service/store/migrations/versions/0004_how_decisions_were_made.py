"""When a repository was removed from the App, and how each decision was made."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_ROLES = ("write", "maintain", "admin")
_decisions = sa.table("decisions", *map(sa.column, ("id", "pull_id", "command")), sa.column("decision", sa.JSON))
_pulls = sa.table("pulls", sa.column("id"), sa.column("number"), sa.column("known", sa.JSON))
_reviews = sa.table("reviews", sa.column("pull_id"), sa.column("config", sa.JSON))


def upgrade() -> None:
    op.add_column("repositories", sa.Column("removed_at", sa.DateTime()))
    database = op.get_bind()
    made = sa.select(_decisions, _pulls.c.number, _pulls.c.known).where(_pulls.c.id == _decisions.c.pull_id)
    for row in database.execute(made).all():
        decision, pull = row.decision["value"], row.known["value"] if row.known else {}
        # Its maker's role was not kept, but was at least the one that the settings asked for.
        configs = database.scalars(sa.select(_reviews.c.config).filter_by(pull_id=row.pull_id))
        roles = [config["value"]["settings"]["waivers"]["role"] for config in configs if config]
        decision |= {
            "pull": row.number,
            "base_ref": pull.get("base_ref"),
            "role": min(roles, key=_ROLES.index, default="write"),
            "by_author": decision["by"].casefold() == pull.get("author", "").casefold(),
            "clicked": row.command.startswith("button-"),
        }
        database.execute(sa.update(_decisions).filter_by(id=row.id).values(decision=row.decision))
