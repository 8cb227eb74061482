import json

from loose_ends.core.coverage import Gap
from loose_ends.core.finding import Evidence
from loose_ends.core.settle import decision_on
from loose_ends.reports import render
from tests.support.findings import finding, report


def run_of(*findings, **options):
    document = json.loads(render(report(*findings, **options), "sarif"))
    assert document["version"] == "2.1.0"
    return document["runs"][0]


def test_a_result_has_a_rule_a_level_and_a_line():
    run = run_of(finding(created_by=Evidence("x", path="my app/auth.py", line=41, side="new")))
    (result,), (rule,) = run["results"], run["tool"]["driver"]["rules"]
    assert (result["ruleId"], result["level"]) == (rule["id"], "error")
    assert "external/cwe/cwe-613" in rule["properties"]["tags"]
    place = result["locations"][0]["physicalLocation"]
    assert (place["artifactLocation"]["uri"], place["region"]["startLine"]) == ("my%20app/auth.py", 41)


def test_the_fingerprint_outlasts_a_move_and_a_rewording():
    moved = finding(created_by=Evidence("y", path="auth.py", line=90, side="new"), action="Expire it.")
    prints = [
        run_of(it)["results"][0]["partialFingerprints"]["primaryLocationLineHash"]
        for it in (finding(), moved, finding(anchor="other"))
    ]
    assert prints[0] == prints[1] != prints[2]


def test_only_what_is_still_owed_keeps_its_alert_open():
    waiver = decision_on(finding(), "waive", by="maintainer", reason="internal tool", at="2026-01-01")
    deferral = decision_on(later := finding(anchor="later"), "defer", by="maintainer", reason="next week", at="")
    done = finding(anchor="done", state="fulfilled")
    (result,) = run_of(finding(), later, done, decisions=[waiver, deferral])["results"]
    assert "next week" in result["suppressions"][0]["justification"]


def test_an_incomplete_review_is_no_successful_run():
    (invocation,) = run_of(gaps=[Gap("guard-failed", "No answer.")])["invocations"]
    assert invocation["executionSuccessful"] is False
    assert invocation["toolExecutionNotifications"] == [{"level": "error", "message": {"text": "No answer."}}]


def test_text_makes_no_link():
    (result,) = run_of(finding(subject="[click](https://a.example)"))["results"]
    assert result["message"]["text"].startswith(r"\[click\](")
