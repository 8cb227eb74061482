"""What the first release stored must open, whole, in every later one. The samples are never written again."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa

from examples import story
from loose_ends import engine
from loose_ends.config import default_config
from loose_ends.core.settle import settle
from loose_ends.github.memory import recall
from loose_ends.inputs.git.change import commit_change
from loose_ends.service.settings import Credentials, ServiceSettings
from loose_ends.service.setup.saved import saved_credentials
from loose_ends.service.store.columns import Stored
from loose_ends.service.store.database import open_database
from loose_ends.service.store.tables import DecisionRow, Row
from loose_ends.service.store.tokens import use_token
from tests.support.cli import loose_ends
from tests.support.repos import make_repo

SAMPLES = Path(__file__).with_name("version-1")
UPLOAD_TOKEN = "loose_ends_" + "e08b2664d6db97abb1c80bceb55c32e8213ca858c91e027c"


@pytest.fixture
def as_written():
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript((SAMPLES / "service.sql").read_text())
        yield connection


@pytest.fixture
def url(as_written, tmp_path):
    with closing(sqlite3.connect(tmp_path / "service.sqlite")) as copy:
        as_written.backup(copy)
    return f"sqlite:///{tmp_path / 'service.sqlite'}"


@pytest.fixture
def database(url):
    opened = open_database(url)
    yield opened
    opened.engine.dispose()


def leaves(value, path=()):
    if not isinstance(value, dict | list):
        return {(path, value)}
    parts = value.items() if isinstance(value, dict) else enumerate(value)
    return set().union(*(leaves(part, (*path, key)) for key, part in parts))


def test_the_ledger_and_the_figures_are_as_they_were(url):
    env = {"LOOSE_ENDS_DATABASE_URL": url}

    (debt,) = loose_ends("ledger", "--format", "json", env=env).json["findings"]
    total = loose_ends("stats", "--since", "2026-01-01", "--format", "json", env=env).json["total"]

    assert (debt["id"], debt["state"], debt["decisions"][0]["reason"]) == ("nyryvjdz", "deferred", "after the launch")
    assert [total[name] for name in ("pull_requests", "found", "deferred", "open", "tokens")] == [2, 2, 1, 1, 8528]


def test_no_stored_field_is_dropped_on_reading(as_written, database):
    """A field that is renamed, and has a default, would load without an error."""
    tables = as_written.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
    known = (Row.metadata.tables[name] for (name,) in tables if name not in ("alembic_version", "sqlite_sequence"))
    columns = [column for table in known for column in table.columns if isinstance(column.type, Stored)]
    assert len(columns) >= 6
    for column in columns:
        written = as_written.execute(f"SELECT {column.name} FROM {column.table.name} ORDER BY rowid").fetchall()
        with database.reading() as session:
            loaded = session.scalars(sa.select(column).order_by(sa.text("rowid"))).all()
        before = leaves([json.loads(text)["value"] for (text,) in written])
        assert before and before <= leaves([column.type.process_bind_param(it, None)["value"] for it in loaded])


def test_a_decision_is_given_the_pull_request_and_the_base_where_it_was_made(database):
    with database.reading() as session:
        (made,) = session.scalars(sa.select(DecisionRow.decision))

    assert (made.pull, made.base_ref, made.role, made.by_author, made.clicked) == (1, "main", "write", False, False)


def test_what_was_owed_after_a_merge_is_given_an_owner_and_a_date(as_written, url):
    with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as merging, merging:
        merging.execute("UPDATE pulls SET state = 'merged'")

    debts = loose_ends("ledger", "--format", "json", env={"LOOSE_ENDS_DATABASE_URL": url}).json["findings"]

    (deferred,) = (debt for debt in debts if debt["state"] == "deferred")
    assert (deferred["owner"], deferred["due_at"][:10]) == ("maintainer", "2027-01-02")


def test_the_credentials_and_an_upload_token_still_work(database):
    credentials = saved_credentials(ServiceSettings(credentials_passphrase="sample"), database)

    assert credentials == Credentials(7, "the key", "the secret")
    with database.writing.begin() as session:
        assert use_token(session, UPLOAD_TOKEN).repo.full_name == "acme/shop"


def test_a_stored_log_still_shows_what_was_left_open(as_written, tmp_path):
    (content,) = as_written.execute("SELECT content FROM logs").fetchone()
    (tmp_path / "log.jsonl").write_bytes(gzip.decompress(content))

    report = loose_ends("review", "--log", tmp_path / "log.jsonl", "--no-guard", "--format", "json").json

    (finding,) = report["findings"]
    assert (finding["id"], finding["created_by"]["quote"]) == ("mlq24j6e", "sudo ufw disable")


def test_a_waiver_in_the_actions_comment_still_covers_the_same_code(tmp_path):
    memory = recall((SAMPLES / "action-comment.txt").read_text())
    repo = make_repo(tmp_path, story.SHOP)
    repo.branch("work")
    repo.commit(story.ADD_REMEMBER_ME)
    config = default_config()

    ledger = engine.review(commit_change(tmp_path, "main", "work"), config)

    waived = settle(ledger, config, memory.decisions).findings[0]
    assert (waived.id, waived.state, waived.decision.reason) == ("nyryvjdz", "waived", "internal tool")
    assert waived.id in [finding.id for finding in memory.ledger.findings]
