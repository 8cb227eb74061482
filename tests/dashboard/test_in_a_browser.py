"""Two people with different repositories use the dashboard in Chromium, under a guard with a budget."""

import csv

import pytest
from playwright.sync_api import expect

from examples import story
from tests.support.browser import chromium
from tests.support.dashboard import with_dashboard
from tests.support.github import FakeGitHub
from tests.support.model import ScriptedModel
from tests.support.service_steps import opened, until_conclusion, until_idle

MARKUP = "<img src=x onerror=alert(1)>"
PRICES = {"guard_input_price": 100, "guard_output_price": 100, "guard_month_usd": 50}


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def service(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dashboard")
    with (
        FakeGitHub(folder) as github,
        ScriptedModel() as model,
        with_dashboard(github, folder, guard_model="m", guard_url=model.url, **PRICES) as service,
    ):
        shop, vault = github.create_repo("acme/shop", story.SHOP), github.create_repo("acme/vault", story.SHOP)
        shop.roles, vault.roles = {"ann": "admin"}, {"ben": "write"}
        service.deliver(opened(service, shop, {f"={MARKUP}.py": story.ADD_REMEMBER_ME["auth.py"]}).merge())
        opened(service, vault, story.ADD_LOG)
        until_idle(service)
        yield service
    assert '"unexpected error"' not in service.output()


@pytest.fixture
def sign_in(browser, service):
    faults = []

    def as_person(login, address, **options):
        page = browser.new_context(base_url=service.url, **options).new_page()
        page.goto(address)
        page.get_by_role("link", name=login, exact=True).click()
        page.wait_for_url(f"{service.url}/**")
        page.on("console", lambda it: "Content Security Policy" in it.text and faults.append(it.text))
        page.on("request", lambda it: it.url.startswith(service.url) or faults.append(it.url))
        return page

    yield as_person
    for context in browser.contexts:
        context.close()
    assert faults == []


def test_each_person_sees_only_their_own_repositories(sign_in):
    ann, ben = sign_in("ann", "/ledger"), sign_in("ben", "/ledger")

    for page, own, other in ((ann, "acme/shop", "acme/vault"), (ben, "acme/vault", "acme/shop")):
        for path in ("/ledger", "/ledger?view=review", "/rules", "/repositories"):
            page.goto(path)
            assert other not in page.content()
        page.get_by_role("link", name=own).click()
        expect(page.get_by_role("heading", level=1)).to_contain_text(own)
        assert page.goto(f"/r/{other}/pull/1").status == 404


def test_spend_is_set_against_the_budget_for_an_admin(sign_in):
    spend = sign_in("ann", "/rules").get_by_role("region", name="Spend this month")

    expect(spend.get_by_role("row", name="All of acme")).to_contain_text("of $50.00")
    assert 0 < float(spend.locator("meter").first.get_attribute("value")) < 50
    assert "All of acme" not in sign_in("ben", "/rules").content()


def test_filters_are_in_the_address_and_text_stays_text(sign_in):
    page = sign_in("ann", "/ledger")
    page.get_by_label("Search").fill(MARKUP)
    page.get_by_label("Severity").select_option("high")
    page.get_by_role("button", name="Filter").click()

    page.wait_for_url(lambda url: "severity=high" in url)
    page.goto(page.url)
    expect(page.get_by_label("Search")).to_have_value(MARKUP)
    expect(page.locator(".findings > li")).to_contain_text([MARKUP])
    assert page.locator("img").count() == 0
    with page.expect_download() as download:
        page.get_by_role("link", name="Export CSV").click()
    (row,) = csv.DictReader(download.value.path().read_text().splitlines())
    assert row["place"].startswith(f"'={MARKUP}.py")


def test_no_page_is_wider_than_a_phone(sign_in):
    page = sign_in("ann", "/ledger", viewport={"width": 340, "height": 700})

    for path in ("/", "/ledger", "/rules", "/repositories", "/r/acme/shop", "/r/acme/shop/pull/1"):
        page.goto(path)
        for summary in page.locator(".deciding > summary:visible").all():
            summary.click()
        assert page.evaluate("document.documentElement.scrollWidth") <= 340, path


def test_from_the_check_run_to_a_decision_by_keyboard_alone(service, sign_in):
    pull = service.github.repos["acme/vault"].pulls[1]
    page = sign_in("ben", pull.wait_for_check()["details_url"], java_script_enabled=False)
    expect(page.get_by_role("region", name="The agent's run")).to_contain_text("aws iam create-access-key")
    page.goto("/ledger?view=review")

    for _ in range(50):
        page.keyboard.press("Tab")
        if page.locator("summary:focus").count():
            break
    for key in ("Enter", "Tab", "ArrowDown", "Tab"):
        page.keyboard.press(key)
    page.keyboard.type(f"{MARKUP} expires tonight\n")

    expect(page.get_by_role("status")).to_contain_text("is waived", timeout=60_000)
    expect(page.locator(".findings > li")).to_have_count(0)
    assert "expires tonight" in until_conclusion(pull, "success")["output"]["summary"]
    page.get_by_role("link", name="Settled").click()
    expect(page.locator(".said")).to_contain_text(f"{MARKUP} expires tonight")
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("link", name="Sign in with GitHub")).to_be_visible()
