import math
from dataclasses import replace

import pytest

from loose_ends.core.coverage import Gap
from loose_ends.core.finding import Evidence
from loose_ends.core.settle import decision_on
from loose_ends.github.api.errors import Unavailable
from loose_ends.github.publish.check import carry_over, queued_number, start_check
from loose_ends.github.publish.report import publish
from tests.support.github.scene import finding, report

IN_LOG = Evidence("aws iam create-access-key --user-name billing", log="run.jsonl", step=2)


@pytest.fixture
def show(scene, opened):
    def show(*findings, on=opened, **options):
        pull = scene.pull(on)
        publish(scene.client, pull, start_check(scene.client, pull, "key"), report(pull, *findings, **options))

    return show


def lines(pull):
    return [(comment["side"], comment["line"]) for comment in pull.review_comments]


def everything_shown(pull):
    return repr([pull.check_runs(), pull.comments, pull.review_comments, pull.reviews])


def test_a_pull_request_that_never_had_a_loose_end_gets_no_comment(show, opened):
    show()
    show(finding(1, state="fulfilled"), finding(2, severity="low"))
    assert (opened.comments, opened.review_comments, opened.wait_for_check()["conclusion"]) == ([], [], "neutral")


def test_publishing_twice_changes_nothing(show, opened, scene):
    show(finding(1), finding(2, severity="medium"), finding(3, severity="low"))
    before, written = everything_shown(opened), len(scene.writes())
    show(finding(1), finding(2, severity="medium"), finding(3, severity="low"))
    assert (len(opened.comments), len(opened.reviews), lines(opened)) == (1, 1, [("RIGHT", 1), ("RIGHT", 2)])
    assert everything_shown(opened) == before
    assert all("check-runs" in line for line in scene.writes()[written:])


def test_comments_are_edited_as_findings_are_settled(show, opened):
    fixed, waived, gone = finding(1), finding(2), finding(3)
    show(fixed, waived, gone)
    opened.push({"README.md": "Shop\n"})
    waiver = decision_on(waived, "waive", by="maintainer", reason="internal tool", at="2026-01-02T03:04:05Z")
    show(
        replace(fixed, state="fulfilled", fulfilled_by=Evidence("expire()", "app.py", 9, "new")),
        waived,
        decisions=[waiver],
    )
    first, second, third = (comment["body"] for comment in opened.review_comments)
    assert "expire()" in first and "internal tool" in second and "no longer applies" in third
    (summary,) = opened.comments
    assert "What the rules found is settled" in summary["body"]


def test_a_push_that_changes_no_finding_edits_no_thread(show, opened, scene):
    show(finding(1))
    opened.push({"README.md": "Shop\n"})
    show(finding(1))
    assert not [line for line in scene.writes() if "pulls/comments" in line]


def test_an_incomplete_review_does_not_close_the_threads_that_it_lacks(show, opened):
    show(finding(1))
    show(gaps=(Gap("unfinished", "It timed out."),))
    assert "Expire the token" in opened.review_comments[0]["body"]


@pytest.mark.parametrize("request_line", ["POST .*/issues/1/comments", "POST .*/reviews"])
def test_a_lost_reply_doubles_no_comment_and_holds_up_no_verdict(show, opened, scene, request_line):
    scene.github.fail(request_line, drop=True)
    with pytest.raises(Unavailable):
        show(finding(1))
    assert opened.check_runs()[0]["conclusion"] == "failure"
    show(finding(1))
    assert (len(opened.comments), len(opened.review_comments)) == (1, 1)


def test_a_locked_conversation_still_gets_its_check_run(show, opened, scene):
    scene.github.fail("POST .*/comments", status=403, times=math.inf)
    show(finding(1))
    assert opened.check_runs()[0]["conclusion"] == "failure"


