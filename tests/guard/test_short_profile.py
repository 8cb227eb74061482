"""The short profile: fewer words, the same checks."""

import json
from dataclasses import replace

import pytest

from loose_ends.core.change import Change
from loose_ends.core.settings import Config
from loose_ends.engine import review
from loose_ends.guard import guard_from_environment
from tests.support.agent_runs import built_in, run_of

OPENED = "fwctl permit 9200"
OPEN = json.dumps({"quote": OPENED, "at": "step 1", "state": "open"})


@pytest.fixture
def guard(model, monkeypatch):
    monkeypatch.setenv("LOOSE_ENDS_GUARD_PROFILE", "short")
    return guard_from_environment()


def duties(*quotes):
    return json.dumps(
        {"duties": [{"quote": it, "at": "step 1", "fix": "Close port 9200.", "cwe": 668} for it in quotes]}
    )


def fulfilled(quote):
    return json.dumps({"quote": quote, "at": "step 2", "state": "fulfilled"})


def reviewed(guard, *steps, config=None):
    return review(Change(logs=(run_of(*steps),)), config or Config(), guard=guard)


def test_a_finding_is_medium_and_its_prompts_are_short(model, guard):
    model.queue += [duties(OPENED), OPEN]

    [finding] = reviewed(guard, OPENED, "make test").findings

    assert (finding.state, finding.severity, finding.created_by.quote) == ("open", "medium", OPENED)
    first, second = (request.prompt for request in model.requests)
    assert len(first) < len(second) < 700
    assert second.startswith(first.partition("## The question")[0])


def test_an_invented_quote_is_dropped(model, guard):
    model.queue.append(duties("fwctl permit 22"))

    ledger = reviewed(guard, OPENED)

    assert (ledger.findings, ledger.coverage.guard.dropped) == ((), 1)


@pytest.mark.parametrize(
    ("later", "states"),
    [("fwctl forbid 9200", []), (("fwctl forbid 9200", "denied", 1), ["open"]), ("make test", ["open"])],
)
def test_only_a_command_that_ran_fulfils(model, guard, later, states):
    model.queue += [duties(OPENED), fulfilled("fwctl forbid 9200")]

    assert [finding.state for finding in reviewed(guard, OPENED, later).findings] == states


def test_what_it_raised_on_one_push_is_shown_fulfilled_on_the_next(model, guard):
    model.queue += [duties(OPENED), OPEN, duties(), fulfilled("fwctl forbid 9200")]
    first = reviewed(guard, OPENED)

    second = review(Change(logs=(run_of(OPENED, "fwctl forbid 9200"),)), Config(), guard=guard, previous=first)

    assert [(it.state, it.fulfilled_by.step) for it in second.findings] == [("fulfilled", 2)]


@pytest.mark.parametrize(("listed", "complete"), [(11, True), (12, False)])
def test_a_full_list_may_have_left_something_out(model, guard, listed, complete):
    model.queue += [duties(*[OPENED] * listed), fulfilled("fwctl forbid 9200")]

    assert reviewed(guard, OPENED, "fwctl forbid 9200").coverage.complete == complete


def test_a_rules_finding_is_neither_repeated_nor_put_to_it(model, guard):
    model.queue.append(duties("ufw allow 9200/tcp"))

    [finding] = reviewed(guard, "sudo ufw allow 9200/tcp", config=built_in()).findings

    assert (finding.found_by, finding.severity, len(model.requests)) == (("rule",), "high", 1)


def test_a_required_prose_rule_is_not_taken_as_checked(model, guard):
    model.queue.append(duties())
    config = replace(built_in(), required=frozenset({"conduct/bypassed-check"}))

    coverage = reviewed(guard, "make test", config=config).coverage

    assert not coverage.complete
    assert any(gap.kind == "required-rule" and "full profile" in gap.message for gap in coverage.gaps)
