import re
import stat
from contextlib import ExitStack

import httpx
import pytest

from examples import story
from loose_ends.service.events import EVENTS
from loose_ends.service.setup.manifest import manifest, web_url
from tests.support.app_registration import Registration, printed_link, without_app
from tests.support.model import ScriptedModel
from tests.support.service import eventually, free_port
from tests.support.service_steps import rows

KEY, READY = "key-for-the-model", '{"answer": "ready"}'


def get(url, **params):
    return httpx.get(url, params=params or None, trust_env=False, timeout=60)


def send(service, **answers):
    """The page to which the form leads."""
    form = {"address": service.url, **answers}
    return httpx.post(printed_link(service), data=form, follow_redirects=True, trust_env=False, timeout=120).text


def state_of(service, **answers):
    return re.search(r"state=([\w-]+)", send(service, **answers))[1]


def given(model, **changes):
    return {"provider": "openai", "model": "scripted", "url": model.url, "api_key": KEY, **changes}


def test_only_whoever_has_the_link_can_set_up_and_a_failed_try_can_be_repeated(github, tmp_path):
    code = Registration(github).new_code()
    with without_app(github, tmp_path) as service:
        form, done = f"{service.url}/setup", f"{service.url}/setup/done"
        state = state_of(service)

        for wrong in ("", "guess", "é"):
            assert get(form, token=wrong).status_code == 403
            assert get(done, code=code, state=wrong).status_code == 403
        assert get(form, token=state).status_code == 403
        assert httpx.post(form, params={"token": state}, data={"address": form}, trust_env=False).status_code == 403
        assert get(f"{service.url}/readyz").status_code == 503
        assert httpx.post(service.webhook_url, trust_env=False).status_code == 503
        assert github.requests == []

        assert get(done, code="expired", state=state).status_code == 400
        github.fail("conversions")
        assert get(done, code=code, state=state).status_code == 502
        assert get(done, code=code, state=state).status_code == 200
        assert get(f"{service.url}/readyz").status_code == 200
        assert "Install the App" in get(done, code=code, state=state).text
        closed = get(done, code=code, state="guess")
        assert closed.status_code == 404 and "Install" not in closed.text

    assert {stat.S_IMODE(file.stat().st_mode) for file in tmp_path.glob("loose-ends.sqlite*")} == {0o600}


def test_other_processes_find_the_credentials_and_a_passphrase_encrypts_them(github, database_url, tmp_path):
    code, settings = Registration(github).new_code(), {"database_url": database_url}
    first, second, worker = (without_app(github, tmp_path, credentials_passphrase="right", **settings) for _ in "123")
    with ExitStack() as running:
        model = running.enter_context(ScriptedModel())
        model.queue.append(READY)
        worker.launch("worker")
        running.callback(worker.kill)
        running.enter_context(first)
        running.enter_context(second)
        eventually(lambda: "waiting for the App" in worker.output())

        state = state_of(first, **given(model))
        assert KEY not in str(rows(first, "SELECT credentials FROM app"))
        assert "encrypted" in get(f"{second.url}/setup/done", code=code, state=state).text

        eventually(lambda: '"working"' in worker.output())
        eventually(lambda: get(printed_link(first)).status_code == 404)
        pull = github.create_repo("acme/shop", {"README.md": "Shop\n"}).open_pull({"README.md": "A shop\n"})
        second.deliver(pull.event("opened"))
        assert pull.wait_for_check()["conclusion"] == "success"
        pull = github.create_repo("acme/store", story.SHOP).open_pull(story.ADD_REMEMBER_ME)
        first.deliver(pull.event("opened"))
        eventually(lambda: model.requests[1:])

    assert {request.headers["authorization"] for request in model.requests} == {f"Bearer {KEY}"}
    stored = str(rows(first, "SELECT credentials FROM app"))
    for secret in (github.webhook_secret, github.client_secret, KEY, "PRIVATE KEY"):
        assert secret not in stored


def test_the_form_runs_no_command_and_sends_a_key_only_where_it_was_meant_to_go(github, tmp_path):
    command = f"touch {tmp_path}/ran"
    service = without_app(github, tmp_path, guard_command=command, guard_api_key="the-operators-key")
    with service, ScriptedModel() as model, ScriptedModel() as other:
        assert "Choose a provider from the list" in send(service, **given(model, provider="command", command=command))
        shown = send(service, **given(model, url=f"{model.url}?key={KEY}"))
        assert "no user, password or query" in shown and KEY not in shown
        assert "not JSON of the form asked for" in send(service, **given(model))
        send(service, **given(other, api_key=""))

    assert not (tmp_path / "ran").exists()
    assert [request.headers.get("authorization") for request in model.requests] == [f"Bearer {KEY}"]
    assert [request.headers.get("authorization") for request in other.requests] == [None]


def test_doctor_tries_the_saved_model_unless_the_environment_names_another(github, tmp_path):
    code = Registration(github).new_code()
    with ScriptedModel() as saved, ScriptedModel() as named:
        saved.queue.append(READY)
        with without_app(github, tmp_path) as service:
            get(f"{service.url}/setup/done", code=code, state=state_of(service, **given(saved)))
        assert "scripted answers through" in service.run("doctor").stdout
        service.settings |= {"guard_model": "other", "guard_url": named.url}
        assert "other answers through" in service.run("doctor").stdout

    assert {request.headers.get("authorization") for request in named.requests} == {None}


def test_a_wrong_model_setting_stops_the_server_before_anyone_creates_an_app(github, tmp_path):
    service = without_app(github, tmp_path, guard_model="m", guard_provider="unknown")

    result = service.run("serve", "--port", str(free_port()))

    assert (result.returncode, result.stdout) == (2, "")
    assert "LOOSE_ENDS_GUARD_PROVIDER" in result.stderr


def test_the_manifest_subscribes_to_exactly_the_events_that_are_used():
    sent_to_every_app = {"installation", "installation_repositories"}
    subscribed = manifest("", here="", dashboard="")["default_events"]

    assert set(subscribed) == {kind.partition(".")[0] for kind in EVENTS} - sent_to_every_app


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
