import pytest

from examples import story
from tests.support.app_registration import Registration, printed_link, without_app
from tests.support.browser import chromium
from tests.support.github import FakeGitHub
from tests.support.model import Raw, ScriptedModel

KEY = "key-for-the-model"


@pytest.fixture
def page():
    with chromium() as browser:
        page, complaints = browser.new_page(), []
        page.on("pageerror", lambda error: complaints.append(error))
        page.on("console", lambda line: "Content Security Policy" in line.text and complaints.append(line.text))
        yield page
    assert complaints == []


def press(page, name, then):
    page.get_by_role("button", name=name, exact=True).click()
    page.get_by_text(then).wait_for(timeout=120_000)


def field(page, label):
    return page.get_by_label(label, exact=True)


def test_a_person_goes_from_nothing_to_an_audit_and_a_reviewed_pull_request(github, page, tmp_path):
    registration, shown = Registration(github), []
    repo = github.create_repo("maintainer/shop", story.SHOP)
    repo.roles["maintainer"] = "admin"
    with without_app(github, tmp_path) as service, ScriptedModel() as model:
        github.service_url = service.url
        page.goto(printed_link(service))
        field(page, "Provider").select_option("openai")
        for label, text in {"Model": "scripted", "Key": KEY, "The model's address": model.url}.items():
            field(page, label).fill(text)
        model.queue += [Raw({"error": {"message": f"{KEY} has no credit"}}, 401), '{"answer": "ready"}']
        press(page, "Continue", then="has no credit). Check the key.")
        shown.append(page.content())
        press(page, "Continue", then="scripted was tried, and answered")
        shown.append(page.content())
        assert [request.headers["authorization"] for request in model.requests] == [f"Bearer {KEY}"] * 2

        press(page, "Continue on GitHub", then="Create GitHub App")
        service.kill()
        service.start()
        page.get_by_role("link", name="Create GitHub App").click()
        page.get_by_role("heading", name="Loose Ends is running").wait_for()
        page.reload()
        shown.append(page.content())
        assert page.get_by_role("link", name="Install the App").is_visible()
        assert page.goto(printed_link(service)).status == 404
        page.get_by_role("link", name="Install the App").click()
        pull = repo.open_pull(story.ADD_REMEMBER_ME)
        assert github.deliver(registration.manifest["hook_attributes"]["url"], pull.event("opened")).status_code == 202
        assert pull.wait_for_check()["conclusion"] == "failure"
        assert len(model.requests) > 2

        page.get_by_role("link", name="Install").click()
        page.get_by_role("link", name="maintainer", exact=True).click()
        page.get_by_role("link", name="maintainer/shop").first.wait_for()
        assert page.url.startswith(f"{service.url}/audit")

    assert registration.manifest["callback_urls"] == [f"{service.url}/auth/callback"]
    assert (registration.organisation, registration.manifest["public"]) == (None, False)
    writable = {name for name, level in github.app["permissions"].items() if level == "write"}
    assert writable == {"checks", "pull_requests"}
    assert registration.referrer == f"{service.url}/"
    for secret in (github.private_key.splitlines()[1], github.webhook_secret, github.client_secret, KEY):
        assert secret not in "".join(shown) + service.output()


def test_an_organisation_on_enterprise_server_keeps_its_answers_and_leaves_out_what_it_does_not_want(page, tmp_path):
    with FakeGitHub(tmp_path, api_path="/api/v3") as github, without_app(github, tmp_path) as service:
        registration = Registration(github)
        page.goto(printed_link(service))
        field(page, "This server's address").fill("loose-ends.example.com/")
        field(page, "Organisation").fill("acme/../..")
        page.get_by_label("merge queue").uncheck()
        page.reload()
        press(page, "Continue", then="paste the address of its page")
        field(page, "Organisation").fill(f"{github.web_url}/orgs/acme/people")
        page.get_by_label("among workflow runs").uncheck()
        press(page, "Continue", then="Webhooks go to")
        page.go_back()
        assert field(page, "Organisation").input_value() == "acme"
        press(page, "Continue", then="Webhooks go to")
        press(page, "Continue on GitHub", then="Create GitHub App")
        assert page.url.startswith(f"{github.web_url}/organizations/acme/settings/apps/new")
        page.get_by_role("link", name="Create GitHub App").click()
        page.get_by_role("heading", name="Loose Ends is running").wait_for()

    manifest = registration.manifest
    assert manifest["name"] == "Loose Ends acme"
    assert manifest["hook_attributes"] == {"url": "https://loose-ends.example.com/webhooks/github"}
    assert set(manifest["default_permissions"]) == {"checks", "pull_requests", "contents", "metadata", "issues"}
    assert not {"merge_group", "workflow_run"} & set(manifest["default_events"])
