from dataclasses import replace
from datetime import UTC, datetime

import pytest

from loose_ends.core.agent_log import AgentLog, Edit, Step
from loose_ends.core.change import Change
from loose_ends.core.finding import Evidence
from loose_ends.core.settings import Config
from loose_ends.engine import shown_logs
from loose_ends.reports import render
from tests.support.browser import chromium
from tests.support.findings import finding, report

HOSTILE = '</pre><img src=x onerror="document.title=1"><script>document.title=1</script>'
SECRET = "kP9vT2mXw7Lc4RzB" + "8nYd1HsJ6fGq3UeA5oVi0WtN"


def at(step):
    return Evidence(f"command {step}", log="run", step=step)


def run_of(length, **special):
    steps = (special.get(f"step{n}") or Step(n, "Bash", f"command {n}") for n in range(1, length + 1))
    return AgentLog("run", "claude-code", tuple(steps), task="Rotate the keys.")


LEFT_OPEN = finding(anchor="key", subject="access key", created_by=at(2))
CLOSED = finding(anchor="tunnel", subject="tunnel", state="fulfilled", created_by=at(3), fulfilled_by=at(5))


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def show(browser, tmp_path):
    def opened(settled, *logs, **options):
        file = tmp_path / "report.html"
        file.write_text(render(settled, "html", logs), "utf-8")
        page = browser.new_page(**options)
        page.goto(file.as_uri())
        return page

    return opened


def extent(locator):
    box = locator.bounding_box()
    return box["y"], box["y"] + box["height"]


def within(position, locator):
    top, bottom = extent(locator)
    return top <= position <= bottom


@pytest.mark.parametrize("length", [7, 4000])
def test_a_bar_runs_from_the_opening_step_to_the_closing_one_or_off_the_end(show, length):
    page = show(report(LEFT_OPEN, CLOSED), run_of(length))

    def step(number):
        return page.locator(".step", has=page.get_by_text(f"command {number}", exact=True))

    top, bottom = extent(page.locator(f"#bar-{CLOSED.id}"))
    assert within(top, step(3)) and within(bottom, step(5))
    top, bottom = extent(page.locator(f"#bar-{LEFT_OPEN.id}"))
    assert within(top, step(2)) and within(bottom, page.locator(".step.end"))
    assert page.locator(".step:visible").count() < 12


def test_an_obligation_in_code_starts_at_the_edit_of_its_file(show):
    page = show(report(finding()), run_of(3, step2=Step(2, "Edit", edits=(Edit("/home/shop/auth.py"),))))
    assert "from step 2 to the end" in page.locator(".bar").get_attribute("aria-label")


def test_folded_steps_and_long_commands_open_by_keyboard(show):
    script = "cat > notes.txt <<EOF\n" + "a line\n" * 200 + "the last line\nEOF"
    page = show(report(LEFT_OPEN), run_of(60, step30=Step(30, "Bash", script)))
    whole = page.locator(".step pre")
    for summary in (page.get_by_text("56 other steps, 5 to 60"), page.locator(".step summary")):
        assert not whole.is_visible()
        summary.press("Enter")
    assert whole.inner_text() == script


def test_the_top_names_the_repository_and_the_day_and_lists_the_findings(show):
    headed = replace(report(LEFT_OPEN, CLOSED), repository="acme/shop", at=datetime(2026, 3, 4, 9, 30, tzinfo=UTC))
    page = show(headed, run_of(7))
    assert page.locator(".product").inner_text() == "Loose Ends · acme/shop · 4 March 2026, 09:30 UTC"
    links = page.get_by_role("navigation", name="Findings").get_by_role("link")
    assert links.all_inner_texts() == ["access key", "tunnel"]
    links.last.click()
    page.locator(f"#finding-{CLOSED.id}").wait_for(state="visible", timeout=5000)
    assert "no step closed it" in page.get_by_label("Legend").inner_text()


def test_the_keyboard_reaches_a_bar_and_its_folded_entry(show):
    page = show(report(LEFT_OPEN, CLOSED), run_of(7))
    entry = page.locator(f"#finding-{CLOSED.id}")
    assert not entry.is_visible()
    page.locator(f"#bar-{LEFT_OPEN.id}").focus()
    page.keyboard.press("Tab")
    assert page.evaluate("document.activeElement.id") == f"bar-{CLOSED.id}"
    page.keyboard.press("Enter")
    entry.wait_for(state="visible", timeout=5000)


def test_light_and_dark(show):
    pages = [show(report(), color_scheme=scheme) for scheme in ("light", "dark")]
    backgrounds = [page.evaluate("getComputedStyle(document.body).backgroundColor") for page in pages]
    assert backgrounds == ["rgb(247, 247, 245)", "rgb(20, 23, 26)"]


def test_users_text_stays_text(show):
    hostile = finding(subject=HOSTILE, action=HOSTILE, created_by=Evidence(HOSTILE, log="run", step=1))
    page = show(report(hostile), run_of(1, step1=Step(1, HOSTILE, HOSTILE)))
    assert page.locator("img, script").count() == 0
    assert page.locator("article pre").inner_text() == page.locator(".step code").inner_text() == HOSTILE


def test_forty_findings_fit_a_phone(show):
    many = [finding(anchor=str(n), subject="k" * 200, created_by=at(n)) for n in range(1, 41)]
    page = show(report(*many), run_of(40), viewport={"width": 380, "height": 700})
    assert page.locator("article").count() == page.locator(".bar").count() == 40
    assert page.evaluate("document.documentElement.scrollWidth") <= 380


def test_a_secret_that_only_an_output_gives_away_is_not_on_the_page():
    minted = Step(1, "Bash", "aws iam create-access-key", output=f'"SecretAccessKey": "{SECRET}"')
    run = run_of(2, step1=minted, step2=Step(2, "Bash", f"./deploy {SECRET}"))
    shown = render(report(), "html", shown_logs(Change(logs=(run,)), Config()))
    assert "./deploy REDACTED_1" in shown
    assert SECRET not in shown
