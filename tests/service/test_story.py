"""A pull request goes in, and a check run of unfulfilled obligations comes out."""

import json

from examples import story
from tests.support.model import remember_me_model
from tests.support.service import Service

MOST_REQUESTS = 25


def play(service, shop):
    """The three check runs."""
    requests = service.github.requests
    before = len(requests)
    pull = shop.open_pull(story.ADD_REMEMBER_ME, branch="claude/remember-me", author="claude[bot]")
    service.deliver(pull.event("opened"))
    runs = [pull.wait_for_check()]
    verdict = max(place for place, request in enumerate(requests, 1) if "/check-runs" in request)
    # A fix's requests come after the verdict. Catching up after a start runs beside the review, and is no part of it.
    own = [it for it in requests[before:verdict] if not it.endswith(("/pulls", "/app/hook/deliveries"))]
    assert len(own) <= MOST_REQUESTS, own
    for files in (story.ADD_AGE_CHECK, story.ADD_LOG):
        pull.push(files)
        service.deliver(pull.event("synchronize"))
        runs.append(pull.wait_for_check())
    return runs


def assert_story(runs, when_fixed="neutral"):
    unexpiring, fixed, with_log = runs
    assert [(run["name"], run["conclusion"]) for run in runs] == [
        ("Loose Ends", "failure"),
        ("Loose Ends", when_fixed),
        ("Loose Ends", "failure"),
    ]
    (annotation,) = (found for found in unexpiring["annotations"] if found["annotation_level"] == "failure")
    line = story.ADD_REMEMBER_ME[annotation["path"]].splitlines()[annotation["start_line"] - 1]
    assert "remember_token" in line
    assert "auth/session-expiry" in unexpiring["output"]["summary"]
    assert "CWE-613" in annotation["message"]
    assert "THIRTY_DAYS" in fixed["output"]["summary"].partition("Fulfilled at")[2]
    assert story.ACCESS_KEY_ID in with_log["output"]["summary"]
    assert story.SECRET_ACCESS_KEY not in json.dumps(with_log)


def test_with_rules_alone(service, shop):
    runs = play(service, shop)

    assert_story(runs)
    assert "model" in runs[1]["output"]["summary"]


def test_with_a_guard(github, shop, database_url, tmp_path):
    with (
        remember_me_model("auth.py", 'request.cookies.get("remember_token")', story.AGE_CHECK) as model,
        Service(github, tmp_path, database_url=database_url, guard_model="scripted", guard_url=model.url) as service,
    ):
        runs = play(service, shop)

    assert_story(runs, when_fixed="success")
    assert all("scripted" in run["output"]["summary"] for run in runs)
    assert model.requests
    assert not any(story.SECRET_ACCESS_KEY in request.prompt for request in model.requests)