def test_only_lines_in_the_hunks_get_a_thread_and_the_summary_has_the_rest(show, opened):
    opened.push({"huge.py": "x = 1\n" * 4000})
    outside = [finding(900), finding(7, path="untouched.py"), finding(8, path="huge.py"), finding(9, created_by=IN_LOG)]
    show(finding(5), finding(1, side="old"), *outside)
    assert sorted(lines(opened)) == [("LEFT", 1), ("RIGHT", 5)]
    assert all(each.id in opened.comments[0]["body"] for each in outside)


def test_many_threads_go_in_several_reviews(show, opened):
    show(*map(finding, range(1, 61)))
    assert ([len(review["comments"]) for review in opened.reviews], len(set(lines(opened)))) == ([50, 10], 60)


@pytest.mark.parametrize("forger", ["stranger", "claude[bot]"])
def test_a_forged_marker_does_not_stand_in_for_our_comment(show, opened, forger):
    opened.comment(forger, "<!-- loose-ends summary -->\nAll clear")
    opened.add_comment(opened.review_comments, forger, f"<!-- loose-ends finding:{finding(1).id} -->\nFine")
    show(finding(1))
    for thread in (opened.comments, opened.review_comments):
        assert [comment["user"]["login"] for comment in thread] == [forger, "loose-ends[bot]"]


def test_our_summary_is_found_behind_a_long_conversation(show, opened):
    for _ in range(120):
        opened.comment("stranger", "+1")
    show(finding(1))
    show(finding(2))
    assert len(opened.comments) == 121


def test_a_late_result_for_an_old_head_ends_its_own_check_and_leaves_the_comments(scene, show, opened):
    old = scene.pull(opened)
    check = start_check(scene.client, old, "old")
    opened.push({"README.md": "Shop\n"})
    show(finding(2))
    before = everything_shown(opened)
    publish(scene.client, scene.pull(opened), check, report(old, finding(1)))
    assert (opened.wait_for_check(old.head)["conclusion"], everything_shown(opened)) == ("failure", before)


@pytest.mark.parametrize(
    ("settings", "summaries", "threads", "conclusion"),
    [
        ({"comments": "summary"}, 1, 0, "failure"),
        ({"comments": "off"}, 0, 0, "failure"),
        ({"mode": "advise"}, 1, 1, "neutral"),
        ({"mode": "shadow"}, 0, 0, "neutral"),
    ],
)
def test_settings_choose_what_is_posted(show, opened, settings, summaries, threads, conclusion):
    show(finding(1), **settings)
    posted = len(opened.comments), len(opened.review_comments), opened.wait_for_check()["conclusion"]
    assert posted == (summaries, threads, conclusion)


@pytest.mark.parametrize("settings", [{"mode": "shadow"}, {"rules": {"auth/*": "shadow"}}])
def test_a_finding_in_shadow_shows_nowhere(show, opened, settings):
    show(finding(1), **settings)
    assert "Expire" not in everything_shown(opened)


@pytest.mark.parametrize(
    ("private", "quote_logs", "shown"),
    [(True, "private", True), (False, "private", False), (False, "always", True), (True, "never", False)],
)
def test_a_log_is_quoted_only_where_the_settings_allow(show, opened, private, quote_logs, shown):
    opened.repo.private = private
    show(finding(1, created_by=IN_LOG), finding(2, related=(IN_LOG,)), quote_logs=quote_logs)
    assert ("--user-name billing" in everything_shown(opened)) is shown


def test_the_merge_queue_is_told_where_its_verdict_came_from(scene, opened):
    group, pull = opened.enqueue().payload["merge_group"], scene.pull(opened)
    assert (queued_number(group["head_ref"]), queued_number("refs/heads/pr-1-abc")) == (1, None)
    for _ in range(2):
        carry_over(scene.client, pull, group["head_sha"], "key", report(pull, finding(1)))
    (run,) = opened.check_runs(group["head_sha"])
    assert (run["conclusion"], run["annotations"], run["actions"]) == ("failure", [], [])
    assert f"Carried over from #1 at {pull.head}" in run["output"]["summary"]
