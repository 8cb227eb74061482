"""Whatever happens to a pull request, and in whatever order it is told, it ends in a true check run."""

import math
from dataclasses import replace

import pytest

from examples import story
from tests.support.service import eventually
from tests.support.service_steps import (
    HARMLESS,
    SETTINGS,
    assert_nothing_doubled,
    opened,
    pushed,
    until_conclusion,
    until_idle,
)


def test_duplicates_and_edits_add_nothing(service, shop):
    pull = shop.open_pull(story.ADD_REMEMBER_ME, draft=True)
    first = pull.event("opened")
    for event in (first, first, replace(first, id=f"{first.id}-again")):
        service.deliver(event)
    assert pull.wait_for_check()["conclusion"] == "failure"

    for event in (first, pull.event("ready_for_review"), pull.event("edited"), pull.event("reopened")):
        service.deliver(event)

    until_idle(service)
    assert_nothing_doubled(pull)


def test_a_late_event_for_an_old_head_leaves_the_comments_alone(service, shop):
    pull = shop.open_pull(story.ADD_REMEMBER_ME)
    late, old_head = pull.event("opened"), pull.head
    assert pushed(service, pull, story.ADD_AGE_CHECK)["conclusion"] == "neutral"

    service.deliver(late)

    assert pull.wait_for_check(old_head)["conclusion"] == "failure"
    until_idle(service)
    assert [run["conclusion"] for run in pull.check_runs()] == ["neutral"]
    assert pull.comments == pull.review_comments == []


def test_a_force_push_back_to_an_earlier_commit_reopens_its_finding(service, shop):
    pull = opened(service, shop)
    earlier = pull.head
    pushed(service, pull, story.ADD_AGE_CHECK)

    pull.head = earlier
    service.deliver(pull.event("synchronize"))

    assert pull.wait_for_check(count=2)["conclusion"] == "failure"
    assert "1 loose end" in pull.comments[0]["body"]


@pytest.mark.parametrize("ask", ["run", "suite", "comment", "button"])
def test_a_rerun_reads_the_settings_again(service, shop, ask):
    pull = opened(service, shop, fork=True)
    run = pull.wait_for_check()
    shop.commit("main", {SETTINGS: "mode: advise"})

    events = {
        "run": lambda: pull.rerun(run),
        "suite": pull.rerun_suite,
        "comment": lambda: pull.comment("maintainer", "/loose-ends review"),
        "button": lambda: pull.click(run, "Review again", "maintainer"),
    }
    service.deliver(events[ask]())

    assert pull.wait_for_check(count=2)["conclusion"] == "neutral"


def test_a_changed_base_is_reviewed_again(service, shop):
    base = shop.commit("feature", story.ADD_REMEMBER_ME, parents=[shop.tip("main")])
    pull = opened(service, shop, HARMLESS, base="feature")
    assert (pull.base_sha, pull.wait_for_check()["conclusion"]) == (base, "neutral")

    service.deliver(pull.retarget("main"))

    assert pull.wait_for_check(count=2)["conclusion"] == "failure"


def test_the_merge_queue_waits_for_a_review_that_was_never_asked_for(service, shop):
    pull = shop.open_pull(story.ADD_REMEMBER_ME)
    queued = pull.enqueue()

    service.deliver(queued)

    until_conclusion(pull, "failure", queued.payload["merge_group"]["head_sha"])
    assert pull.wait_for_check()["conclusion"] == "failure"


def test_a_review_that_fails_keeps_the_earlier_findings_and_settings(service, github, new_shop):
    shop = new_shop({SETTINGS: "on_incomplete: warn"})
    blocked, harmless = opened(service, shop), opened(service, shop, HARMLESS)
    github.fail(f"GET /repos/{shop.full_name}/compare", status=404, times=math.inf)

    assert pushed(service, blocked, HARMLESS)["conclusion"] == "failure"
    assert pushed(service, harmless, {"more.py": "MORE = 1\n"})["conclusion"] == "neutral"


def test_a_change_of_5000_files_is_read_whole(service, shop):
    files = {f"data/part_{number}.py": f"SIZE = {number}\n" for number in range(4999)}

    run = opened(service, shop, {**files, **story.ADD_REMEMBER_ME}).wait_for_check()

    assert run["conclusion"] == "failure"
    assert "5,000 changed files" in run["output"]["summary"]


def test_an_owner_who_is_not_allowed_gets_no_review(service, github, new_shop):
    pull = new_shop(owner="stranger", installation_id=79).open_pull(story.ADD_REMEMBER_ME)

    assert github.deliver(service.webhook_url, pull.event("opened")).status_code == 200
    until_idle(service)
    assert pull.check_runs() == []


def test_a_busy_installation_runs_four_reviews_and_does_not_hold_up_another(service, github, new_shop):
    busy, other = new_shop(installation_id=80), new_shop(owner="rival", installation_id=78)
    comparing = f"GET /repos/{busy.full_name}/compare"
    stall = github.fail(comparing, hang=True, times=math.inf)
    pulls = [busy.open_pull({f"file_{n}.py": "N = 1\n"}, branch=f"work-{n}") for n in range(10)]
    for pull in pulls:
        service.deliver(pull.event("opened"))
    eventually(lambda: sum(line.startswith(comparing) for line in github.requests) >= 4)

    assert opened(service, other).wait_for_check()["conclusion"] == "failure"

    assert all(run["status"] == "in_progress" for pull in pulls for run in pull.check_runs())
    stall.release()
    assert {pull.wait_for_check()["conclusion"] for pull in pulls} == {"neutral"}
