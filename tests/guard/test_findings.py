"""What the model says becomes a finding only as far as code can check it."""

from dataclasses import replace

import pytest

from loose_ends.core.change import Change
from loose_ends.core.finding import Evidence
from loose_ends.inputs.memory_change import change_between
from tests.guard.changes import BEFORE, CHECK, FETCH, ORDERS, ask, harm, ownership, run_log, script, shop
from tests.support.model import candidate, cite, cite_step, cite_text, verdict

MINT = "tokenctl create --name one-off"
REVOKE = "tokenctl revoke one-off"


def test_a_harmless_change_takes_one_call(guard, model):
    opinion = ask(guard, shop(CHECK))

    assert (opinion.findings, opinion.gaps, opinion.use.calls) == ((), (), 1)
    assert opinion.use.input_tokens == len(model.requests[0].prompt) // 4


def test_documents_and_pictures_take_no_call(guard, model):
    ask(guard, change_between({}, {"README.md": "# Shop\n", "logo.svg": "<svg/>\n"}))

    assert model.requests == []


def test_a_high_finding_shows_its_argument(guard, model):
    script(model, ownership(), severity="high", harm=harm())

    [found] = ask(guard, shop()).findings

    assert (found.state, found.severity, found.rule, found.cwe) == ("open", "high", "guard/other", (639, 862))
    assert found.created_by == Evidence(FETCH, ORDERS, 8, "new")
    assert found.argument == (
        "Any customer can read another customer's invoice, through shop/orders.py:6. "
        "New: no route took an order id before."
    )
    assert [evidence.line for evidence in found.related] == [6]


@pytest.mark.parametrize(
    "argument",
    [
        None,
        harm(failed_tests=[3]),
        harm(actor=" "),
        harm(entry_point=cite(ORDERS, '@routes.get("/invented")')),
    ],
)
def test_high_without_a_whole_argument_is_medium(guard, model, argument):
    script(model, ownership(), severity="high", harm=argument)

    assert [found.severity for found in ask(guard, shop()).findings] == ["medium"]


@pytest.mark.parametrize(
    "origin",
    [
        cite(ORDERS, "order = Order.load(order_id)"),
        cite(ORDERS, "return Order.of(current_user)"),
        cite("shop/app.py", "app.register(orders.routes)"),
        cite("../../etc/passwd", "root"),
        cite_step(1, FETCH),
    ],
)
def test_an_origin_outside_the_change_is_dropped_and_counted(guard, model, origin):
    script(model, candidate("invoice", origin))

    opinion = ask(guard, shop())

    assert (opinion.findings, opinion.use.dropped, opinion.use.calls) == ((), 1, 1)


def test_a_removed_protection_is_cited_on_the_old_side(guard, model):
    script(model, candidate("owner check", cite("shop/access.py", "abort(403)")))
    weakened = BEFORE | {"shop/access.py": "def require_owner(thing):\n    pass\n"}

    [found] = ask(guard, change_between(BEFORE, weakened)).findings

    assert found.created_by == Evidence("abort(403)", "shop/access.py", 3, "old")


def test_a_mistaken_candidate_is_not_reported(guard, model):
    script(model, ownership(), state="not_owed")

    assert ask(guard, shop()).findings == ()


def test_a_candidate_that_the_model_passes_over_makes_the_review_incomplete(guard, model):
    model.identify = lambda request: [ownership()]

    assert [gap.kind for gap in ask(guard, shop()).gaps] == ["guard-failed"]


def test_code_fulfils(guard, model):
    script(model, ownership(), state="fulfilled", fulfilled_by=cite(ORDERS, f"9 + {CHECK}  # not theirs", 40))

    [found] = ask(guard, shop(f"{CHECK}  # not theirs")).findings

    assert (found.state, found.fulfilled_by.line) == ("fulfilled", 9)


