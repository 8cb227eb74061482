"""A log reaches the review from wherever GitHub keeps it, and the check run says where that was."""

import pytest

from examples import story
from tests.support.logs import copilot_job
from tests.support.service_steps import HARMLESS, LOG, opened, pushed, until_conclusion, until_idle

CHECKPOINTS = {
    "a3b2c4d5e6f7": ("entire/checkpoints/v1", "a3/b2c4d5e6f7/0/full.jsonl"),
    "01JD3K7M9QZ8X4V6T2R5N0BWYH": ("refs/entire/checkpoints/YH/01JD3K7M9QZ8X4V6T2R5N0BWYH", "0/full.jsonl"),
}


def assert_key_is_owed(run, source):
    summary = run["output"]["summary"]
    assert run["conclusion"] == "failure"
    assert story.ACCESS_KEY_ID in summary and story.SECRET_ACCESS_KEY not in summary
    assert f"({source}, 2 steps)" in summary


def test_a_committed_log_outlives_its_removal_by_a_commit_or_a_force_push(service, shop):
    pull = opened(service, shop, HARMLESS | story.ADD_LOG)
    assert_key_is_owed(pull.wait_for_check(), "committed")
    assert_key_is_owed(pushed(service, pull, dict.fromkeys(story.ADD_LOG)), "committed")
    assert_key_is_owed(pushed(service, pull, HARMLESS, force=True), "committed")


def test_an_artifact_that_is_there_before_the_review(service, shop):
    pull = shop.open_pull(HARMLESS)
    shop.add_artifact(pull, "loose-ends-log", {"claude-execution-output.json": LOG})
    service.deliver(pull.event("opened"))
    assert_key_is_owed(pull.wait_for_check(), "artifact")


@pytest.mark.parametrize("kind", ["branch", "fork", "run on the default branch"])
def test_an_artifact_that_arrives_after_the_review(service, shop, kind):
    pull = opened(service, shop, HARMLESS, fork=kind == "fork")
    run = pull.wait_for_check()
    assert (run["conclusion"], "For Claude Code" in run["output"]["summary"]) == ("neutral", True)

    service.deliver(shop.add_artifact(pull, "coverage", {"index.html": ""}))
    until_idle(service)
    assert len(pull.check_runs()) == 1

    elsewhere = {"head_sha": shop.tip("main"), "head_branch": "main", "pull_requests": []}
    name, run = ("loose-ends-log", {}) if kind in ("branch", "fork") else ("loose-ends-log-pr-1", elsewhere)
    service.deliver(shop.add_artifact(pull, name, {"run.jsonl": LOG}, **run))
    assert_key_is_owed(until_conclusion(pull, "failure"), "artifact")


def test_copilots_job_log_is_read_when_its_run_ends(service, shop):
    pull = opened(service, shop, HARMLESS)
    assert pull.wait_for_check()["conclusion"] == "neutral"
    mint = f"aws iam create-access-key --user-name report-job && echo '{'long ' * 30}'"
    service.deliver(shop.add_copilot_run(pull, copilot_job(mint), head_sha=shop.tip("main")))
    summary = until_conclusion(pull, "action_required")["output"]["summary"]
    assert "report-job" in summary and "(copilot, 2 steps" in summary and "cuts long commands" in summary


@pytest.mark.parametrize("checkpoint", CHECKPOINTS)
def test_a_checkpoint_in_either_of_entires_stores(service, shop, checkpoint):
    ref, path = CHECKPOINTS[checkpoint]
    shop.commit(ref, {path: LOG})
    pull = opened(service, shop, HARMLESS, message=f"Greet\n\nEntire-Checkpoint: {checkpoint}")
    assert_key_is_owed(pull.wait_for_check(), "entire")


def test_a_public_pull_request_names_the_rule_and_shows_nothing_of_the_log(service, new_shop):
    pull = opened(service, new_shop(private=False), story.ADD_LOG)
    assert pull.wait_for_check()["conclusion"] == "failure"
    shown = f"{pull.check_runs()} {pull.comments}"
    assert "run/unrevoked-credential" in shown
    assert "create-access-key" not in shown and story.ACCESS_KEY_ID not in shown
