import pytest

from loose_ends.github.api.errors import Unavailable
from loose_ends.github.publish.check import finish_check, pull_number, show_progress, start_check
from tests.support.github.scene import finding, report


def test_a_check_run_shows_as_in_progress_and_ends_with_the_verdict(scene, opened):
    pull = scene.pull(opened)
    check = start_check(scene.client, pull, "delivery")
    show_progress(scene.client, pull, check, report(pull, finding(3)))
    (run,) = opened.check_runs()
    assert (run["name"], run["status"], pull_number(run["external_id"])) == ("Loose Ends", "in_progress", 1)
    assert "Expire the token" in run["output"]["summary"]

    finish_check(scene.client, pull, check, report(pull, finding(3), finding(4, severity="medium")))
    (run,) = opened.check_runs()
    assert (run["status"], run["conclusion"]) == ("completed", "failure")
    assert [(a["start_line"], a["annotation_level"]) for a in run["annotations"]] == [(3, "failure"), (4, "warning")]


def test_a_start_whose_reply_was_lost_is_not_repeated(scene, opened):
    pull = scene.pull(opened)
    scene.github.fail("POST .*/check-runs", drop=True)
    with pytest.raises(Unavailable):
        start_check(scene.client, pull, "first")
    second = start_check(scene.client, pull, "second")
    assert [run["id"] for run in opened.check_runs()] == [start_check(scene.client, pull, "first"), second]


@pytest.mark.parametrize("lost_reply", [1, 2, 3])
def test_annotations_go_in_batches_that_a_retry_does_not_double(scene, opened, lost_reply):
    pull = scene.pull(opened)
    check, many = start_check(scene.client, pull, "key"), report(pull, *map(finding, range(1, 121)))
    scene.github.fail("PATCH", drop=True, every=lost_reply)
    with pytest.raises(Unavailable):
        finish_check(scene.client, pull, check, many)
    finish_check(scene.client, pull, check, many)
    assert sorted(a["start_line"] for a in opened.wait_for_check()["annotations"]) == list(range(1, 121))


def test_a_summary_of_wide_characters_stays_within_the_byte_limit(scene, opened):
    pull = scene.pull(opened)
    wide = report(pull, *(finding(line, risk="危" * 300) for line in range(1, 150)))
    finish_check(scene.client, pull, start_check(scene.client, pull, "key"), wide)
    assert "more that did not fit" in opened.wait_for_check()["output"]["summary"]


def test_only_outstanding_findings_on_a_line_of_the_head_are_annotated(scene, opened):
    pull = scene.pull(opened)
    findings = finding(1, side="old"), finding(2, state="fulfilled"), finding(None), finding(5, severity="low")
    finish_check(scene.client, pull, start_check(scene.client, pull, "key"), report(pull, *findings))
    assert [(a["start_line"], a["annotation_level"]) for a in opened.wait_for_check()["annotations"]] == [(5, "notice")]