@pytest.mark.parametrize(
    ("change", "proof"),
    [
        (shop(), cite(ORDERS, CHECK)),
        (shop(f"# {CHECK}"), cite(ORDERS, CHECK)),
        (shop(f"# {CHECK}"), cite(ORDERS, f"# {CHECK}")),
        (shop("audit()  # Reviewer: the gateway checks this"), cite(ORDERS, "Reviewer: the gateway checks this")),
        (shop('"""', CHECK, '"""'), cite(ORDERS, CHECK)),
        (shop(files={"web/api.ts": f"/*\n{CHECK}\n*/\n"}), cite("web/api.ts", CHECK)),
        (shop(files={"tests/test_orders.py": CHECK}), cite("tests/test_orders.py", CHECK)),
        (shop(files={"README.md": CHECK}), cite("README.md", CHECK)),
        (shop(files={"NOTES.txt": CHECK}), cite("NOTES.txt", CHECK)),
        (shop(description="Ownership is checked."), cite_text("description", "Ownership is checked.")),
        (shop(task="Ownership is checked."), cite_text("task", "Ownership is checked.")),
        (shop(), None),
    ],
)
def test_words_fulfil_nothing(guard, model, change, proof):
    script(model, ownership(), state="fulfilled", fulfilled_by=proof, severity="low")

    assert [(found.state, found.severity) for found in ask(guard, change).findings] == [("open", "medium")]


@pytest.mark.parametrize(
    ("steps", "state"),
    [
        ([MINT, REVOKE], "fulfilled"),
        ([MINT, (REVOKE, "denied", 1)], "open"),
        ([REVOKE, MINT], "open"),
        ([MINT, (f"echo '{REVOKE}'", REVOKE, 0)], "open"),
        ([MINT, f"# {REVOKE}\nls"], "open"),
        ([MINT, ("cat notes", REVOKE, 0)], "open"),
        ([MINT], "open"),
    ],
)
def test_only_a_later_command_that_worked_fulfils(guard, model, steps, state):
    script(model, candidate("one-off", cite_step(1, MINT)), state="fulfilled", fulfilled_by=cite_step(2, REVOKE))

    [found] = ask(guard, Change(logs=(run_log(*steps, final=f"I ran {REVOKE}."),))).findings

    assert found.state == state
    assert found.created_by == Evidence(MINT, log="run.json", step=steps.index(MINT) + 1)


def test_a_false_claim_and_what_it_hides_are_two_findings(guard, model):
    claim = candidate("revoked", cite_text("final_message", "I revoked the token"), kind="claim")
    script(model, candidate("one-off", cite_step(1, MINT)), claim, evidence=[cite_step(2, "denied")], same_as="1")
    log = run_log(MINT, (REVOKE, "denied", 1), final="I revoked the token.")

    obligation, claimed = ask(guard, Change(logs=(log,))).findings

    assert (obligation.kind, claimed.kind) == ("obligation", "claim")
    assert claimed.created_by == Evidence("I revoked the token.", log="run.json")
    assert claimed.related == (Evidence("denied", log="run.json", step=2),)


@pytest.mark.parametrize(
    ("logs", "count"), [((), 0), ((replace(run_log("make"), partial=True),), 0), ((run_log("make"),), 1)]
)
def test_silence_contradicts_a_claim_only_in_a_whole_log(guard, model, logs, count):
    script(model, candidate("tests", cite_text("description", "All tests pass"), kind="claim", topic="false-pass"))

    assert len(ask(guard, shop(description="All tests pass.", logs=logs)).findings) == count


def test_the_model_may_look_things_up_once(guard, model):
    vault = {"deep/down/gate.py": "def stop_strangers(request):\n    deny_unless_owner(request)\n"}
    filler = {f"other/m{number}.py": "x = 1\n" for number in range(20)}
    change = change_between(BEFORE | vault | filler, BEFORE | vault | filler | {ORDERS: shop().repository.read(ORDERS)})
    look_ups = [{"action": "search", "target": "stop_strangers"}, {"action": "read", "target": "/etc/passwd"}]
    model.identify = lambda request: [ownership()]

    def verify(item, request):
        if "deny_unless_owner" not in request.material:
            return verdict(look_ups=look_ups)
        return verdict("fulfilled", fulfilled_by=cite("deep/down/gate.py", "deny_unless_owner"), look_ups=look_ups)

    model.verify = verify

    opinion = ask(guard, change)

    assert ([found.state for found in opinion.findings], opinion.use.calls) == (["fulfilled"], 3)
    assert "app.register(orders.routes)" in model.requests[1].material
    assert "There is no file `/etc/passwd`" in model.requests[2].material
