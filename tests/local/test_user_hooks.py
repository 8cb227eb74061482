"""Hooks for every repository of a user, in a scratch home, and what `doctor` says of them."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from loose_ends.local.upload_list import list_file
from tests.cli.test_attach import service  # noqa: F401 (a fixture)
from tests.local.test_hook_install import THEIRS
from tests.local.test_hooks import PROTOCOLS
from tests.local.transcripts import MINT, stop_event, write_transcript
from tests.support.cli import loose_ends
from tests.support.repos import make_repo

FILES = {
    "claude": ".claude/settings.json",
    "codex": ".codex/hooks.json",
    "gemini": ".gemini/settings.json",
    "copilot": ".copilot/hooks/loose-ends.json",
    "cursor": ".cursor/hooks.json",
}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """With a PATH that holds git alone."""
    for folder in ("home", "bin"):
        (tmp_path / folder).mkdir()
    (tmp_path / "bin/git").symlink_to(shutil.which("git"))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    for name in ("XDG_CONFIG_HOME", "XDG_STATE_HOME"):
        monkeypatch.setenv(name, str(tmp_path / name))
    return tmp_path / "home"


def run(*args, cwd=None):
    result = loose_ends(*args, cwd=cwd or Path.home())
    assert result.status == 0, result.stderr
    return " ".join(result.stdout.split())


def checkout(tmp_path, remote):
    repo = make_repo(tmp_path / remote.replace("/", "-").replace(":", "-"), {}, branch="work")
    repo.git("remote", "add", "origin", f"git@{remote}.git")
    return repo.path


def stop_command(file, agent):
    command = json.loads(file.read_bytes())["hooks"]
    for key in PROTOCOLS[agent][1]:
        command = command[key]
    return command


def stop(command, folder, agent="claude"):
    transcript = write_transcript(folder.with_name(f"{folder.name}.jsonl"), agent, [MINT])
    event = json.dumps(stop_event(agent, folder, transcript))
    return subprocess.run(command, shell=True, cwd=folder, input=event, capture_output=True, text=True)


@pytest.mark.parametrize("agent", FILES)
def test_one_install_covers_any_repository_and_uninstalling_leaves_no_trace(tmp_path, home, agent):
    run("hook", "install", agent, "--user")
    assert "already" in run("hook", "install", agent, "--user")
    done = stop(stop_command(home / FILES[agent], agent), checkout(tmp_path, "github.com:acme/shop"), agent)
    assert ("uploader" in done.stdout, done.stderr) == (True, "")
    run("hook", "uninstall", agent, "--user")
    assert list(home.iterdir()) == []


def test_the_users_file_comes_back_exactly_through_a_link(tmp_path, home):
    kept, link = tmp_path / "dotfiles.json", home / FILES["claude"]
    kept.write_bytes(THEIRS.encode())
    kept.chmod(0o640)
    link.parent.mkdir()
    link.symlink_to(kept)
    run("hook", "install", "claude", "--user")
    assert b"hook claude --user" in kept.read_bytes()
    run("hook", "uninstall", "claude", "--user")
    assert (kept.read_bytes(), kept.stat().st_mode & 0o777, link.is_symlink()) == (THEIRS.encode(), 0o640, True)


def test_only_listed_repositories_are_uploaded_and_the_environment_lists_none(tmp_path, home, service, monkeypatch):  # noqa: F811
    run("hook", "install", "claude", "--user", "--upload", "Acme/Shop")
    assert list_file().stat().st_mode & 0o777 == 0o600
    command = stop_command(home / FILES["claude"], "claude")
    monkeypatch.setenv("GITHUB_REPOSITORY", "acme/shop")
    for remote in ("github.com:acme/payroll", "git.example:acme/shop"):
        assert stop(command, checkout(tmp_path, remote)).stderr == ""
    assert service.requests == []
    monkeypatch.delenv("LOOSE_ENDS_SERVICE_URL")
    monkeypatch.delenv("LOOSE_ENDS_TOKEN")
    stop(command, checkout(tmp_path, "github.com:acme/shop"))
    assert [request[:2] for request in service.requests] == [("/logs/acme/shop?branch=work", "Bearer upload-token")]


def test_a_list_inside_the_repository_counts_for_nothing(tmp_path, home, service, monkeypatch):  # noqa: F811
    folder = checkout(tmp_path, "github.com:acme/shop")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(folder / "config"))
    run("hook", "install", "claude", "--user", "--upload", "acme/shop")
    done = stop(stop_command(home / FILES["claude"], "claude"), folder)
    assert (service.requests, "inside this repository" in done.stderr) == ([], True)


@pytest.mark.parametrize("agent", FILES)
def test_a_missing_or_broken_program_never_stops_the_agent(tmp_path, agent):
    folder, program = checkout(tmp_path, "github.com:acme/shop"), tmp_path / "bin/loose-ends"
    program.write_text("#!/bin/sh\necho broken >&2\nexit 2\n")
    program.chmod(0o755)
    run("hook", "install", agent, cwd=folder)
    command = stop_command(folder / PROTOCOLS[agent][0], agent)
    broken = stop(command, folder, agent)
    program.unlink()
    missing = stop(command, folder, agent)
    assert [(done.returncode, done.stdout, bool(done.stderr)) for done in (broken, missing)] == [(0, "", True)] * 2


def test_installing_again_mends_a_hook_that_could_block_and_keeps_its_guard(tmp_path, home):
    folder = checkout(tmp_path, "github.com:acme/shop")
    file = folder / FILES["gemini"]
    for each in (home / ".gemini", file.parent):
        each.mkdir()
    old = {"type": "command", "command": "loose-ends hook gemini --guard openai:small"}
    file.write_text(json.dumps({"hooks": {"AfterAgent": [{"hooks": [old]}]}}))
    assert "can stop the agent" in run("doctor", "--agents", cwd=folder)
    run("hook", "install", "gemini", cwd=folder)
    assert stop_command(file, "gemini").endswith(" hook gemini --guard openai:small; exit 0")


def test_doctor_names_what_is_missing_step_by_step(tmp_path, home):
    folder = checkout(tmp_path, "github.com:acme/shop")

    def said():
        return run("doctor", "--agents", cwd=folder)

    assert "No coding agent" in said()
    for name in (".claude", ".factory"):
        (home / name).mkdir()
    assert "claude: Its log would not arrive: no hook is installed" in said()
    assert "droid: Its log would not arrive" in said()
    run("hook", "install", "claude", "--user")
    assert "acme/shop is not listed" in said()
    run("hook", "install", "claude", "--user", "--upload", "acme/shop")
    assert "the upload would fail. Set LOOSE_ENDS_SERVICE_URL" in said()
    list_file().write_text("[]")
    assert "must have the form" in said()
    file = home / FILES["claude"]
    file.write_text(file.read_text().replace('"command": "/', '"command": "/gone/'))
    assert "which is not there" in said()
    run("hook", "install", "claude", "--user")
    assert "/gone/" not in file.read_text()
