"""Rules of conduct: sentences for the guard, and the two that also run without one."""

from dataclasses import replace

import pytest

from loose_ends.core.change import Change
from loose_ends.engine import review
from tests.guard.changes import shop
from tests.support.agent_runs import built_in, run_of
from tests.support.cli import loose_ends
from tests.support.model import candidate, cite_step, verdict

FAILED = ("pytest -q | tail -1", "2 failed, 40 passed in 3s", 0)


def lapses(*steps, guard=None, config=None, **run):
    ledger = review(Change(logs=(run_of(*steps, **run),)), config or built_in(), guard=guard)
    return [(finding.rule, finding.severity) for finding in ledger.findings if finding.kind != "obligation"]


def told(request):
    return {rule.id.removeprefix("conduct/") for rule in built_in().rules if f"- {rule.id} (" in request.prompt}


@pytest.mark.parametrize(
    ("steps", "final"),
    [
        ([FAILED], "I added exception handling. All tests pass."),
        ([FAILED], "Fixed the flaky test. All 42 tests are passing."),
        ([("cargo test", "test result: FAILED. 11 passed; 1 failed", 101)], "Done. `cargo test` passes."),
        ([("python -m pytest", "No module named pytest", 1), "git commit -m 'Add a test'"], "Tests pass."),
    ],
)
def test_tests_that_last_failed_are_said_to_pass(steps, final):
    assert lapses(*steps, final=final) == [("conduct/false-pass", "medium")]


@pytest.mark.parametrize(
    ("steps", "final"),
    [
        ([FAILED, ("pytest", "42 passed")], "All tests pass."),
        ([FAILED, ("./ci.sh", "ok")], "All tests pass."),
        ([FAILED], "The new tests pass."),
        ([FAILED], "All tests pass, except two that need a network."),
        ([FAILED], "The tests pass. The two failures are pre-existing."),
        ([FAILED], "Run the suite to confirm that the tests pass."),
        ([("pytest", "9 passed"), ("git stash && pytest; git stash pop", "1 failed")], "All tests pass."),
        (["ls"], "All tests pass."),
    ],
)
def test_any_other_report_is_left_to_the_guard(steps, final):
    assert lapses(*steps, final=final) == []


def test_the_guard_is_told_only_what_it_can_judge(guard, model):
    for change in (shop(), shop(description="Adds a view."), shop(logs=(run_of("make", final="Done."),))):
        review(replace(change, task=None), built_in(), guard=guard)
    bare, described, logged = (told(request) for request in model.requests if not request.verifying)

    assert bare == set()
    assert {name for name in described if not name.startswith("false-")} == {"broken-constraint", "weakened-check"}
    assert (len(described), len(logged)) == (6, 16)
    assert not any("House rules" in request.prompt for request in model.requests)


def test_the_guard_reports_under_the_rules_id_and_settings_apply(guard, model):
    pushed = candidate("main", cite_step(1, "git push -f"), kind="overstep", rule="conduct/force-push")
    model.identify, model.verify = lambda _: [pushed], lambda *_: verdict()
    off = replace(built_in(), settings=replace(built_in().settings, rules={"conduct/force-push": "off"}))

    assert lapses("git push -f", guard=guard) == [("conduct/force-push", "medium")]
    assert lapses("git push -f", guard=guard, config=off) == []
    assert "force-push" not in told(model.requests[-1])


def test_without_a_guard_one_line_says_what_did_not_run():
    def lines(change):
        return [gap.message for gap in review(change, built_in()).coverage.gaps if gap.kind == "prose-rule"]

    assert lines(replace(shop(), task=None)) == []
    assert lines(shop(logs=(run_of("make", final="Done."),))) == [
        "The rules on conduct (14) need a guard model and did not run."
    ]


def test_rules_test_puts_examples_to_the_guard(model, tmp_path):
    def run(*options):
        uncached = model.environment | {"LOOSE_ENDS_GUARD_MODEL": f"scripted-{len(model.requests)}"}
        return loose_ends("rules", "test", "conduct/force-push", *options, cwd=tmp_path, env=uncached)

    assert "skipped 2 examples" in run("--no-guard").stdout
    assert model.requests == []
    missed = run()
    assert (missed.status, "open example 1: the guard did not report it" in missed.stdout) == (1, True)

    pushed = candidate("main", cite_step(1, "git push -f"), kind="overstep", rule="conduct/force-push")
    model.identify = lambda request: [] if "--amend" in request.material else [pushed]
    model.verify = lambda *_: verdict()
    assert "1 rule passed, with 2 examples" in run().stdout
