import json
import re
import shutil
import subprocess
import threading
from functools import partial
from pathlib import Path

import pytest

from examples import story
from loose_ends.github.memory import recall
from tests.support.cli import loose_ends
from tests.support.github.runner import ROOT, WORKFLOW, run_action
from tests.support.model import ScriptedModel

(SESSION,) = story.ADD_LOG.values()
CHANGED_AGAIN = {"auth.py": story.ADD_REMEMBER_ME["auth.py"].replace("token_urlsafe(32)", "token_hex(8)")}


@pytest.fixture
def shop(github):
    return github.create_repo("acme/shop", story.SHOP, private=False)


@pytest.fixture
def run(github, tmp_path):
    return lambda event, **inputs: run_action(github, event, tmp_path, **inputs)


def findings(job):
    return json.loads(Path(job.outputs["json"]).read_text())["findings"]


def pushed(pull, files):
    """The event of a push that comes well after every comment so far."""
    pull.push(files)
    event = pull.event("synchronize")
    event.payload["pull_request"]["updated_at"] = "2999-01-01T00:00:00Z"
    return event


def test_a_loose_end_fails_the_job_with_an_annotation_a_summary_and_outputs(run, shop, tmp_path):
    (tmp_path / "loose_ends.py").write_text("raise SystemExit('the checkout was imported')")
    pull = shop.open_pull(story.ADD_REMEMBER_ME)
    job = run(pull.event("opened"))
    assert (job.status, job.outputs["verdict"], job.outputs["blocking"]) == (1, "fail", "1")
    assert re.search(r"^::error file=auth.py,line=\d+,title=auth/session-expiry \(\w+\)::.+%0A", job.log, re.MULTILINE)
    assert job.summary.startswith("## Loose Ends: 1 loose end")
    assert json.loads(Path(job.outputs["sarif"]).read_text())["version"] == "2.1.0"

    job = run(pushed(pull, story.ADD_AGE_CHECK))
    assert (job.status, job.outputs["conclusion"], len(pull.comments), len(pull.review_comments)) == (
        0,
        "neutral",
        1,
        1,
    )
    assert "Fulfilled" in pull.review_comments[0]["body"]


def test_a_log_from_an_earlier_step_is_read_and_not_shown_in_public(run, shop, tmp_path):
    (tmp_path / "run.jsonl").write_text(SESSION)
    pull = shop.open_pull({"README.md": "Shop\n"})
    job = run(pull.event("opened"), log="*.jsonl\n")
    assert (job.status, "run/unrevoked-credential" in job.summary) == (1, True)
    memory = recall(pull.comments[0]["body"])
    assert memory.ledger.findings
    shown = f"{job.log} {job.summary} {pull.comments} {memory}"
    assert "create-access-key" not in shown and story.ACCESS_KEY_ID not in shown

    assert run(pushed(pull, {"README.md": "Shop!\n"})).status == 1, "a run without the log closes nothing"


def test_a_log_that_is_named_and_missing_is_not_a_pass(run, shop):
    job = run(shop.open_pull({"README.md": "Shop\n"}).event("opened"), log="lost.jsonl")
    assert (job.status, job.outputs["verdict"], "lost.jsonl" in job.summary) == (3, "incomplete", True)


def test_an_outage_of_comments_does_not_change_the_verdict(run, shop, github):
    github.fail("POST .*/comments")
    job = run(shop.open_pull(story.ADD_REMEMBER_ME).event("opened"))
    assert (job.status, job.outputs["verdict"], "comments were not updated" in job.log) == (1, "fail", True)


