"""Each source's corners. That each works through the service is tested in tests/service."""

import json
import math

import pytest

from loose_ends.github.api.errors import Unavailable
from loose_ends.github.api.replies import Repo
from loose_ends.github.read.logs.artifacts import log_artifacts
from tests.support.logs import claude_session, lines

LOG = ".loose-ends/logs/run.jsonl"
HEX_ID, ULID = "a3b2c4d5e6f7", "01JD3K7M9QZ8X4V6T2R5N0BWYH"


def session(*commands, run="s1"):
    return lines(claude_session(*commands, sessionId=run))


@pytest.fixture
def found(scene):
    def found(pull, **options):
        with scene.read(pull, **options) as reading:
            return reading.change

    return found


def commands(change):
    return [(log.source, [step.command for step in log.steps]) for log in change.logs]


def gap_kinds(change):
    return [gap.kind for gap in change.gaps]


@pytest.mark.parametrize("later", [None, session("ls")])
def test_a_log_that_a_later_commit_removed_or_rewrote_is_still_read(found, repo, later):
    pull = repo.open_pull({LOG: session("ls", "mint")})
    pull.push({LOG: later})
    assert commands(found(pull)) == [("committed", ["ls", "mint"])]


def test_a_log_that_came_in_with_the_base_branch_is_not_ours(found, repo):
    pull = repo.open_pull({"a.py": "x = 1\n"})
    main = repo.commit("main", {LOG: session("mint")})
    pull.head = repo.commit("refs/pull/1/head", {LOG: session("mint")}, parents=[pull.head, main])
    pull.push({"a.py": "x = 2\n"})
    assert commands(found(pull)) == []


@pytest.mark.parametrize(
    ("name", "files", "sources", "gaps"),
    [
        ("loose-ends-log", {"deep/run.jsonl": session("mint")}, ["artifact"], []),
        ("agent-logs-2", {"run.txt": "$ mint\nok\n"}, ["artifact"], []),
        ("agent", {"prompt.txt": "$ hello", "a.png": b"\x89PNG\r\n\0", "run.jsonl": session("mint")}, ["artifact"], []),
        ("agent-linux-amd64", {"agent": b"\x7fELF\0\0", "README": "Run it."}, [], ["no-log"]),
        ("coverage", {"run.jsonl": session("mint")}, [], ["no-log"]),
        ("loose-ends-log", {"run.jsonl": ""}, [], ["log-unreadable"]),
        ("loose-ends-log", {}, [], ["log-unreadable"]),
    ],
)
def test_which_artifacts_are_logs(found, opened, name, files, sources, gaps):
    opened.repo.add_artifact(opened, name, files)
    change = found(opened)
    assert ([log.source for log in change.logs], gap_kinds(change)) == (sources, gaps)


def test_an_artifact_belongs_to_the_pull_request_whose_commit_or_number_it_has(found, repo, opened):
    other, fork = repo.open_pull({"b.py": ""}, branch="b"), repo.open_pull({"c.py": ""}, author="stranger", fork=True)
    repo.add_artifact(opened, "loose-ends-log", {"run": session("earlier commit", run="1")})
    opened.push({"more.py": ""})
    repo.add_artifact(other, "loose-ends-log", {"run": session("other", run="2")})
    repo.add_artifact(other, "loose-ends-log-pr-1", {"run": session("named", run="3")}, head_sha=repo.tip("main"))
    repo.add_artifact(fork, "loose-ends-log-pr-1", {"run": session("forged", run="4")})
    assert commands(found(opened)) == [("artifact", ["earlier commit"]), ("artifact", ["named"])]
    assert commands(found(fork)) == [("artifact", ["forged"])]


def test_our_artifact_is_found_behind_a_busy_repositorys(found, repo, opened):
    repo.add_artifact(opened, "loose-ends-log", {"run": session("mint")})
    for _ in range(110):
        repo.add_artifact(opened, "coverage", {})
    assert commands(found(opened)) == [("artifact", ["mint"])]


def test_an_artifact_that_expired_is_a_gap_unless_it_was_read_before(found, repo, opened):
    repo.add_artifact(opened, "loose-ends-log", {"run": session("mint")})
    kept = found(opened).logs
    next(iter(repo.artifacts.values()))[0]["expired"] = True
    assert (gap_kinds(found(opened)), gap_kinds(found(opened, logs=kept))) == (["log-unreadable"], [])


