import pytest

from loose_ends.core.coverage import Gap, GuardUse
from loose_ends.core.finding import Decision, Evidence
from loose_ends.core.settings import Given
from loose_ends.core.settle import decision_on
from tests.support.findings import HEAD, finding, report

RULE = "auth/session-expiry"
UNREAD = Gap("unreadable", "Could not be parsed.", "a.py")


def decide(target, verb):
    return decision_on(target, verb, by="maintainer", reason="because", at="2026-01-01T00:00:00Z")


@pytest.mark.parametrize(
    ("findings", "options", "verdict", "conclusion"),
    [
        ([finding()], {}, "fail", "failure"),
        ([finding()], {"gaps": [UNREAD]}, "fail", "failure"),
        ([finding(state="unverified"), finding(anchor="other")], {}, "fail", "failure"),
        ([finding(state="unverified")], {}, "fail", "action_required"),
        ([], {"gaps": [UNREAD]}, "incomplete", "action_required"),
        ([], {"gaps": [UNREAD], "on_incomplete": "warn"}, "incomplete", "neutral"),
        ([], {"gaps": [UNREAD], "mode": "advise"}, "incomplete", "neutral"),
        ([], {"gaps": [Gap("required-rule", "Did not run.")], "mode": "advise"}, "incomplete", "action_required"),
        ([], {"gaps": [Gap("binary", "Not reviewed.", "a.png")]}, "pass", "success"),
        ([finding(severity="medium")], {}, "pass", "neutral"),
        ([finding(severity="medium")], {"fail_on": "medium"}, "fail", "failure"),
        ([finding(severity="low")], {}, "pass", "success"),
        ([finding(state="fulfilled")], {}, "pass", "success"),
        ([finding(kind="claim")], {}, "pass", "neutral"),
        ([finding(kind="claim")], {"block": ("claim",)}, "fail", "failure"),
        ([finding()], {"mode": "advise"}, "pass", "neutral"),
        ([finding()], {"mode": "shadow"}, "pass", "neutral"),
        ([finding()], {"rules": {"auth/*": "shadow"}}, "pass", "success"),
        ([finding()], {"rules": {"auth/*": "off"}}, "pass", "success"),
        ([finding()], {"rules": {"auth/*": "off", RULE: "medium"}}, "pass", "neutral"),
        ([finding(severity="low", lead=True)], {"rules": {RULE: "high"}}, "pass", "success"),
        ([], {"review": "agents", "agent": None}, "pass", "skipped"),
        ([], {"review": "agents"}, "pass", "success"),
        ([], {"guard": None}, "pass", "neutral"),
        ([finding(state="fulfilled")], {"guard": None}, "pass", "neutral"),
        ([], {"guard": GuardUse("never asked", "openai")}, "pass", "neutral"),
        ([], {"guard": GuardUse("cached", "openai", cached_calls=1)}, "pass", "success"),
        ([], {"gaps": [Gap("guard-waiting", "Waits.")]}, "incomplete", "action_required"),
        ([], {"gaps": [Gap("unread", "Not read.", "a.ex")], "mode": "shadow"}, "incomplete", "neutral"),
    ],
)
def test_verdict_table(findings, options, verdict, conclusion):
    settled = report(*findings, **options)
    assert (settled.verdict, settled.conclusion) == (verdict, conclusion)


@pytest.mark.parametrize(
    "settings",
    [
        {"mode": "advise"},
        {"mode": "shadow"},
        {"block": ()},
        {"rules": {RULE: "off"}},
        {"rules": {RULE: "low"}},
        {"given": (Given(RULE, "handled elsewhere"),)},
    ],
)
def test_a_required_rule_blocks_whatever_the_repository_sets(settings):
    assert report(finding(), **settings).verdict == "pass"
    assert report(finding(), required=[RULE], **settings).conclusion == "failure"


def test_a_given_waives_visibly_and_only_under_its_paths():
    inside = finding(created_by=Evidence("x", path="api/v1/users.py", line=1))
    outside, waived = report(inside, finding(), given=(Given(RULE, "the gateway does it", ("api/**",)),)).findings
    assert (outside.state, outside.created_by.path) == ("open", "auth.py")
    assert (waived.state, waived.decision.reason) == ("waived", "the gateway does it")


@pytest.mark.parametrize(
    ("verbs", "state", "conclusion"),
    [
        (["waive"], "waived", "success"),
        (["defer"], "deferred", "neutral"),
        (["confirm"], "fulfilled", "success"),
        (["waive", "reopen"], "open", "failure"),
    ],
)
def test_the_latest_decision_counts(verbs, state, conclusion):
    settled = report(finding(), decisions=[decide(finding(), verb) for verb in verbs])
    assert (settled.findings[0].state, settled.conclusion) == (state, conclusion)


def test_a_waiver_lasts_until_its_code_changes_and_covers_nothing_else():
    waiver = [decide(finding(id="handedon"), "waive")]
    assert report(finding(), decisions=waiver).verdict == "pass"
    assert report(finding(fingerprint="edited"), decisions=waiver).verdict == "fail"
    assert report(finding(anchor="a copy"), decisions=waiver).verdict == "fail"


def test_accept_covers_one_commit_and_no_open_finding():
    accepted = [Decision("accept", "maintainer", "model is down", head=HEAD)]
    earlier = [Decision("accept", "maintainer", "model is down", head="a" * 40)]
    assert report(gaps=[UNREAD], decisions=accepted).conclusion == "neutral"
    assert report(gaps=[UNREAD], decisions=earlier).conclusion == "action_required"
    assert report(finding(), gaps=[UNREAD], decisions=accepted).conclusion == "failure"
