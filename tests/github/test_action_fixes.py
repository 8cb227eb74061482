"""Fixes, and the block to paste, in the Action."""

import json
import re
from pathlib import Path

from examples import story
from tests.support.fixing import AFTER, AGE_CHECK, BEFORE, PATH, fixing_model
from tests.support.github.runner import WORKFLOW, run_action


def test_only_a_comments_job_writes_a_fix(github, tmp_path):
    shop = github.create_repo("acme/shop", {PATH: BEFORE}, private=False)
    pull = shop.open_pull({PATH: AFTER})
    check = shop.add_workflow_run(pull, path=WORKFLOW)
    with fixing_model() as model:
        assert run_action(github, pull.event("opened"), tmp_path, model.environment).status == 1
        assert model.patch_requests == []
        command = pull.reply(pull.review_comments[0], "maintainer", "/loose-ends fix")
        for _ in range(2):
            assert run_action(github, command, tmp_path, model.environment).status == 0
    thread, _, suggestion = pull.review_comments
    assert "```suggestion" in suggestion["body"] and AGE_CHECK in suggestion["body"]
    assert f"#discussion_r{suggestion['id']}" in thread["body"]
    assert check["run_attempt"] == 1


def test_a_log_that_may_not_be_quoted_stays_out_of_the_block_to_paste(github, tmp_path):
    pull = github.create_repo("acme/shop", story.SHOP, private=False).open_pull(story.ADD_REMEMBER_ME)
    (tmp_path / "run.jsonl").write_text(*story.ADD_LOG.values())
    job = run_action(github, pull.event("opened"), tmp_path, log="run.jsonl")
    block = re.search(r"Paste this to the agent.*?```text\n(.*?)```", job.summary, re.DOTALL)[1]
    assert "2 loose ends" in job.summary and "1 follow-up" in block and "run.jsonl" not in block
    assert json.loads(Path(job.outputs["json"]).read_text())["agent_prompt"] == block.strip()
    assert "delete-access-key" not in f"{job.summary} {pull.comments}"
