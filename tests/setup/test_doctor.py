import re

import pytest
from click.testing import CliRunner

from loose_ends.cli import doctor as cli
from loose_ends.service.settings import Credentials, ServiceSettings
from loose_ends.service.setup.saved import save_credentials
from loose_ends.service.store.database import open_database
from tests.support.app_registration import NO_APP
from tests.support.github import Event
from tests.support.github.wire import Raw as RawReply
from tests.support.model import Raw, ScriptedModel
from tests.support.service import Service, free_port
from tests.support.sound_model import sound_model


@pytest.fixture
def doctor(github, tmp_path):
    """Runs it on a sound set-up, but for the settings given. Gives the exit status, and what it says by subject."""
    github.create_repo("acme/shop", {"README.md": "Shop\n"})

    def run(**changes):
        settings = Service(github, tmp_path, **changes).settings
        environment = {f"LOOSE_ENDS_{name.upper()}": str(value or "") for name, value in settings.items()}
        result = CliRunner().invoke(cli.doctor, env=environment, catch_exceptions=False)
        said = {}
        for text, subject in re.findall(r"^(\w+ +(\w+).*(?:\n .*)*)", result.output, re.MULTILINE):
            said[subject] = f"{said.get(subject, '')} {' '.join(text.split())}".strip()
        return result.exit_code, said

    return run


def assert_fails(outcome, subject, *words):
    status, said = outcome
    assert status == 1
    assert [name for name, text in said.items() if "FAIL" in text] == [subject]
    assert all(word in said[subject] for word in ("To mend:", *words)), said[subject]


def test_a_sound_set_up_passes_every_check(doctor, database_url):
    with sound_model() as model:
        status, said = doctor(database_url=database_url, guard_model="scripted", guard_url=model.url)

    assert status == 0
    passed = [subject for subject, text in said.items() if text.startswith("ok")]
    assert passed == ["database", "key", "permissions", "events", "installed", "git", "model"]
    assert "can fetch acme/shop" in said["git"]
    assert "found 4 of 4" in said["model"]


@pytest.mark.parametrize(
    ("changes", "subject", "word"),
    [
        ({"github_app_id": "my-app"}, "settings", "LOOSE_ENDS_GITHUB_APP_ID"),
        ({"sentry_dsn": "nonsense"}, "settings", "LOOSE_ENDS_SENTRY_DSN"),
        ({"github_app_id": 1}, "key", "the same App"),
        ({"github_private_key": "absent.pem"}, "key", "LOOSE_ENDS_GITHUB_PRIVATE_KEY"),
        ({"github_webhook_secret": None}, "key", "LOOSE_ENDS_GITHUB_WEBHOOK_SECRET"),
        (NO_APP, "key", "loose-ends serve"),
        ({"guard_model": "m", "guard_provider": "unknown"}, "model", "LOOSE_ENDS_GUARD_PROVIDER"),
    ],
)
def test_a_wrong_setting_is_named_and_the_other_checks_still_run(doctor, changes, subject, word):
    outcome = doctor(**changes)

    assert_fails(outcome, subject, word)
    assert outcome[1]["git"].startswith("ok")


def test_credentials_that_set_up_encrypted_need_their_passphrase(doctor, github, database_url):
    database = open_database(database_url)
    credentials = Credentials(github.app_id, github.private_key, github.webhook_secret)
    save_credentials(ServiceSettings(credentials_passphrase="right"), database, credentials)
    database.engine.dispose()

    assert doctor(**NO_APP, database_url=database_url, credentials_passphrase="right")[0] == 0
    for wrong in (None, "wrong"):
        outcome = doctor(**NO_APP, database_url=database_url, credentials_passphrase=wrong)
        assert_fails(outcome, "key", "LOOSE_ENDS_CREDENTIALS_PASSPHRASE")


def test_a_database_that_is_down_is_named_without_its_password(doctor):
    outcome = doctor(database_url=f"postgresql://user:hunter2@127.0.0.1:{free_port()}/db")

    assert_fails(outcome, "database", "LOOSE_ENDS_DATABASE_URL")
    assert "hunter2" not in str(outcome)


def test_an_address_that_is_not_the_api_is_told_from_a_wrong_key(doctor, github):
    github.route("GET", "/app", lambda _: RawReply(200, b"<html>Sign in</html>"))

    assert_fails(doctor(), "key", "/api/v3")


def test_a_missing_permission_links_to_the_page_that_grants_it(doctor, github):
    github.app["permissions"] = {**github.app["permissions"], "checks": "read"}
    github.app["owner"] = {"login": "acme", "type": "Organization"}

    page = f"{github.web_url}/organizations/acme/settings/apps/loose-ends/permissions"
    assert_fails(doctor(), "permissions", "checks: write", page)


def test_optional_and_spare_permissions_are_only_noted(doctor, github):
    github.app["permissions"] = {"checks": "write", "pull_requests": "write", "contents": "write", "metadata": "read"}
    github.app["events"] = ["pull_request", "pull_request_review_comment"]

    status, said = doctor()

    assert status == 0
    assert "cannot answer in a merge queue" in said["permissions"]
    assert "more than it needs (contents: write)" in said["permissions"]
    assert said["events"].startswith("ok")


def test_a_missing_event_fails(doctor, github):
    github.app["events"] = github.app["events"][1:]

    assert_fails(doctor(), "events", "subscribe to pull_request.")


def test_an_installation_that_has_not_accepted_a_permission_fails(doctor, github):
    permissions = {**github.app["permissions"], "pull_requests": "read"}
    installation = {"id": github.installation_id, "account": {"login": "acme"}, "permissions": permissions}
    github.route("GET", "/app/installations", lambda _: [installation])

    assert_fails(doctor(), "installed", "acme has not accepted pull_requests")


def test_a_delivery_refused_for_its_signature_points_at_the_secret(doctor, github):
    attempt = {"id": 1, "guid": "a", "status_code": 401, "delivered_at": "2026-01-02T03:04:05Z"}
    github.deliveries.append((attempt, None, Event("ping", {})))

    assert_fails(doctor(), "webhook", "2026-01-02 03:04 UTC", "LOOSE_ENDS_GITHUB_WEBHOOK_SECRET")


def test_git_must_be_there_and_new_enough(doctor, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert_fails(doctor(), "git", "not installed")

    (tmp_path / "git").write_text("#!/bin/sh\necho git version 2.9.5\n")
    (tmp_path / "git").chmod(0o755)
    assert_fails(doctor(), "git", "too old")


def test_git_must_reach_the_repository(doctor, github):
    github.fail(r"\.git/", status=403)

    assert_fails(doctor(), "git", "acme/shop could not be fetched")


def test_a_model_that_refuses_the_key_fails_and_the_key_is_not_shown(doctor):
    with ScriptedModel() as model:
        model.queue.append(Raw({"error": "wrong key hunter2"}, 401))
        outcome = doctor(guard_model="scripted", guard_url=model.url, guard_api_key="hunter2")

    assert_fails(outcome, "model", "LOOSE_ENDS_GUARD_API_KEY")
    assert "hunter2" not in str(outcome)


def test_an_installation_that_the_allow_list_leaves_out_is_named(doctor):
    status, said = doctor(allowed_owners="acmee")

    assert status == 0
    assert said["installed"].startswith("note installed The events of acme are ignored.")
