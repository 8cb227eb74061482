import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from loose_ends.service.store.database import open_database
from loose_ends.service.store.tables import Row
from tests.support.service import Service, free_port


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("github_webhook_secret", None),
        ("github_app_id", "my-app"),
        ("github_private_key", "no/such/key.pem"),
        ("database_url", "mysql://user:hunter2@127.0.0.1/db"),
    ],
)
def test_a_missing_or_wrong_setting_stops_it_with_that_name(github, tmp_path, setting, value):
    result = Service(github, tmp_path, **{setting: value}).run("serve", "--port", str(free_port()))

    assert result.returncode == 2
    assert f"LOOSE_ENDS_{setting.upper()}" in result.stderr
    assert "Traceback" not in result.stderr
    assert "hunter2" not in result.stderr


def test_the_migrations_make_the_tables_that_the_code_uses(database_url):
    engine = open_database(database_url).engine
    with engine.connect() as connection:
        but_search = {"include_name": lambda name, *_: not (name or "").startswith("listing_words")}
        assert compare_metadata(MigrationContext.configure(connection, opts=but_search), Row.metadata) == []
    engine.dispose()
