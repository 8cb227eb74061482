import re
import stat
from contextlib import ExitStack

import httpx
import pytest

from loose_ends.service.events import EVENTS
from loose_ends.service.setup.manifest import manifest, web_url
from tests.support.app_registration import Registration, printed_link, without_app
from tests.support.service import eventually, free_port
from tests.support.service_steps import rows


def get(url, **params):
    return httpx.get(url, params=params or None, trust_env=False, timeout=60)


def state_of(service):
    return re.search(r"state=([\w-]+)", get(printed_link(service)).text)[1]


def test_only_whoever_has_the_link_can_set_up_and_a_failed_try_can_be_repeated(github, tmp_path):
    code = Registration(github).new_code()
    with without_app(github, tmp_path) as service:
        form, done = f"{service.url}/setup", f"{service.url}/setup/done"
        state, token = state_of(service), printed_link(service).partition("=")[2]

        for wrong in ("", "guess", "é"):
            assert get(form, token=wrong).status_code == 403
            assert get(done, code=code, state=wrong).status_code == 403
        assert get(form, token=state).status_code == 403
        assert token not in get(printed_link(service)).text
        assert get(f"{service.url}/readyz").status_code == 503
        assert httpx.post(service.webhook_url, trust_env=False).status_code == 503
        assert github.requests == []

        assert get(done, code="expired", state=state).status_code == 400
        github.fail("conversions")
        assert get(done, code=code, state=state).status_code == 502
        assert get(done, code=code, state=state).status_code == 200
        assert get(f"{service.url}/readyz").status_code == 200
        assert get(done, code=code, state=state).status_code == 404

    assert {stat.S_IMODE(file.stat().st_mode) for file in tmp_path.glob("loose-ends.sqlite*")} == {0o600}


def test_other_processes_find_the_credentials_and_a_passphrase_encrypts_them(github, database_url, tmp_path):
    code, settings = Registration(github).new_code(), {"database_url": database_url}
    first, second, worker = (without_app(github, tmp_path, credentials_passphrase="right", **settings) for _ in "123")
    with ExitStack() as running:
        worker.launch("worker")
        running.callback(worker.kill)
        running.enter_context(first)
        running.enter_context(second)
        eventually(lambda: "waiting for the App" in worker.output())

        assert "encrypted" in get(f"{first.url}/setup/done", code=code, state=state_of(first)).text

        eventually(lambda: '"working"' in worker.output())
        eventually(lambda: get(printed_link(second)).status_code == 404)
        pull = github.create_repo("acme/shop", {"README.md": "Shop\n"}).open_pull({"README.md": "A shop\n"})
        second.deliver(pull.event("opened"))
        assert pull.wait_for_check()["conclusion"] == "neutral"

    ((stored,),) = rows(first, "SELECT credentials FROM app")
    assert github.webhook_secret not in stored
    assert "PRIVATE KEY" not in stored


def test_a_wrong_model_setting_stops_the_server_before_anyone_creates_an_app(github, tmp_path):
    service = without_app(github, tmp_path, guard_model="m", guard_provider="unknown")

    result = service.run("serve", "--port", str(free_port()))

    assert (result.returncode, result.stdout) == (2, "")
    assert "LOOSE_ENDS_GUARD_PROVIDER" in result.stderr


def test_the_manifest_subscribes_to_exactly_the_events_that_are_used():
    sent_to_every_app = {"installation", "installation_repositories"}

    assert set(manifest("")["default_events"]) == {kind.partition(".")[0] for kind in EVENTS} - sent_to_every_app


@pytest.mark.parametrize(
    ("api", "web"),
    [
        ("https://api.github.com", "https://github.com"),
        ("https://api.acme.ghe.com", "https://acme.ghe.com"),
        ("https://api.example.com:8443/api/v3", "https://api.example.com:8443"),
    ],
)
def test_the_browser_is_sent_to_the_site_of_the_api(api, web):
    assert web_url(api) == web
