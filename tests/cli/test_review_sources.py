import re

import pytest

from loose_ends.reports import FORMATS
from tests.cli.test_review import APP, REMEMBER_ME, RULE_OFF, SETTINGS, blocking, expiry, review
from tests.local.transcripts import MINT, write_transcript
from tests.support.cli import loose_ends
from tests.support.github import FakeGitHub
from tests.support.repos import make_repo

PACK = """
id: acme/no-flag-left-on
severity: high
facts:
  flag.on: [{run: flagctl enable $NAME}]
  flag.off: [{run: flagctl disable $NAME}]
opens: flag.on
fulfilled: {flag.off: later}
same: NAME
action: Disable the flag $NAME.
risk: It stays on.
examples:
  open: [{log: [flagctl enable debug]}]
  closed: [{log: [flagctl enable debug, flagctl disable debug]}]
"""


@pytest.fixture
def github(tmp_path, monkeypatch):
    with FakeGitHub(tmp_path) as github:
        monkeypatch.setenv("LOOSE_ENDS_GITHUB_API_URL", github.url)
        monkeypatch.setenv("GH_TOKEN", github.token)
        yield github


@pytest.fixture
def repo(tmp_path):
    repo = make_repo(tmp_path / "repo", {"app.py": APP})
    repo.write({"app.py": APP + REMEMBER_ME})
    return repo


def test_a_pull_request_gives_what_its_checkout_gives(github, repo, tmp_path):
    github.create_repo("acme/shop", {"app.py": APP}).open_pull({"app.py": APP + REMEMBER_ME})
    log = write_transcript(tmp_path / "run.jsonl", "claude", [MINT])
    result = review(f"{github.web_url}/acme/shop/pull/1/files", "--log", log)
    assert (result.status, expiry(result.json)) == (1, expiry(review(repo.path).json))
    assert "run/unrevoked-credential" in blocking(result.json)
    assert all(request.startswith("GET ") for request in github.requests)


def test_a_url_does_not_go_with_a_checkouts_options(github):
    result = review(f"{github.web_url}/acme/shop/pull/1", "--base", "main")
    assert (result.status, github.requests) == (2, [])
    assert "--base" in result.stderr


def test_the_owners_settings_apply_where_a_token_is_set_for_the_remotes_host(github, repo):
    github.create_repo("acme/.github", {SETTINGS: RULE_OFF})
    repo.git("remote", "add", "origin", "https://elsewhere.example/acme/shop.git")
    assert expiry(review(repo.path).json)
    repo.git("remote", "set-url", "origin", f"{github.web_url}/acme/shop.git")
    assert expiry(review(repo.path, env={"GH_TOKEN": ""}).json)
    assert github.requests == []
    assert not expiry(review(repo.path).json)


def test_a_pack_is_fetched_from_another_repository(github, tmp_path):
    github.create_repo("acme/rules", {"flags.yml": PACK})
    log = write_transcript(tmp_path / "run.jsonl", "claude", [("flagctl enable debug", "")])
    report = review("--log", log, "--config", "-", stdin="packs: [acme/rules@main]").json
    assert blocking(report) == ["acme/no-flag-left-on"]


@pytest.mark.parametrize(("settings", "pack"), [(f"repo/{SETTINGS}", "repo/flags.yml"), ("try.yml", "flags.yml")])
def test_a_settings_file_that_is_tried_out_brings_its_packs(repo, tmp_path, settings, pack):
    (tmp_path / settings).parent.mkdir(exist_ok=True)
    (tmp_path / settings).write_text("packs: [./flags.yml]")
    (tmp_path / pack).write_text(PACK)
    log = write_transcript(tmp_path / "run.jsonl", "claude", [("flagctl enable debug", "")])
    for checkout in ([repo.path], []):
        assert blocking(review(*checkout, "--log", log, "--config", tmp_path / settings).json) == [
            "acme/no-flag-left-on"
        ]


def test_settings_from_outside_a_checkout_take_its_packs_from_the_base(repo, tmp_path):
    repo.commit({"rules/flags.yml": PACK})
    repo.write({"rules/flags.yml": PACK.replace("high", "low")})
    (tmp_path / "try.yml").write_text("packs: [./rules]")
    log = write_transcript(tmp_path / "run.jsonl", "claude", [("flagctl enable debug", "")])
    assert blocking(review(repo.path, "--log", log, "--config", tmp_path / "try.yml").json) == ["acme/no-flag-left-on"]


def test_log_auto_reads_the_checkout_and_its_runs(repo, tmp_path):
    home = {"HOME": str(tmp_path / "home"), "CLAUDE_CONFIG_DIR": str(tmp_path / "home/.claude")}
    report = review("--log", "auto", cwd=repo.path, env=home).json
    assert expiry(report)
    assert any("on this machine" in gap["message"] for gap in report["coverage"]["gaps"])

    folder = tmp_path / "home/.claude/projects" / re.sub(r"[^a-zA-Z0-9]", "-", str(repo.path))
    folder.mkdir(parents=True)
    log = write_transcript(folder / "one.jsonl", "claude", [MINT])
    log.write_text(log.read_text().replace('{"sessionId"', f'{{"cwd": "{repo.path}", "sessionId"'))
    assert "run/unrevoked-credential" in blocking(review("--log", "auto", cwd=repo.path, env=home).json)


def test_a_checkout_shows_the_sign_of_an_agent(repo):
    repo.branch("feature")
    repo.commit(message="Add remember-me\n\nAssisted-by: a coding agent")
    assert "Assisted-by" in review(repo.path).json["coverage"]["agent"]


@pytest.mark.parametrize("format", [name for name in FORMATS if name not in ("text", "json")])
def test_every_format_has_the_finding_and_the_exit_status(repo, format):
    result = loose_ends("review", repo.path, "--format", format)
    assert (result.status, result.stderr) == (1, "")
    assert "session-expiry" in result.stdout.replace("\\", "")
