import json

import pytest

from examples import story
from tests.local.transcripts import MINT, stop_event, write_transcript
from tests.support.cli import loose_ends
from tests.support.repos import make_repo

ID = "nyryvjdz"


@pytest.fixture
def repo(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    repo = make_repo(tmp_path / "repo", story.SHOP)
    repo.branch("work")
    repo.commit(story.ADD_REMEMBER_ME)
    return repo


def test_a_waiver_is_listed_leaves_the_tree_clean_lapses_aloud_and_can_be_taken_back(repo):
    def run(*args):
        return loose_ends(*args, cwd=repo.path)

    assert run("waive", ID, "--reason", "an internal tool").status == 0
    waived = run("review")
    assert (waived.status, "(locally)" in waived.stdout, "an internal tool" in waived.stdout) == (0, True, True)
    assert repo.git("status", "--porcelain", "--ignored") == ""

    repo.write({"auth.py": story.ADD_REMEMBER_ME["auth.py"].replace("token_urlsafe(32)", "token_hex(8)")})
    lapsed = run("review", "--format", "json")
    assert (lapsed.status, lapsed.json["findings"][0]["lapsed"]["reason"]) == (1, "an internal tool")

    repo.write(story.ADD_REMEMBER_ME)
    assert (run("reopen", ID).status, run("review").status, run("reopen", ID).status) == (0, 1, 2)


def test_a_hook_stops_repeating_what_was_waived(repo, tmp_path):
    repo.commit(story.SHOP)
    transcript = write_transcript(tmp_path / "run.jsonl", "claude", [MINT])

    def stop(session):
        event = stop_event("claude", repo.path, transcript) | {"session_id": session}
        return loose_ends("hook", "claude", stdin=json.dumps(event)).stdout

    assert "block" in stop("first")
    ids = [finding["id"] for finding in loose_ends("review", "--log", transcript, "--format", "json").json["findings"]]
    assert loose_ends("waive", *ids, "--reason", "it is for the demo", cwd=repo.path).status == 0
    assert "block" not in stop("second")


def test_a_slip_waives_nothing_and_a_damaged_file_is_named(repo):
    assert "aaaa2222" in loose_ends("waive", ID, "aaaa2222", "--reason", "fine", cwd=repo.path).stderr
    assert "Say why" in loose_ends("waive", ID, "--reason", " ", cwd=repo.path).stderr
    assert loose_ends("review", cwd=repo.path).status == 1

    repo.write({".git/loose-ends/waivers.json": '{"version": 1, "waivers": [{"by"'})
    damaged = loose_ends("review", cwd=repo.path)
    assert (damaged.status, "waivers.json is damaged" in damaged.stderr) == (2, True)
