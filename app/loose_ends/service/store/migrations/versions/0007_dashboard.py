"""Sessions, and the ledger's index, which is filled once the migrations are done."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import TSVECTOR

revision = "0007"
down_revision = "0006"

_INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
_OUTCOMES = ("owed", "review", "minor", "trial", "fixed", "paid", "waived", "wrong", "abandoned")
_ADD_WORDS = "INSERT INTO listing_words (rowid, words) VALUES (new.id, new.words);"
_DROP_WORDS = "INSERT INTO listing_words (listing_words, rowid, words) VALUES ('delete', old.id, old.words);"
_SQLITE_SEARCH = (
    "CREATE VIRTUAL TABLE listing_words USING fts5"
    "(words, content=listings, content_rowid=id, tokenize=ascii, detail=none, columnsize=0)",
    f"CREATE TRIGGER listing_added AFTER INSERT ON listings BEGIN {_ADD_WORDS} END",
    f"CREATE TRIGGER listing_changed AFTER UPDATE OF words ON listings BEGIN {_DROP_WORDS} {_ADD_WORDS} END",
    f"CREATE TRIGGER listing_deleted AFTER DELETE ON listings BEGIN {_DROP_WORDS} END",
)
_entries = sa.table("entries", *map(sa.column, ("pull_id", "found_at", "closed_at", "logs_unquoted")))
_reviews = sa.table("reviews", sa.column("pull_id"), sa.column("started_at"), sa.column("config", sa.JSON))


def upgrade() -> None:
    op.create_table(
        "sessions",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("sealed", sa.Text(), nullable=False),
        sa.Column("checked_at", sa.DateTime(), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
    )
    _create_listings()
    op.create_table(
        "tallies",
        sa.Column("repository_id", _INTEGER, sa.ForeignKey("repositories.id", ondelete="CASCADE"), primary_key=True),
        *(sa.Column(name, sa.Text(), primary_key=True) for name in ("facet", "key")),
        sa.Column("audience", _INTEGER, primary_key=True),
        *(sa.Column(name, sa.Integer(), nullable=False) for name in _OUTCOMES),
        sqlite_with_rowid=False,
    )
    op.add_column("entries", sa.Column("closed_at", sa.DateTime()))
    op.add_column("entries", sa.Column("logs_unquoted", sa.Boolean(), nullable=False, server_default=sa.false()))
    # When an entry was closed was not kept, so its pull request's last review stands in. Relisting clears the others'.
    own = _reviews.c.pull_id == _entries.c.pull_id
    reviewed = sa.select(sa.func.max(_reviews.c.started_at)).where(own).scalar_subquery()
    closed_at = sa.case((reviewed > _entries.c.found_at, reviewed), else_=_entries.c.found_at)
    never = _reviews.c.config["value", "settings", "quote_logs"].as_string() == "never"
    op.execute(sa.update(_entries).values(closed_at=closed_at, logs_unquoted=sa.exists().where(own, never)))


def _create_listings() -> None:
    texts = ("finding_id", "outcome", "view", "rule", "severity", "state", "owner")
    op.create_table(
        "listings",
        sa.Column("id", _INTEGER, primary_key=True),
        *(sa.Column(name, _INTEGER, nullable=False) for name in ("repository_id", "pull_id", "audience", "rank")),
        *(sa.Column(name, sa.Text(), nullable=False) for name in texts),
        sa.Column("decided", sa.Boolean(), nullable=False),
        sa.Column("twin", sa.Text(), index=True),
        sa.Column("found_at", sa.DateTime(), nullable=False, index=True),
        sa.Column("closed_at", sa.DateTime()),
        sa.Column("words", TSVECTOR().with_variant(sa.Text(), "sqlite"), nullable=False),
        sa.ForeignKeyConstraint(["pull_id", "finding_id"], ["entries.pull_id", "entries.id"], ondelete="CASCADE"),
        sa.UniqueConstraint("pull_id", "finding_id"),
    )
    op.create_index("listings_in_order", "listings", ["view", "rank", "id", "repository_id"])
    for name in ("repository_id", "rule", "severity", "owner"):
        op.create_index(f"listings_by_{name}", "listings", ["view", name, "rank", "id"])
    if op.get_bind().dialect.name == "sqlite":
        for statement in _SQLITE_SEARCH:
            op.execute(statement)
    else:
        op.create_index("listing_words", "listings", ["words"], postgresql_using="gin")
