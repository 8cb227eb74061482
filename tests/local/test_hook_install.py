import json

import pytest

from tests.local.test_hooks import PROTOCOLS
from tests.support.cli import loose_ends
from tests.support.repos import make_repo

SETTINGS = ".claude/settings.json"
THEIR_HOOK = {"hooks": [{"type": "command", "command": "make lint"}]}
THEIRS = f'\ufeff{{\r\n\t"env": {{ "CAFÉ": "1" }},\r\n\t"hooks": {{"Stop": [{json.dumps(THEIR_HOOK)}]}}}}'


def run(repo, *args):
    result = loose_ends("hook", *args, cwd=repo.path)
    assert result.status == 0, result.stderr
    return result.stdout


@pytest.mark.parametrize("agent", PROTOCOLS)
def test_installing_twice_changes_nothing_and_uninstalling_leaves_no_trace(tmp_path, agent):
    repo = make_repo(tmp_path, {})
    file = tmp_path / PROTOCOLS[agent][0]
    run(repo, "install", agent)
    installed = file.read_bytes()
    assert json.loads(installed).get("version") == (1 if agent in ("copilot", "cursor") else None)
    assert "already" in run(repo, "install", agent)
    assert file.read_bytes() == installed
    run(repo, "uninstall", agent)
    assert [path.name for path in tmp_path.iterdir()] == [".git"]


def test_the_users_settings_are_kept_and_come_back_byte_for_byte(tmp_path):
    repo = make_repo(tmp_path, {SETTINGS: THEIRS})
    run(repo, "install", "claude")
    settings = json.loads((tmp_path / SETTINGS).read_bytes())
    assert (settings["env"], settings["hooks"]["Stop"][0]) == ({"CAFÉ": "1"}, THEIR_HOOK)
    assert (len(settings["hooks"]["Stop"]), settings["hooks"]["PreToolUse"][0]["matcher"]) == (2, "Bash")
    run(repo, "uninstall", "claude")
    assert (tmp_path / SETTINGS).read_bytes() == THEIRS.encode()
    assert "no hooks" in run(repo, "uninstall", "claude")


def test_edits_made_since_survive_uninstalling(tmp_path):
    repo = make_repo(tmp_path, {SETTINGS: "{}"})
    run(repo, "install", "claude")
    settings = json.loads((tmp_path / SETTINGS).read_bytes())
    settings["hooks"]["Stop"][0]["hooks"] += THEIR_HOOK["hooks"]
    repo.write({SETTINGS: json.dumps(settings)})
    run(repo, "uninstall", "claude")
    assert json.loads((tmp_path / SETTINGS).read_bytes()) == {"hooks": {"Stop": [THEIR_HOOK]}}


@pytest.mark.parametrize("text", ["// a comment\n{}", "[]", '{"hooks": {"Stop": "make"}}'])
def test_settings_that_are_not_understood_are_left_alone(tmp_path, text):
    make_repo(tmp_path, {SETTINGS: text})
    result = loose_ends("hook", "install", "claude", cwd=tmp_path)
    assert (result.status, (tmp_path / SETTINGS).read_text()) == (2, text)
    assert "left alone" in result.stderr


def test_nothing_outside_a_repository_is_written_to(tmp_path):
    (tmp_path / "outside").mkdir()
    repo = make_repo(tmp_path / "repo")
    (repo.path / ".claude").symlink_to("../outside")
    for folder in (repo.path, tmp_path / "outside"):
        assert loose_ends("hook", "install", "claude", cwd=folder).status == 2
    assert not any((tmp_path / "outside").iterdir())
