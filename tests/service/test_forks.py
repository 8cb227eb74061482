"""A stranger's fork gets the rules at once, and the guard only when a maintainer asks."""

import pytest

from examples import story
from tests.support.model import ScriptedModel
from tests.support.service import Service
from tests.support.service_databases import new_database
from tests.support.service_steps import HARMLESS, SETTINGS, opened, pushed, until_conclusion, until_idle

STRANGER = {"author": "stranger", "fork": True, "branch": "patch-1"}
REVIEW = "/loose-ends review"


@pytest.fixture(scope="module")
def scripted():
    with ScriptedModel() as model:
        yield model


@pytest.fixture
def model(scripted):
    scripted.requests.clear()
    return scripted


@pytest.fixture(scope="module")
def service(github, scripted, database_kind, tmp_path_factory):
    folder = tmp_path_factory.mktemp("forks")
    settings = {"guard_model": "scripted", "guard_url": scripted.url, "guard_delay_seconds": 0}
    with new_database(database_kind, folder) as url, Service(github, folder, database_url=url, **settings) as service:
        yield service


def after(service, pull, *events):
    for event in events:
        service.deliver(event)
        until_idle(service)
    return pull.wait_for_check()["conclusion"]


def test_each_commit_waits_for_a_maintainer_and_nothing_that_the_stranger_does_spends(service, model, shop):
    pull = opened(service, shop, HARMLESS, **STRANGER)
    run = pull.wait_for_check()
    assert (run["conclusion"], "waiting for a maintainer" in run["output"]["title"]) == ("action_required", True)
    assert "write access" in run["output"]["summary"]
    pull.repo.add_artifact(pull, "loose-ends-log", {"run.txt": "$ ls\n"})
    (upload,) = shop.workflow_runs.values()

    def strangers_events():
        yield pull.comment("stranger", REVIEW)
        yield pull.click(run, "Review again", "stranger")
        yield pull.rerun(run, "stranger")
        yield pull.rerun_suite("stranger")
        yield from map(pull.event, ("edited", "reopened"))

    uploaded = shop.event("workflow_run", "completed", "stranger", workflow_run=upload)
    assert (after(service, pull, uploaded, *strangers_events()), model.requests) == ("action_required", [])

    service.deliver(pull.comment("maintainer", REVIEW))
    until_conclusion(pull, "success")
    model.requests.clear()
    assert (after(service, pull, *strangers_events()), model.requests) == ("success", [])

    assert pushed(service, pull, {"more.py": "N = 1\n"})["conclusion"] == "action_required"
    assert (after(service, pull, pull.rerun(run), pull.click(run, "Review again", "maintainer"))) == "action_required"
    assert not any("more.py" in request.material for request in model.requests)
    service.deliver(pull.click(pull.wait_for_check(), "Review again", "maintainer"))
    until_conclusion(pull, "success")


@pytest.mark.parametrize("push_is_heard_first", [True, False])
def test_a_comment_from_before_a_push_does_not_approve_it(service, model, shop, push_is_heard_first):
    pull = opened(service, shop, HARMLESS, **STRANGER)
    comment = pull.comment("maintainer", REVIEW)
    comment.payload["comment"]["created_at"] = "2020-01-01T00:00:00Z" if push_is_heard_first else "2999-01-01T00:00:00Z"
    pull.push({"more.py": "N = 1\n"})
    events = [pull.event("synchronize"), comment] if push_is_heard_first else [comment]

    assert (after(service, pull, *events), model.requests) == ("action_required", [])
    assert f"now at {pull.head[:7]}" in pull.comments[-1]["body"]


def test_a_command_that_names_another_commit_approves_nothing(service, model, shop):
    pull = opened(service, shop, HARMLESS, **STRANGER)
    assert (after(service, pull, pull.comment("maintainer", f"{REVIEW} 0123abc")), model.requests) == (
        "action_required",
        [],
    )


def test_the_rules_do_not_wait(service, model, shop):
    run = opened(service, shop, story.ADD_REMEMBER_ME, **STRANGER).wait_for_check()
    assert (run["conclusion"], model.requests) == ("failure", [])


def test_there_is_no_wait_for_a_maintainers_fork_a_document_or_a_guard_that_is_off(service, shop):
    def conclusion(files, **details):
        return opened(service, shop, files, **{**STRANGER, **details}).wait_for_check()["conclusion"]

    assert conclusion(HARMLESS, author="maintainer") == "success"
    assert conclusion({"NOTES.md": "Hello\n"}) == "success"
    shop.commit("main", {SETTINGS: "guard: off\n"})
    assert conclusion({"other.py": "N = 2\n"}) == "neutral"
