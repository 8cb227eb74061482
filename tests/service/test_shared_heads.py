"""A commit's check is the worst of its open pull requests."""

import math

import pytest

from examples import story
from tests.support.service import eventually
from tests.support.service_steps import SETTINGS, finding_id, opened, pushed, until_idle


@pytest.fixture
def shop(shop):
    shop.commit("lax", {SETTINGS: "mode: advise"}, parents=[shop.tip("main")])
    return shop


def shown_after(service, event, pull):
    """The commit's newest check run, which is the one that GitHub counts."""
    service.deliver(event)
    until_idle(service)
    return pull.check_runs()[-1]


def test_a_twin_into_a_lax_branch_passes_only_while_the_other_does(service, shop):
    strict = opened(service, shop)
    finding, twin = finding_id(strict), strict.twin("lax")

    held = shown_after(service, twin.event("opened"), twin)

    assert (held["conclusion"], held["output"]["title"]) == ("failure", "The result of #1, which has the same commit")
    for event, conclusion in (
        (lambda: strict.set_state("closed"), "neutral"),
        (lambda: strict.set_state("open"), "failure"),
        (lambda: strict.comment("maintainer", f"/loose-ends waive {finding} staging only"), "neutral"),
        (lambda: twin.set_state("closed"), "neutral"),
        (lambda: strict.comment("maintainer", f"/loose-ends reopen {finding} production too"), "failure"),
    ):
        assert shown_after(service, event(), twin)["conclusion"] == conclusion
    assert len(twin.check_runs()) == 2


def test_a_pull_request_that_has_moved_on_holds_its_old_commit_no_longer(service, shop):
    strict = opened(service, shop, fork=True)
    twin = strict.twin("lax")
    assert shown_after(service, twin.event("opened"), twin)["conclusion"] == "failure"

    pushed(service, strict, {"NOTES": "More\n"})

    until_idle(service)
    assert (twin.check_runs()[-1]["conclusion"], strict.check_runs()[-1]["conclusion"]) == ("neutral", "failure")


def test_closing_the_newer_one_that_failed_frees_the_older(service, shop):
    lax = opened(service, shop, base="lax")
    strict = lax.twin("main")
    assert shown_after(service, strict.event("opened"), lax)["conclusion"] == "failure"
    assert [run["conclusion"] for run in lax.check_runs()] == ["failure", "failure"]

    assert shown_after(service, strict.set_state("closed"), lax)["conclusion"] == "neutral"


def test_a_pass_waits_for_the_twin_that_is_still_being_reviewed(service, github, shop):
    strict = shop.open_pull(story.ADD_REMEMBER_ME)
    slow = github.fail(f"GET /repos/{shop.full_name}/compare", hang=True)
    service.deliver(strict.event("opened"))
    assert slow.struck.wait(60)
    twin = strict.twin("lax")

    service.deliver(twin.event("opened"))

    eventually(lambda: any(run["output"]["title"].startswith("Waiting for #1") for run in twin.check_runs()))
    assert [run["conclusion"] for run in twin.check_runs()] == [None, None]
    slow.release()
    twin.wait_for_check()
    assert [run["conclusion"] for run in twin.check_runs()] == ["failure", "failure"]


def test_a_twins_pass_ends_although_the_other_cannot_be_published(service, github, shop):
    strict = opened(service, shop)
    twin = strict.twin("lax")
    service.deliver(strict.set_state("closed"))
    assert shown_after(service, twin.event("opened"), twin)["conclusion"] == "neutral"
    outage = github.fail(f"PATCH /repos/{shop.full_name}/check-runs/{strict.check_runs()[0]['id']}", times=math.inf)

    service.deliver(strict.set_state("open"))

    eventually(lambda: twin.check_runs()[-1]["conclusion"] == "failure", 60)
    outage.release()