def test_a_waiver_starts_the_check_again_and_lasts_until_its_code_changes(run, shop):
    pull = shop.open_pull(story.ADD_REMEMBER_ME)
    check = shop.add_workflow_run(pull, path=WORKFLOW)
    other_workflow = shop.add_workflow_run(pull)
    found, *_ = findings(run(pull.event("opened")))
    pull.comment("stranger", f"/loose-ends defer {found['id']} trust me")
    assert run(pull.reply(pull.review_comments[0], "maintainer", "/loose-ends waive internal tool")).status == 0
    assert (check["run_attempt"], other_workflow["run_attempt"]) == (2, 1)

    job = run(pushed(pull, {"README.md": "Shop\n"}))
    assert (job.status, findings(job)[0]["decision"]["by"]) == (0, "maintainer")
    job = run(pull.enqueue())
    assert (job.status, "Carried over" in job.log) == (0, True)
    assert run(pushed(pull, CHANGED_AGAIN)).status == 1
    assert len(pull.comments) == 3, "the summary, the stranger's command and one refusal"


def test_the_author_needs_another_person_and_a_lax_branchs_waiver_ends_with_a_new_base(run, shop, github):
    shop.commit("lax", {".github/loose-ends.yml": "waivers: {allow_author: true}"}, "Relax", [shop.tip("main")])
    pull = shop.open_pull(story.ADD_REMEMBER_ME)
    found, *_ = findings(run(pull.event("opened")))
    run(pull.comment("developer", f"/loose-ends waive {found['id']} mine"))
    assert "someone other than the author" in pull.comments[-1]["body"]

    def by_url():
        environment = {"LOOSE_ENDS_GITHUB_API_URL": github.url, "GH_TOKEN": github.token}
        return loose_ends("review", pull.payload()["html_url"], env=environment).status

    run(pull.retarget("lax"))
    run(pull.comment("developer", f"/loose-ends waive {found['id']} mine"))
    assert (run(pull.event("edited")).status, by_url()) == (0, 0)
    back = pull.retarget("main")
    assert (by_url(), "Carried over" in run(pull.enqueue()).log, run(back).status) == (1, False, 1)


def test_a_check_that_is_under_way_is_waited_for_and_a_refusal_is_passed_on(run, shop, github):
    pull = shop.open_pull(story.ADD_REMEMBER_ME)
    check = shop.add_workflow_run(pull, path=WORKFLOW, status="in_progress")
    found, *_ = findings(run(pull.event("opened")))

    def listing(request):
        threading.Timer(0.1, check.update, kwargs={"status": "completed"}).start()
        return {"workflow_runs": [dict(check)]}

    github.route("GET", r"/repos/acme/shop/actions/runs", listing)
    run(pull.comment("maintainer", f"/loose-ends waive {found['id']} internal tool"))
    assert check["run_attempt"] == 2

    github.fail("POST .*/rerun", status=403)
    run(pull.comment("maintainer", f"/loose-ends reopen {found['id']}"))
    assert "to start a new run" in pull.comments[-1]["body"]


def test_a_forks_thread_points_to_the_conversation(run, shop, github):
    pull = shop.open_pull(story.ADD_REMEMBER_ME, author="stranger", fork=True)
    run(pull.comment("maintainer", "/loose-ends review"))
    (thread,) = pull.review_comments
    assert "in the conversation, not here" in thread["body"]

    token = github.issue_token("github-actions[bot]", read_only=True)
    job = run(pull.reply(thread, "maintainer", "/loose-ends waive internal tool"), token=token)
    assert (job.status, "pull request's conversation" in job.summary) == (2, True)


def test_the_merge_queues_own_commit_is_reviewed_where_no_review_was_recorded(run, shop):
    queued = shop.open_pull(story.ADD_REMEMBER_ME).enqueue()
    job = run(queued)
    assert (job.status, queued.payload["merge_group"]["head_sha"][:7] in job.summary) == (1, True)


