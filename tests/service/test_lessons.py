"""`/loose-ends wrong`, and what the service learns from it."""

import json

import pytest

from examples import story
from loose_ends.github.api.replies import User
from loose_ends.service.context import load_service
from loose_ends.service.jobs.commands import decide_as
from loose_ends.service.store.queue import allow_enqueueing
from tests.support.cli import loose_ends
from tests.support.model import ScriptedModel, verdict
from tests.support.repos import make_repo
from tests.support.service import Service
from tests.support.service_databases import new_database
from tests.support.service_steps import SETTINGS, finding_id, opened, rows, until_conclusion, until_idle

CODE = story.ADD_REMEMBER_ME["auth.py"]
COPY = {"kiosk.py": CODE}
ALIKE = {"kiosk.py": CODE.replace("token_urlsafe(32)", "token_hex(16)")}
REASON = "the `sweep_tokens` job ends them"


def teach(service, shop, login="maintainer", **details):
    """Returns the pull request and its lesson."""
    pull = opened(service, shop, **details)
    service.deliver(pull.comment(login, f"/loose-ends wrong {finding_id(pull)} {REASON}"))
    until_idle(service)
    assert "Marked wrong by" in pull.wait_for_check()["output"]["summary"]
    return pull, lessons(service, shop)[-1]


def lessons(service, shop):
    return json.loads(service.run("lessons", "list", "--repo", shop.full_name, "--format", "json").stdout)["lessons"]


def false_alarms(service, shop):
    return json.loads(service.run("stats", "--format", "json").stdout)["repositories"][shop.full_name]["wrong"]


def test_a_lesson_folds_the_same_code_by_name_until_it_is_revoked(service, github, shop, new_shop):
    source, lesson = teach(service, shop)
    assert (lesson["by"], lesson["pull_request"], lesson["rule"]) == ("maintainer", 1, "auth/session-expiry")

    copy = opened(service, shop, COPY)
    run = copy.wait_for_check()
    assert (run["conclusion"], f"Folded by lesson {lesson['id']}" in run["output"]["summary"]) == ("neutral", True)
    environment = {"LOOSE_ENDS_GITHUB_API_URL": github.url, "GH_TOKEN": github.token}
    assert "Folded by lesson" in loose_ends("review", copy.payload()["html_url"], env=environment).stdout
    assert opened(service, shop, ALIKE).wait_for_check()["conclusion"] == "failure", "other code takes the guard"
    assert opened(service, new_shop(), COPY).wait_for_check()["conclusion"] == "failure"

    assert service.run("lessons", "revoke", str(lesson["id"])).returncode == 0
    until_conclusion(copy, "failure")
    assert (source.wait_for_check()["conclusion"], lessons(service, shop)) == ("neutral", [])
    assert false_alarms(service, shop) == 1


def test_reopening_takes_the_lesson_and_the_false_alarm_back(service, shop):
    source, _ = teach(service, shop)
    copy = opened(service, shop, COPY)

    service.deliver(source.comment("maintainer", "/loose-ends reopen nyryvjdz"))

    until_conclusion(copy, "failure")
    assert (lessons(service, shop), false_alarms(service, shop)) == ([], 0)


def test_a_lesson_applies_only_where_its_decision_would_hold(service, shop):
    shop.commit("lax", {SETTINGS: "waivers: {allow_author: true}"}, "Relax", [shop.tip("main")])
    teach(service, shop, "developer", author="developer", base="lax")

    assert opened(service, shop, COPY, base="lax").wait_for_check()["conclusion"] == "neutral"
    assert opened(service, shop, COPY).wait_for_check()["conclusion"] == "failure"


@pytest.mark.parametrize("form", [["given"], ["vocabulary", "--fact", "session.age-checked"]])
def test_a_printed_lesson_works_once_it_is_committed(service, shop, tmp_path, form):
    _, lesson = teach(service, shop)
    printed = service.run("lessons", "print", str(lesson["id"]), "--as", *form).stdout
    files = {SETTINGS: printed} if form == ["given"] else {SETTINGS: "packs: [default, ./own]", "own/own.yml": printed}
    swept = {"auth.py": story.ADD_AGE_CHECK["auth.py"].replace(story.AGE_CHECK, "if row is None or sweep_tokens(row):")}
    assert swept != story.ADD_REMEMBER_ME

    def status(name, settings):
        repo = make_repo(tmp_path / name, story.SHOP | settings)
        repo.write(swept)
        return loose_ends("review", "--no-guard", cwd=repo.path).status

    assert (status("without", {}), status("with", files)) == (1, 0)


def test_a_page_decides_with_a_comments_authority(service, shop, monkeypatch):
    pull = opened(service, shop, author="developer")
    ((review,),) = rows(service, f"SELECT id FROM reviews WHERE head = '{pull.head}'")
    for name, value in service.settings.items():
        monkeypatch.setenv(f"LOOSE_ENDS_{name.upper()}", str(value))
    own = load_service()
    allow_enqueueing(own.database, wake=lambda queue: None)

    def decide(login, ids=("nyryvjdz",)):
        return decide_as(own, review, User(login=login), "wrong", ids, REASON)

    assert "write role" in decide("stranger").refusal
    assert "no such finding" in decide("maintainer", ["review"]).refusal
    decide("maintainer")
    own.database.engine.dispose()

    until_conclusion(pull, "neutral")
    assert [lesson["reason"] for lesson in lessons(service, shop)] == [REASON]


def test_the_guard_is_told_of_like_code_and_code_folds_what_it_cites(github, new_shop, database_kind, tmp_path):
    with (
        ScriptedModel() as model,
        new_database(database_kind, tmp_path) as url,
        Service(
            github, tmp_path, database_url=url, guard_model="m", guard_url=model.url, guard_delay_seconds=0
        ) as service,
    ):
        shop = new_shop()
        _, lesson = teach(service, shop)
        model.requests.clear()
        opened(service, shop, story.ADD_LOG)
        assert model.requests and not any(REASON in request.prompt for request in model.requests)

        model.verify = lambda item, request: verdict(lesson=lesson["id"] + 1)
        assert opened(service, shop, ALIKE).wait_for_check()["conclusion"] == "failure"
        assert f"reason | {REASON}" in model.requests[-1].prompt

        model.verify = lambda item, request: verdict("not_owed", lesson=lesson["id"])
        run = opened(service, shop, {"till.py": ALIKE["kiosk.py"]}).wait_for_check()
        assert (run["conclusion"], run["output"]["summary"].count("Folded by lesson")) == ("neutral", 1)
