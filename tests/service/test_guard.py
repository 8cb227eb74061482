"""What the model costs, and that nothing waits for it."""

import json
import threading

import pytest

from examples import story
from tests.support.model import remember_me_model
from tests.support.service import Service, eventually
from tests.support.service_databases import new_database
from tests.support.service_steps import HARMLESS, database_of, ledger, opened, rows, until_conclusion, until_idle

MONTH = 10_000_000


@pytest.fixture(scope="module")
def model():
    with remember_me_model("auth.py", 'request.cookies.get("remember_token")', story.AGE_CHECK) as model:
        yield model


@pytest.fixture(scope="module")
def service(github, model, database_kind, tmp_path_factory):
    folder = tmp_path_factory.mktemp("guarded")
    settings = {"guard_model": "scripted", "guard_url": model.url, "guard_month_tokens": MONTH}
    with (
        new_database(database_kind, folder) as url,
        Service(github, folder, database_url=url, guard_delay_seconds=3, **settings) as service,
    ):
        yield service


@pytest.fixture
def held_model(model, monkeypatch):
    """The model answers once this is set."""
    release, respond = threading.Event(), model.respond
    monkeypatch.setattr(model, "respond", lambda request: release.wait() and respond(request))
    yield release
    release.set()


def first_looks(model):
    return sum(not request.verifying for request in model.requests)


def test_ten_quick_pushes_cost_one_model_review(service, model, shop):
    pull, before, heads = shop.open_pull(story.ADD_REMEMBER_ME, author="claude[bot]"), first_looks(model), []
    for number in range(10):
        heads.append(pull.push({"count.py": f"COUNT = {number}\n"}))
        service.deliver(pull.event("synchronize"))

    runs = [pull.wait_for_check(head) for head in heads]

    assert first_looks(model) - before == 1
    assert {run["conclusion"] for run in runs} == {"failure"}
    assert ["moved on" in run["output"]["summary"] for run in runs] == [True] * 9 + [False]


def test_rules_do_not_wait_for_the_model_and_the_deadline_ends_the_check(service, shop, held_model):
    pulls = [shop.open_pull({f"file_{n}.py": "N = 1\n"}, branch=f"claude/{n}") for n in range(4)]
    for pull in pulls:
        service.deliver(pull.event("opened"))
    last = shop.open_pull(story.ADD_REMEMBER_ME, branch="claude/last")
    service.deliver(last.event("opened"))

    eventually(lambda: any("remember_token" in run["output"]["summary"] for run in last.check_runs()))
    assert last.check_runs()[0]["status"] == "in_progress"

    eventually(lambda: not rows(service, "SELECT 1 FROM reviews WHERE state = 'started'"))
    with database_of(service) as database:
        database.exec_driver_sql("UPDATE reviews SET started_at = '2020-01-01 00:00:00' WHERE state = 'ruled'")
    assert "did not finish within" in until_conclusion(pulls[0], "action_required")["output"]["summary"]

    held_model.set()
    until_conclusion(pulls[0], "success")
    assert len(pulls[0].check_runs()) == 1
    until_idle(service)


def test_the_same_change_is_asked_about_once_unless_a_person_asks_again(service, model, shop, new_shop):
    opened(service, shop, HARMLESS)
    before = first_looks(model)

    again = opened(service, shop, HARMLESS, message="The same again")
    assert first_looks(model) == before

    service.deliver(again.rerun(again.wait_for_check()))
    again.wait_for_check(count=2)
    assert first_looks(model) == before + 1

    opened(service, new_shop(owner="rival", installation_id=78), HARMLESS)
    assert first_looks(model) == before + 2


def test_an_installation_that_has_spent_its_month_gets_incomplete_reviews(service, new_shop):
    spender = new_shop(installation_id=81)
    opened(service, spender, HARMLESS)
    assert json.loads(service.run("stats", "--format", "json").stdout)["repositories"][spender.full_name]["tokens"] > 0
    with database_of(service) as database:
        database.exec_driver_sql(f"UPDATE spending SET tokens = {MONTH} WHERE id = (SELECT max(id) FROM spending)")

    run = opened(service, new_shop(installation_id=81), HARMLESS).wait_for_check()

    assert run["conclusion"] == "action_required"
    assert "month" in run["output"]["summary"]
    assert opened(service, new_shop(), HARMLESS).wait_for_check()["conclusion"] == "success"


def test_a_review_that_meets_its_own_cap_is_incomplete(github, model, database_url, shop, tmp_path):
    settings = {"guard_model": "scripted", "guard_url": model.url, "guard_review_tokens": 100}
    with Service(github, tmp_path, database_url=database_url, **settings) as capped:
        run = opened(capped, shop, story.ADD_AGE_CHECK).wait_for_check()

    assert run["conclusion"] == "action_required"
    assert "100 tokens" in run["output"]["summary"]


def test_a_debt_that_the_guard_confirmed_is_closed_by_a_later_fix(service, shop):
    for files in (story.ADD_REMEMBER_ME, story.ADD_AGE_CHECK):
        service.deliver(opened(service, shop, files).merge())
        until_idle(service)

    (paid,) = ledger(service, shop, "--all")
    assert (paid["found_by"], paid["state"]) == (["rule", "guard"], "fulfilled")
