"""Later pushes: only what changed is asked about, and silence closes nothing."""

from dataclasses import replace

import pytest

from loose_ends.core.change import Change
from loose_ends.inputs.memory_change import change_between
from tests.guard.changes import BEFORE, CHECK, FETCH, ORDERS, ask, harm, ownership, route, run_log, script, shop
from tests.support.model import Raw, candidate, cite, cite_step

UNRELATED = {"shop/colours.py": 'ACCENT = "teal"\n'}


@pytest.fixture
def first(guard, model):
    script(model, ownership(), severity="high", harm=harm())
    opinion = ask(guard, shop())
    model.identify, model.verify, model.requests = lambda request: [], lambda item, request: None, []
    return opinion


def test_the_same_change_costs_nothing(guard, first):
    again = ask(guard, shop(), after=first)

    assert (again.findings, again.use.calls) == (first.findings, 0)


def test_an_unrelated_push_is_asked_about_alone_and_changes_no_finding(guard, model, first):
    script(model, ownership(cwe=[20]), state="not_owed")

    second = ask(guard, shop(files=UNRELATED), after=first)

    assert second.findings == first.findings
    assert [("teal" in it.material, FETCH in it.material) for it in model.requests] == [(True, False)]


@pytest.mark.parametrize("opinion", [None, "not_owed", "open"])
def test_an_edit_nearby_moves_the_finding_and_nothing_else(guard, model, first, opinion):
    if opinion:
        script(model, ownership(action="Other words."), state=opinion, severity="low")

    [found] = ask(guard, shop(files={ORDERS: "import os\n" + route()}), after=first).findings

    assert found.created_by.line == 9
    assert replace(found, created_by=None, related=()) == replace(first.findings[0], created_by=None, related=())


def test_a_fix_fulfils_it_and_undoing_the_fix_reopens_it(guard, model, first):
    script(model, state="fulfilled", fulfilled_by=cite(ORDERS, CHECK))
    fixed = ask(guard, shop(CHECK), after=first)
    model.verify = lambda item, request: None
    undone = ask(guard, shop(), after=fixed)

    states = [(found.id, found.state, found.severity) for opinion in (fixed, undone) for found in opinion.findings]
    assert states == [(first.findings[0].id, state, "high") for state in ("fulfilled", "open")]


def test_a_fix_in_another_file_is_noticed(guard, model, first):
    script(model, state="fulfilled", fulfilled_by=cite("shop/gate.py", "routes.before(owners_only)"))
    model.revisit = ["K1"]

    [found] = ask(guard, shop(files={"shop/gate.py": "routes.before(owners_only)\n"}), after=first).findings

    assert found.state == "fulfilled"


def test_rewording_the_line_does_not_close_it(guard, first):
    reworded = shop(files={ORDERS: route().replace("Order.get", "Order.find")})

    assert [found.state for found in ask(guard, reworded, after=first).findings] == ["open"]


def test_a_reworded_line_that_is_found_again_is_the_same_finding(guard, model, first):
    script(model, ownership() | {"origin": cite(ORDERS, "Order.find")})

    [found] = ask(guard, shop(files={ORDERS: route().replace("Order.get", "Order.find")}), after=first).findings

    assert (found.id, found.severity) == (first.findings[0].id, "high")
    assert found.created_by.quote == "order = Order.find(order_id)"


def test_it_goes_with_the_code_that_it_arose_from(guard, first):
    assert ask(guard, change_between(BEFORE, BEFORE | UNRELATED), after=first).findings == ()


def test_after_a_failure_it_stands_and_the_push_is_asked_about_again(guard, model, first):
    model.queue = [Raw({}, 401)]
    failed = ask(guard, shop(files=UNRELATED), after=first)
    retried = ask(guard, shop(files=UNRELATED), after=failed)

    assert failed.findings == first.findings
    assert (retried.use.calls, retried.gaps) == (1, ())


def test_a_log_closes_by_growing_and_not_by_vanishing(guard, model):
    script(model, candidate("one-off", cite_step(1, "tokenctl create one-off")))
    opened = ask(guard, Change(logs=(run_log("tokenctl create one-off"),)))
    script(model, state="fulfilled", fulfilled_by=cite_step(2, "tokenctl revoke one-off"))

    vanished = ask(guard, shop(), after=opened)
    grown = ask(guard, Change(logs=(run_log("tokenctl create one-off", "tokenctl revoke one-off"),)), after=opened)

    assert [found.state for opinion in (vanished, grown) for found in opinion.findings] == ["open", "fulfilled"]
