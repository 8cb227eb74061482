"""Suggestions and patches on a pull request."""

import re
import subprocess
import threading

import pytest

from loose_ends.inputs.git.run import run_git
from tests.support.fixing import ACCEPTS, AFTER, BEFORE, FIXED, GUARDED, PATH, draft, edit, fixing_model
from tests.support.repos import make_repo
from tests.support.service import Service, eventually
from tests.support.service_databases import new_database
from tests.support.service_steps import SETTINGS, finding_id, opened, our_markers, pushed, until_conclusion, until_idle

WORK = {PATH: AFTER}
ADVISING = {SETTINGS: "mode: advise\n"}
FAR_APART = [edit(), edit("import time", "import time  # for a token's age")]


@pytest.fixture(scope="module")
def scripted():
    with fixing_model() as model:
        yield model


@pytest.fixture
def model(scripted, service):
    until_idle(service)
    scripted.drafts, scripted.patch_requests = [draft(edit())], []
    return scripted


@pytest.fixture(scope="module")
def service(github, scripted, database_kind, tmp_path_factory):
    folder = tmp_path_factory.mktemp("fixes")
    settings = {"guard_model": "scripted", "guard_url": scripted.url, "guard_delay_seconds": 0}
    with new_database(database_kind, folder) as url, Service(github, folder, database_url=url, **settings) as service:
        yield service
    assert '"unexpected error"' not in service.output()


def posted(pull, words):
    return eventually(lambda: next((it for it in (*pull.review_comments, *pull.comments) if words in it["body"]), None))


def fenced(comment, language):
    return re.search(rf"```{language}\n(.*?)\n```", comment["body"], re.DOTALL)[1]


def test_a_block_gets_one_suggestion_which_the_verdict_does_not_wait_for(service, model, new_shop, monkeypatch):
    release, respond = threading.Event(), model.respond
    monkeypatch.setattr(model, "respond", lambda it: (not it.wants_patch or release.wait(300)) and respond(it))
    pull = opened(service, new_shop({PATH: BEFORE}), WORK)
    assert (pull.wait_for_check()["conclusion"], len(pull.review_comments)) == ("failure", 1)
    release.set()

    suggestion = posted(pull, "```suggestion")
    assert "Checked by a second review" in suggestion["body"]
    assert posted(pull, f"#discussion_r{suggestion['id']}") is pull.review_comments[0]
    lines = AFTER.split("\n")
    lines[suggestion.get("start_line", suggestion["line"]) - 1 : suggestion["line"]] = [
        fenced(suggestion, "suggestion")
    ]
    assert "\n".join(lines) == FIXED

    pushed(service, pull, {"other.py": "N = 1\n"})
    until_idle(service)
    assert (len(model.patch_requests), len(pull.review_comments)) == (1, 2)
    assert pushed(service, pull, {PATH: FIXED})["conclusion"] == "success"


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_what_does_not_fit_a_hunk_is_a_patch_that_applies_as_copied(service, model, new_shop, tmp_path, end):
    model.drafts = [draft(*FAR_APART, summary="Done, @everyone <img src=x>.")]
    work = {PATH: AFTER.replace("\n", end)}
    pull = opened(service, new_shop({PATH: BEFORE.replace("\n", end)}), work)
    comment, checkout = posted(pull, "```diff"), make_repo(tmp_path / "checkout", work)
    assert comment["in_reply_to_id"] == pull.review_comments[0]["id"]
    assert "`@everyone` &lt;img" in comment["body"]
    if end == "\n":
        run_git(checkout.path, "apply", input=fenced(comment, "diff").encode())
    else:
        subprocess.run(fenced(comment, "text"), shell=True, cwd=checkout.path, check=True)
    assert GUARDED.replace("\n", end).encode() in (checkout.path / PATH).read_bytes()


def test_a_patch_that_would_show_a_secret_is_not_posted(service, model, new_shop):
    secret = "Zq8vN2mKp4Lx7Rw9Tb3Yc6Hd"
    model.drafts = [draft(*FAR_APART)]
    pull = opened(
        service, new_shop({PATH: BEFORE}), {PATH: AFTER.replace(ACCEPTS, f"{ACCEPTS}, dict(api_key='{secret}')")}
    )
    posted(pull, "quotes a line that holds a secret")
    assert secret not in f"{pull.comments} {pull.review_comments}"


def test_the_command_is_for_writers_and_is_answered_once(service, model, new_shop):
    pull = opened(service, new_shop({PATH: BEFORE, **ADVISING}), WORK)
    command = f"/loose-ends fix {finding_id(pull)}"
    service.deliver(pull.comment("stranger", command))
    posted(pull, "takes the write role")
    until_idle(service)
    assert model.patch_requests == []

    service.deliver(pull.reply(pull.review_comments[0], "maintainer", "/loose-ends fix"))
    posted(pull, "```suggestion")
    service.deliver(pull.comment("maintainer", command))
    posted(pull, "is already there")
    until_idle(service)
    assert (len(model.patch_requests), set(our_markers(pull).values())) == (1, {1})


def test_a_post_whose_answer_is_lost_is_not_made_again(service, model, new_shop, github):
    pull = opened(service, new_shop({PATH: BEFORE, **ADVISING}), WORK)
    github.fail("POST .*/reviews", drop=True)
    service.deliver(pull.comment("maintainer", f"/loose-ends fix {finding_id(pull)}"))
    posted(pull, "#discussion_r")
    until_idle(service)
    assert len(pull.review_comments) == 2


def test_no_fix_is_silent_and_tried_once_unless_somebody_asks(service, model, new_shop):
    model.drafts = [draft(edit(old="absent"))]
    pull = opened(service, new_shop({PATH: BEFORE}), WORK)
    eventually(lambda: len(model.patch_requests) == 2)
    until_idle(service)
    pushed(service, pull, {"other.py": "N = 1\n"})
    until_idle(service)
    assert (len(model.patch_requests), len(pull.review_comments)) == (2, 1)
    service.deliver(pull.comment("maintainer", f"/loose-ends fix {finding_id(pull)}"))
    assert "does not apply" in posted(pull, "There is no fix")["body"]


def test_a_strangers_fork_gets_a_fix_only_when_a_maintainer_asks_after_its_review(service, model, new_shop):
    route = {"keys.py": "import requests\n\nrequests.get('https://example.com', verify=False)\n"}
    pull = opened(service, new_shop({PATH: BEFORE}), WORK | route, author="stranger", fork=True)
    service.deliver(pull.comment("maintainer", f"/loose-ends fix {finding_id(pull)}"))
    posted(pull, "has not read this fork's commit")
    service.deliver(pull.comment("maintainer", "/loose-ends review"))
    until_conclusion(pull, "failure")
    until_idle(service)
    assert model.patch_requests == []
    service.deliver(pull.comment("maintainer", f"/loose-ends fix {finding_id(pull)}"))
    posted(pull, "```suggestion")