def test_a_fork_works_with_a_token_that_can_only_read(run, shop, github):
    token = github.issue_token("github-actions[bot]", read_only=True)
    pull = shop.open_pull(story.ADD_REMEMBER_ME, author="stranger", fork=True)
    opened = pull.event("opened")
    job = run(opened, token=token)
    assert (job.status, "::error file=auth.py" in job.log, pull.comments) == (1, True, [])

    pull.comment("maintainer", f"/loose-ends waive {findings(job)[0]['id']} internal tool")
    assert run(opened, token=token).status == 0, "a re-run honours it"
    job = run(pushed(pull, CHANGED_AGAIN), token=token)
    assert (job.status, "Please repeat it" in job.log) == (1, True)


def test_a_forks_commit_goes_to_the_guard_only_on_a_maintainers_word(run, shop, github):
    token = github.issue_token("github-actions[bot]", read_only=True)
    pull = shop.open_pull({"a.py": "N = 1\n"}, author="stranger", fork=True)
    check, opened = shop.add_workflow_run(pull, path=WORKFLOW), pull.event("opened")
    with ScriptedModel() as model:
        guarded = partial(run, environment=model.environment)
        job = guarded(opened, token=token)
        assert (job.status, job.outputs["conclusion"], "write access" in job.summary) == (3, "action_required", True)
        guarded(pull.comment("stranger", "/loose-ends review"))
        guarded(shop.open_pull({"b.py": "N = 1\n"}, branch="own").comment("stranger", "/loose-ends review"))
        assert model.requests == []

        approval = pull.comment("maintainer", "/loose-ends review")
        guarded(approval)
        assert (bool(model.requests), check["run_attempt"]) == (True, 2)
        model.requests.clear()
        assert guarded(opened, token=token).outputs["conclusion"] == "success"

        push = pushed(pull, {"a.py": "N = 2\n"})
        shop.add_workflow_run(pull, path=WORKFLOW, created_at="2999-01-01T00:00:00Z")
        guarded(approval)
        assert (guarded(push, token=token).status, model.requests) == (3, [])


def test_an_edited_comment_and_a_strangers_memory_decide_nothing(run, shop):
    pull = shop.open_pull(story.ADD_REMEMBER_ME)
    opened = pull.event("opened")
    found, *_ = findings(run(opened))
    run(pull.comment("maintainer", f"/loose-ends waive {found['id']} fine"))
    summary, command = pull.comments
    summary["user"] = {"login": "claude[bot]", "type": "Bot"}
    command["updated_at"] = "2999-01-01T00:00:00Z"
    assert run(opened).status == 1


def test_chatter_costs_no_request_and_a_push_event_is_explained(run, shop, github):
    assert run(shop.open_pull({"a.py": ""}).comment("stranger", "Nice!")).status == 0
    job = run(shop.event("push", None, "maintainer"))
    assert (job.status, "no pull request to review" in job.log, github.requests) == (2, True, [])


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")
def test_the_documented_workflows_pass_actionlint(tmp_path):
    """With the Action in the same repository, actionlint checks its metadata and our use of inputs and outputs too."""
    subprocess.run(["git", "init", "--quiet", tmp_path], check=True)
    shutil.copy(ROOT / "action.yml", tmp_path)
    (tmp_path / ".github/workflows").mkdir(parents=True)
    workflow, *additions = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/action.md").read_text(), re.DOTALL)
    for number, text in enumerate([workflow, "".join([workflow, *additions])]):
        (tmp_path / f".github/workflows/{number}.yml").write_text(re.sub(r"\S+/loose-ends@\S+", "./", text))
    done = subprocess.run(["actionlint"], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_a_cap_in_money_holds_in_the_action(run, shop):
    opened = shop.open_pull({"a.py": "N = 1\n"}).event("opened")
    cap = {"LOOSE_ENDS_GUARD_REVIEW_USD": "0.0001"}
    prices = {"LOOSE_ENDS_GUARD_INPUT_PRICE": "3", "LOOSE_ENDS_GUARD_OUTPUT_PRICE": "15"}
    with ScriptedModel() as model:
        job = run(opened, environment=model.environment | prices | cap)

    assert (job.status, model.requests) == (3, [])
    assert "$0.0001 for one review" in job.summary.replace("\\", "")
