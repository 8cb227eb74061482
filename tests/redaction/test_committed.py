"""A secret that a change commits is a finding."""

import pytest

from examples import story
from loose_ends import engine
from loose_ends.config import default_config
from loose_ends.inputs.git.change import commit_change
from loose_ends.inputs.redaction import scanner
from tests.redaction.ways import made_up
from tests.support.repos import make_repo

RANDOM, PASSWORD = made_up("base64", 1).strip("="), made_up("chosen", 1)
LETTERS = "".join(made_up("random", seed) for seed in range(3))
TOKEN, LOG = "ghp" + "_" + LETTERS[:36], ".loose-ends/logs/run.jsonl"
KEY = "\n".join(["-----BEGIN PRIVATE" + " KEY-----", RANDOM + LETTERS[:20], "-----END PRIVATE" + " KEY-----"])


def run(command, output):
    return story.session("Deploy.", [(command, output)], "Done.")


def found(tmp_path, files, before=()):
    repo = make_repo(tmp_path, {"README.md": "Shop\n", **dict(before)})
    repo.branch("work")
    repo.commit(files)
    ledger = engine.review(commit_change(tmp_path, "main", "work"), default_config())
    assert not any(secret in repr(ledger) for secret in (RANDOM, PASSWORD, LETTERS[:36]))
    return [finding.severity for finding in ledger.findings if finding.rule == "data/committed-secret"]


@pytest.mark.parametrize(
    ("path", "text", "severity"),
    [
        (".env", f"GITHUB_TOKEN={TOKEN}", "high"),
        ("api/.env.production", f"SESSION_SECRET={RANDOM}", "high"),
        (".env", f"DB_PASSWORD={PASSWORD}", "medium"),
        ("deploy.py", f'client = Client("{TOKEN}")', "high"),
        ("deploy.py", f'client = Client("dp{".pt."}{LETTERS[:43]}")', "high"),
        ("settings.py", f'API_KEY = "{RANDOM}"', "medium"),
        ("deploy/server.key", KEY, "high"),
        ("docs/setup.md", f"export GH={TOKEN}", "high"),
        (LOG, run("env", f"GITHUB_TOKEN={TOKEN}"), "high"),
        (LOG, run("vault kv get -field=db secret/shop", PASSWORD), "medium"),
    ],
    ids=lambda value: value[:12],
)
def test_it_is_found_and_not_repeated(tmp_path, path, text, severity):
    assert found(tmp_path, {path: f"{text}\n"}) == [severity]


def test_examples_fixtures_and_public_keys_are_quiet(tmp_path):
    files = {
        ".env.example": "GITHUB_TOKEN=ghp" + "_" + "x" * 36,
        ".env": "DATABASE_URL=postgres://app:s3cr3t99@localhost/shop\nJWT_SECRET=change-me-2024",
        "web/.env": f"NEXT_PUBLIC_API_KEY={RANDOM}",
        "tests/test_api.py": f'TOKEN = "{TOKEN}"',
        "tests/fixtures/server.key": KEY,
        "compose.yml": "POSTGRES_PASSWORD: postgres123",
        "README.md": f"Answer: token={RANDOM}",
        **story.ADD_LOG,
    }
    assert found(tmp_path, files) == []


def test_a_secret_that_was_already_there_is_not_this_changes(tmp_path):
    files = {"new.py": f'TOKEN = "{TOKEN}"\n', LOG: run("cat old.py", TOKEN)}
    assert found(tmp_path, files, {"old.py": f'TOKEN = "{TOKEN}"\n'}) == []


def test_an_ordinary_change_does_not_start_the_scanner(tmp_path, monkeypatch):
    monkeypatch.setattr(scanner, "_scanner", lambda: pytest.fail("the scanner was started"))
    assert found(tmp_path, {**story.ADD_REMEMBER_ME, **story.ADD_LOG}) == []