def test_an_archive_that_is_damaged_or_unpacks_past_the_limit_is_refused(found, repo, opened, monkeypatch):
    monkeypatch.setattr("loose_ends.github.read.logs.artifacts.LOG_BYTES", 10_000)
    repo.add_artifact(opened, "loose-ends-log", {"run": "\n" * 20_000})
    repo.add_artifact(opened, "loose-ends-log-2", {"run": session("mint")})
    artifact, archive = repo.artifacts[max(repo.artifacts)]
    repo.artifacts[artifact["id"]] = artifact, archive[:50]
    too_large, damaged = (gap.message for gap in found(opened).gaps)
    assert "over the limit" in too_large and "not a zip archive" in damaged


def test_without_the_actions_permission_the_review_goes_on_but_an_outage_is_waited_out(found, scene, opened):
    fault = scene.github.fail("/actions/", status=403, times=math.inf)
    assert gap_kinds(found(opened)) == ["no-log"]
    fault.status = 502
    with pytest.raises(Unavailable):
        found(opened)


def test_a_finished_run_names_the_artifacts_that_are_worth_a_review(scene, repo, opened):
    def worth(name):
        run = repo.add_artifact(opened, name, {}).payload["workflow_run"]
        return [each.pull_number for each in log_artifacts(scene.client, Repo(**repo.payload()), run["id"])]

    assert (worth("wheels"), worth("loose-ends-log"), worth("loose-ends-log-pr-12")) == ([], [None], [12])


def test_entires_sessions_are_put_together_from_their_parts_and_counted_once(found, repo):
    *start, last = session("ls", "mint").splitlines()
    folder = f"{HEX_ID[:2]}/{HEX_ID[2:]}"
    checkpoints = {
        f"{folder}/0/full.jsonl": "\n".join(start),
        f"{folder}/0/full.jsonl.001": last,
        f"{folder}/0/prompt.txt": "Tidy up",
        f"{folder}/1/full.jsonl": session("second session", run="s2"),
        "ff/0123456789/0/full.jsonl": session("another pull request", run="s3"),
    }
    repo.commit("entire/checkpoints/v1", checkpoints)
    repo.commit(f"refs/entire/checkpoints/{ULID[-2:]}/{ULID}", {"0/full.jsonl": session("ls", "mint", "test")})
    pull = repo.open_pull({"a.py": ""}, message=f"Add a\n\nEntire-Checkpoint: {HEX_ID}")
    pull.push({"b.py": ""}, message=f"Add b\n\nEntire-Checkpoint: {ULID}\n")
    assert commands(found(pull)) == [("entire", ["ls", "mint", "test"]), ("entire", ["second session"])]


def test_a_checkpoint_that_was_not_pushed_is_named(found, repo):
    change = found(repo.open_pull({"a.py": ""}, message=f"Add a\n\nEntire-Checkpoint: {HEX_ID}"))
    assert [(gap.kind, gap.path) for gap in change.gaps] == [("partial-log", HEX_ID), ("no-log", None)]


def test_only_the_base_branch_can_name_another_home_for_checkpoints(found, github, repo):
    store = github.create_repo("acme/checkpoints", {"README": ""})
    store.commit(f"refs/entire/checkpoints/{ULID[-2:]}/{ULID}", {"0/full.jsonl": session("mint")})
    remote = {"strategy_options": {"checkpoint_remote": {"provider": "github", "repo": "acme/checkpoints"}}}
    settings, message = {".entire/settings.json": json.dumps(remote)}, f"Add\n\nEntire-Checkpoint: {ULID}"
    assert commands(found(repo.open_pull(settings, message=message))) == []
    repo.commit("main", settings)
    assert commands(found(repo.open_pull({"a.py": ""}, message=message))) == [("entire", ["mint"])]


@pytest.mark.parametrize(
    ("details", "hint"),
    [
        ({"branch": "codex/fix"}, "For Codex"),
        ({"author": "Copilot"}, "For Copilot"),
        ({"message": "Fix\n\nCo-Authored-By: Claude <noreply@anthropic.com>"}, "For Claude Code"),
        ({}, "To supply one"),
    ],
)
def test_a_missing_log_comes_with_the_way_to_supply_it(found, repo, details, hint):
    (gap,) = found(repo.open_pull({"a.py": ""}, **details)).gaps
    assert hint in gap.message
