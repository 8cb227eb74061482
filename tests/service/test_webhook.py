import hmac
import math

import httpx
import pytest

from examples import story
from tests.support.github import Event
from tests.support.service import eventually


def post(service, body, **replaced):
    digest = hmac.new(service.github.webhook_secret.encode(), body, "sha256").hexdigest()
    headers = {"X-GitHub-Event": "pull_request", "X-GitHub-Delivery": "one", "X-Hub-Signature-256": f"sha256={digest}"}
    headers |= {name.replace("_", "-"): value for name, value in replaced.items()}
    return httpx.post(service.webhook_url, content=body, headers={k: v for k, v in headers.items() if v is not None})


@pytest.mark.parametrize("signature", [None, "", "sha256=", "sha256=" + "0" * 64, "sha1=" + "0" * 40, b"sha256=\xe9"])
def test_a_wrong_or_missing_signature_is_refused_before_the_body_is_parsed(service, signature):
    assert post(service, b"not JSON", X_Hub_Signature_256=signature).status_code == 401


@pytest.mark.parametrize("body", [b"", b"not JSON", b"[]", b"\xff\xfe", b'{"action": "opened"}', b"[" * 100_000])
def test_a_malformed_body_is_refused(service, body):
    assert post(service, body).status_code == 400


def test_a_delivery_needs_an_id(service):
    assert post(service, b"{}", X_GitHub_Delivery=None).status_code == 400


@pytest.mark.parametrize(("name", "payload"), [("ping", {"zen": "Hello"}), ("pull_request", {"action": "labeled"})])
def test_an_event_that_is_not_used_is_acknowledged(service, github, name, payload):
    assert github.deliver(service.webhook_url, Event(name, payload)).status_code == 200


def test_the_check_is_in_progress_while_the_review_runs(service, github, shop):
    pull = shop.open_pull(story.ADD_REMEMBER_ME)
    slow = github.fail(f"GET /repos/{shop.full_name}/compare", hang=True)
    service.deliver(pull.event("opened"))

    assert [run["status"] for run in eventually(pull.check_runs)] == ["in_progress"]
    slow.release()
    assert pull.wait_for_check()["conclusion"] == "failure"


def test_a_review_that_cannot_read_the_change_ends_as_incomplete(service, github, shop):
    pull = shop.open_pull({"README.md": "A shop."})
    github.fail(f"GET /repos/{shop.full_name}/compare", status=404, times=math.inf)
    service.deliver(pull.event("opened"))

    run = pull.wait_for_check()
    assert run["conclusion"] == "action_required"
    assert "404" in run["output"]["summary"]
