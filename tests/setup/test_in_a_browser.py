import pytest

from examples import story
from tests.support.app_registration import Registration, printed_link, without_app
from tests.support.browser import chromium
from tests.support.github import FakeGitHub


@pytest.fixture
def page():
    with chromium() as browser:
        page, complaints = browser.new_page(), []
        page.on("pageerror", lambda error: complaints.append(error))
        page.on("console", lambda line: "Content Security Policy" in line.text and complaints.append(line.text))
        yield page
    assert complaints == []


def create_app(page):
    page.get_by_role("button", name="Continue on GitHub").click()
    page.get_by_role("link", name="Create GitHub App").click()
    page.get_by_role("heading", name="Loose Ends is running").wait_for()


def test_a_person_goes_from_nothing_to_a_reviewed_pull_request(github, page, tmp_path):
    registration = Registration(github)
    with without_app(github, tmp_path) as service:
        link = printed_link(service)
        page.goto(link)
        assert page.get_by_text("It cannot reach this one").is_visible()
        create_app(page)

        install = page.get_by_role("link", name="Install the App").get_attribute("href")
        shown = page.content()
        pull = github.create_repo("maintainer/shop", story.SHOP).open_pull(story.ADD_REMEMBER_ME)
        assert github.deliver(registration.manifest["hook_attributes"]["url"], pull.event("opened")).status_code == 202
        assert pull.wait_for_check()["conclusion"] == "failure"
        assert page.goto(link).status == 404
        assert page.get_by_role("heading").inner_text() == "Set-up is closed"

    assert install == f"{github.web_url}/apps/loose-ends/installations/new"
    assert (registration.organisation, registration.manifest["public"]) == (None, False)
    writable = {name for name, level in github.app["permissions"].items() if level == "write"}
    assert writable == {"checks", "pull_requests"}
    assert registration.referrer == f"{service.url}/"
    for secret in (github.private_key.splitlines()[1], github.webhook_secret):
        assert secret not in shown + service.output()


def test_an_organisation_on_enterprise_server_leaves_out_what_it_does_not_want(page, tmp_path):
    with FakeGitHub(tmp_path, api_path="/api/v3") as github, without_app(github, tmp_path) as service:
        registration, visited = Registration(github), []
        page.on("request", lambda request: visited.append(request.url.partition("?")[0]))
        page.goto(printed_link(service))
        page.get_by_label("This server's address").fill("https://loose-ends.example.com/")
        assert page.get_by_text("It cannot reach this one").is_hidden()
        page.get_by_label("Organisation").fill("acme/../..")
        page.get_by_role("button").click()
        assert registration.manifest is None
        page.get_by_label("Organisation").fill("acme")
        page.get_by_label("merge queue").uncheck()
        page.get_by_label("workflow artifacts").uncheck()
        create_app(page)

    manifest = registration.manifest
    assert f"{github.web_url}/organizations/acme/settings/apps/new" in visited
    assert manifest["name"] == "Loose Ends acme"
    assert manifest["hook_attributes"] == {"url": "https://loose-ends.example.com/webhooks/github"}
    assert set(manifest["default_permissions"]) == {"checks", "pull_requests", "contents", "metadata", "issues"}
    assert not {"merge_group", "workflow_run"} & set(manifest["default_events"])
