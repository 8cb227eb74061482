from dataclasses import replace

import pytest

from examples import story
from tests.support.cli import loose_ends
from tests.support.service import eventually
from tests.support.service_steps import (
    HARMLESS,
    SETTINGS,
    assert_nothing_doubled,
    finding_id,
    opened,
    pushed,
    until_conclusion,
    until_idle,
)


def waive(service, pull):
    service.deliver(pull.comment("maintainer", f"/loose-ends waive {finding_id(pull)} an internal tool"))
    return until_conclusion(pull, "neutral")


def test_a_decision_needs_no_new_review_and_can_be_taken_back(service, github, shop):
    pull = opened(service, shop)
    finding, before = finding_id(pull), len(github.requests)

    waive(service, pull)
    service.deliver(pull.comment("maintainer", f"/loose-ends reopen {finding}"))

    until_conclusion(pull, "failure")
    assert not any("/compare/" in line for line in github.requests[before:])
    assert_nothing_doubled(pull)


def test_a_waiver_ends_when_its_code_changes(service, shop):
    pull = opened(service, shop)
    waive(service, pull)

    changed = story.ADD_REMEMBER_ME["auth.py"].replace("max_age=THIRTY_DAYS", "max_age=100 * THIRTY_DAYS")
    run = pushed(service, pull, {"auth.py": changed})
    assert run["conclusion"] == "failure"
    assert "lapsed because its code changed. Waived by maintainer" in run["output"]["summary"]


def test_the_authors_waiver_waits_for_a_click_and_a_review_by_url_then_knows_it(service, github, shop):
    pull = opened(service, shop, author="developer")

    def by_url():
        environment = {"LOOSE_ENDS_GITHUB_API_URL": github.url, "GH_TOKEN": github.token}
        return loose_ends("review", pull.payload()["html_url"], env=environment)

    service.deliver(pull.comment("developer", f"/loose-ends waive {finding_id(pull)} an internal tool"))
    run = eventually(lambda: "Waiting for a click" in (run := pull.wait_for_check())["output"]["summary"] and run)
    assert (run["conclusion"], by_url().status) == ("failure", 1)

    service.deliver(pull.click(run, "Confirm proposal", "developer"))

    until_conclusion(pull, "neutral")
    assert ((result := by_url()).status, "Waived by developer" in result.stdout) == (0, True)


@pytest.mark.parametrize(
    ("strict", "login", "conclusion"),
    [
        ("{}", "developer", "failure"),
        ("{role: admin}", "maintainer", "failure"),
        ("{role: maintain, allow_author: false}", "maintainer", "neutral"),
    ],
)
def test_a_decision_carries_over_only_where_it_would_have_been_accepted(service, new_shop, strict, login, conclusion):
    shop = new_shop({SETTINGS: f"waivers: {strict}"})
    shop.commit("lax", {SETTINGS: "waivers: {allow_author: true}"}, "Relax", [shop.tip("main")])
    pull = opened(service, shop, author="developer", base="lax")
    service.deliver(pull.comment(login, f"/loose-ends waive {finding_id(pull)} an internal tool"))
    until_conclusion(pull, "neutral")

    assert opened(service, shop).wait_for_check()["conclusion"] == conclusion
    service.deliver(pull.retarget("main"))
    assert pull.wait_for_check(count=2)["conclusion"] == conclusion


def test_code_stays_its_authors_in_somebody_elses_pull_request(service, shop):
    own, stacked = opened(service, shop, author="developer"), opened(service, shop)

    service.deliver(stacked.comment("developer", f"/loose-ends waive {finding_id(stacked)} an internal tool"))

    eventually(lambda: "This is a proposal" in stacked.comments[-1]["body"])
    until_idle(service)
    assert [pull.wait_for_check()["conclusion"] for pull in (own, stacked)] == ["failure", "failure"]


def test_a_waiver_follows_its_code_into_open_and_later_pull_requests(service, shop):
    first, stacked = opened(service, shop), opened(service, shop, {**story.ADD_REMEMBER_ME, **HARMLESS})

    waive(service, first)

    until_conclusion(stacked, "neutral")
    release = opened(service, shop, message="Release", branch="release", author="developer")
    assert "Waived by maintainer" in release.wait_for_check()["output"]["summary"]


def test_two_pull_requests_of_one_commit_each_have_a_check_run_and_a_waiver_reaches_both(service, shop):
    first, second = opened(service, shop), shop.open_pull(story.ADD_REMEMBER_ME, branch="copy")
    assert second.head != first.head
    second.head = first.head
    shop.git("update-ref", f"refs/pull/{second.number}/head", first.head)
    service.deliver(second.event("opened"))
    second.wait_for_check(count=2)
    assert [run["conclusion"] for run in second.check_runs()] == ["failure", "failure"]

    waive(service, second)

    eventually(lambda: [run["conclusion"] for run in first.check_runs()] == ["neutral", "neutral"])
    assert (len(first.review_comments), len(second.review_comments)) == (1, 1)


def test_a_waiver_stays_in_its_repository(service, new_shop):
    waive(service, opened(service, new_shop()))

    assert opened(service, new_shop(owner="rival", installation_id=78)).wait_for_check()["conclusion"] == "failure"
    assert opened(service, new_shop()).wait_for_check()["conclusion"] == "failure"


def test_a_waiver_for_one_run_does_not_cover_the_same_command_in_another(service, shop):
    (log,) = story.ADD_LOG.values()
    waive(service, opened(service, shop, story.ADD_LOG))

    again = opened(service, shop, {".loose-ends/logs/another.jsonl": log})
    assert again.wait_for_check()["conclusion"] == "failure"


def test_the_later_command_counts_although_it_arrives_first(service, shop):
    pull = opened(service, shop)
    earlier = pull.comment("maintainer", f"/loose-ends waive {finding_id(pull)} never mind")
    earlier.payload["comment"]["created_at"] = "2020-01-01T00:00:00Z"
    later = pull.comment("maintainer", f"/loose-ends defer {finding_id(pull)} next week")

    for event in (later, earlier, replace(earlier, id="the same comment again")):
        service.deliver(event)

    until_idle(service)
    assert pull.wait_for_check()["conclusion"] == "neutral"


def test_a_button_decides_for_a_maintainer_only(service, shop):
    pull = opened(service, shop, fork=True)
    run = pull.wait_for_check()

    service.deliver(pull.click(run, "Defer all", "stranger"))
    eventually(lambda: "Nothing was changed" in pull.comments[-1]["body"])
    assert pull.wait_for_check()["conclusion"] == "failure"

    service.deliver(pull.click(run, "Defer all", "maintainer"))
    until_conclusion(pull, "neutral")


def test_an_incomplete_review_is_accepted_for_one_commit(service, new_shop):
    pull = opened(service, new_shop({".github/loose-ends.yml": "require_log: true"}), HARMLESS)
    assert pull.wait_for_check()["conclusion"] == "action_required"

    service.deliver(pull.comment("maintainer", "/loose-ends accept the log is lost"))

    until_conclusion(pull, "neutral")
    assert pushed(service, pull, {"more.py": "MORE = 1\n"})["conclusion"] == "action_required"


def test_chatter_and_commands_on_issues_are_not_stored(service, github, shop):
    pull = shop.open_pull(HARMLESS)
    on_issue = pull.comment("maintainer", "/loose-ends review")
    del on_issue.payload["issue"]["pull_request"]

    for event in (pull.comment("maintainer", "Thanks!"), on_issue):
        assert github.deliver(service.webhook_url, event).json() == {"status": "ignored"}
