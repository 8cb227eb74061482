"""The dashboard over HTTP: who sees what, what is refused, and whether its numbers are right."""

import csv
import re
from datetime import timedelta
from io import StringIO

import pytest
import sqlalchemy as sa

from examples import story
from loose_ends.service.store.database import open_database
from loose_ends.service.store.listings import relist_everything
from loose_ends.service.store.tables import EntryRow
from tests.support.dashboard import hidden_fields, new_client, signed_in, way_back, with_dashboard
from tests.support.github import Event
from tests.support.github.scene import finding
from tests.support.service import Service
from tests.support.service_databases import new_database
from tests.support.service_steps import (
    SETTINGS,
    database_of,
    ledger,
    opened,
    pushed,
    rows,
    until_conclusion,
    until_idle,
)

BOTH = {**story.ADD_REMEMBER_ME, **story.ADD_LOG}
LONG_AGO = "'2020-01-01 00:00:00'"


@pytest.fixture(scope="module")
def service(github, database_kind, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dashboard")
    with new_database(database_kind, folder) as url, with_dashboard(github, folder, database_url=url) as service:
        yield service
    assert '"unexpected error"' not in service.output()


def merged(service, repo, files=story.ADD_REMEMBER_ME, at=None, **details):
    pull = opened(service, repo, files, **details)
    service.deliver(pull.merge(at=at) if at else pull.merge())
    until_idle(service)
    return pull


def listed(page):
    return re.findall(r'#finding-(\w+)">', page.text)


def tiles(page):
    return {name: int(number) for number, name in re.findall(r">(\d+)</b> ([\w ]+) <small>", page.text)}


def exported(client, **filters):
    return list(csv.DictReader(StringIO(client.get("/ledger.csv", params=filters).text)))


def decide(client, pull, verb, reason="for the record", headers=None, **changes):
    address = f"/r/{pull.repo.full_name}/pull/{pull.number}"
    form = hidden_fields(client.get(address), "/decide") | {"verb": verb, "reason": reason} | changes
    return client.post(f"{address}/decide", data=form, headers=headers)


def test_nothing_is_shown_without_a_session(service, shop):
    opened(service, shop)
    client = new_client(service)

    assert shop.full_name not in client.get("/").text
    for path in ("/ledger", "/ledger.csv", "/rules", "/repositories", f"/r/{shop.full_name}/pull/1", "/r/no/such"):
        assert client.get(path, follow_redirects=False).headers["location"].startswith("/auth/sign-in?")


def test_the_unknown_and_the_forbidden_get_one_answer(service, new_shop):
    own, other = new_shop(), new_shop()
    own.roles["outsider"] = "admin"
    merged(service, other)
    client = signed_in(service, "outsider")

    paths = (
        f"/r/{other.full_name}",
        f"/r/{other.full_name}/pull/1",
        "/r/acme/none",
        f"/r/{own.full_name}/pull/{'9' * 30}",
    )
    answers = {(page.status_code, page.text) for page in map(client.get, paths)}

    assert [status for status, _ in answers] == [404]
    assert exported(client, repo=other.full_name) == exported(client) == []
    assert "session-expiry" not in client.get("/ledger").text + client.get("/rules").text
    assert "No pull request has been reviewed" in client.get(f"/r/{own.full_name}").text


def test_a_sign_in_belongs_to_the_browser_that_began_it_and_stays_on_this_site(service, shop):
    client, other = new_client(service), new_client(service)
    back = way_back(client.get("/auth/sign-in", params={"next": "//127.0.0.1:1/elsewhere"}), "admin")
    other.get("/auth/sign-in")

    assert other.get(back).status_code == 400
    arrival = client.get(back, follow_redirects=False)
    assert arrival.headers["location"] == "/ledger"
    assert re.search("HttpOnly.*SameSite=lax", arrival.headers.get_list("set-cookie")[0])
    assert "loopback-token" not in str(rows(service, "SELECT * FROM sessions"))
    assert (
        "Secure"
        in other.get("/auth/sign-in", headers={"X-Forwarded-Proto": "https"}, follow_redirects=False).headers[
            "set-cookie"
        ]
    )


def test_access_is_asked_for_again_and_sessions_end(service, github, shop):
    def after(change):
        with database_of(service) as database:
            database.exec_driver_sql(f"UPDATE sessions SET {change} = {LONG_AGO}")
        return client.get(f"/r/{shop.full_name}", follow_redirects=False).status_code

    client = signed_in(service, "developer")
    assert after("checked_at") == 200
    github.fail("GET /user/installations", status=502)
    assert after("checked_at") == 503
    del shop.roles["developer"]
    assert after("checked_at") == 404
    for token in [text for text, token in github.tokens.items() if token.login == "developer"]:
        del github.tokens[token]
    assert after("checked_at") == 303

    client = signed_in(service, "admin")
    assert after("expires_at") == 303

    client = signed_in(service, "admin")
    copied = dict(client.cookies)
    client.post("/auth/sign-out", data=hidden_fields(client.get("/ledger"), "sign-out"))
    client.cookies.update(copied)
    assert client.get("/ledger", follow_redirects=False).status_code == 303


@pytest.mark.parametrize(
    ("private", "settings", "sees_logs"), [(False, "", False), (True, "", True), (True, "quote_logs: never", False)]
)
def test_what_came_from_logs_goes_only_where_it_may(service, new_shop, private, settings, sees_logs):
    shop = new_shop({SETTINGS: settings}, private=private)
    shop.roles["reader"] = "read"
    merged(service, shop, BOTH)

    for login, expected in (("reader", sees_logs), ("developer", True)):
        client, repo = signed_in(service, login), {"repo": shop.full_name}
        pages = [client.get(path, params=repo) for path in ("/ledger", "/ledger.csv", f"/r/{shop.full_name}")]
        report = client.get(f"/r/{shop.full_name}/pull/1").text
        assert {"shop-staging" in page.text for page in pages} == {expected}
        assert ("create-access-key" in report, "staging bucket" in report) == (expected, expected)
        assert bool(listed(client.get("/ledger", params={**repo, "q": "staging"}))) == expected
        assert tiles(pages[0])["Owed"] == 1 + expected
        assert "auth.py" in pages[0].text and "auth.py" in report
        assert story.SECRET_ACCESS_KEY not in report and "REDACTED_K" not in report
        assert ("/decide" in report) == (login == "developer")


def test_a_decision_needs_its_form_the_role_and_the_code_that_was_shown(service, new_shop):
    shop = new_shop({SETTINGS: "waivers: {role: maintain}"})
    pull = opened(service, shop)
    maintainer, developer = signed_in(service, "maintainer"), signed_in(service, "developer")
    shown = hidden_fields(maintainer.get(f"/r/{shop.full_name}/pull/1"), "/decide")
    pushed(service, pull, {"auth.py": story.ADD_REMEMBER_ME["auth.py"].replace("urlsafe(32)", "urlsafe(48)")})

    assert decide(maintainer, pull, "waive", csrf="é").status_code == 403
    assert decide(developer, pull, "waive", csrf=shown["csrf"]).status_code == 403
    assert decide(maintainer, pull, "waive", headers={"Sec-Fetch-Site": "same-site"}).status_code == 403
    assert "takes the maintain role" in decide(developer, pull, "waive").text
    assert "Say why" in decide(maintainer, pull, "waive", reason=" ").text
    assert "no such decision" in decide(maintainer, pull, "review").text
    assert "code has changed" in decide(maintainer, pull, "waive", seen=shown["seen"]).text
    assert ledger(service, shop, "--all") == []

    assert "is waived" in decide(maintainer, pull, "waive").text
    until_conclusion(pull, "neutral")
    assert "is open again" in decide(maintainer, pull, "reopen", reason="").text
    until_conclusion(pull, "failure")


@pytest.mark.parametrize(("allowed", "said"), [("confirm", "is waived"), ("false", "someone other than the author")])
def test_the_authors_decision_is_a_click(service, new_shop, allowed, said):
    pull = opened(service, new_shop({SETTINGS: f"waivers: {{allow_author: {allowed}}}"}), author="developer")

    assert said in decide(signed_in(service, "developer"), pull, "waive").text


def test_the_check_run_links_to_the_page(service, shop):
    run = opened(service, shop).wait_for_check()

    assert run["details_url"] == f"{service.url}/r/{shop.full_name}/pull/1"
    assert f"[Full report and timeline]({run['details_url']})" in run["output"]["summary"]


def test_the_rules_page_counts_outcomes_and_shows_trials_lessons_and_settings(service, github, new_shop):
    owner = f"globex{len(github.repos)}"  # the GitHub outlives one database's run
    github.create_repo(f"{owner}/.github", {SETTINGS: "fail_on: medium\nlocked: [fail_on]\n"})
    shop = new_shop({SETTINGS: "rules:\n  run/unrevoked-credential: shadow\n"}, owner=owner)
    pushed(service, opened(service, shop), story.ADD_AGE_CHECK)
    doubted = opened(service, shop, BOTH)
    admin, repo = signed_in(service, "admin"), {"repo": shop.full_name}
    decide(admin, doubted, "wrong", "the gateway ends sessions")

    page = admin.get("/rules", params=repo)
    row = re.search(r"auth/session-expiry<small>.*?</tr>", page.text, re.DOTALL)[0]
    counts = {name: int(number) for name, number in re.findall(r'data-label="([^"]+)">.*?(\d+)<', row) if int(number)}
    assert counts == {"Raised": 2, "Fixed before merge": 1, "Called wrong": 1}
    assert "Read 1 finding" in page.text and "the gateway ends sessions" in page.text
    assert "aws iam create-access-key" in admin.get("/ledger", params={**repo, "view": "trial"}).text
    settings = " ".join(re.sub("<.*?>", " ", admin.get(f"/r/{shop.full_name}").text).split())
    assert f"fail_on medium {owner}/.github/{SETTINGS}:1 locked" in settings
    assert f"rules.run/unrevoked-credential shadow {SETTINGS}:2" in settings

    revoking, developer = re.search(r'action="([^"]+/revoke)"', page.text)[1], signed_in(service, "developer")
    assert "admin role" in developer.post(revoking, data=hidden_fields(developer.get("/rules"), "sign-out")).text
    assert "There are no lessons" in admin.post(revoking, data=hidden_fields(page, "/revoke")).text


def test_filters_pages_and_the_export_agree(service, shop):
    pull = merged(service, shop, at="2020-01-01T00:00:00Z")
    database = open_database(service.settings["database_url"])
    with database.writing.begin() as session:
        real = session.scalars(sa.select(EntryRow).filter_by(state="open").order_by(EntryRow.pull_id.desc())).first()
        for number in range(120):
            made = finding(number, f"=jobs/größe_{number}.py", severity=("high", "medium")[number % 2], rule="team/own")
            dates = {"found_at": real.found_at - timedelta(number, 60), "due_at": real.found_at + timedelta(number + 1)}
            session.add(EntryRow(pull_id=real.pull_id, id=made.id, finding=made, state="open", owner="Dev", **dates))
    database.engine.dispose()
    client = signed_in(service, "admin")

    def every_page(**filters):
        pages = [client.get("/ledger", params={"repo": shop.full_name, **filters})]
        while following := re.search(r'rel="next" href="([^"]+)"', pages[-1].text):
            pages.append(client.get(following[1].replace("&amp;", "&")))
        ids = [each for page in pages for each in listed(page)]
        assert ids == [row["id"] for row in exported(client, repo=shop.full_name, **filters)]
        assert f"<b>{len(ids)} finding" in pages[0].text
        return ids

    everything = every_page()
    assert (len(set(everything)), everything[:1]) == (121, every_page(late=1))
    sizes = {"severity=medium": 60, "rule=team/own": 120, "owner=@dev": 120, "age=90": 30, "q=GRÖ jobs": 120}
    sizes |= {"q=größe_119.py": 1, f"q={everything[0]}": 1, "q=jobs remember": 0, "q=%' \"*:&": 0, "q=\0a1": 0}
    assert {it: len(every_page(**dict([it.split("=")]))) for it in sizes} == sizes
    assert tiles(client.get("/ledger", params={"repo": shop.full_name})) == {
        "Owed": 121,
        "Late": 1,
        "High": 61,
        "In review": 0,
    }
    assert exported(client, repo=shop.full_name, q="jobs")[0]["place"].startswith("'=jobs/")
    assert {client.get(f"/ledger?{bad}").status_code for bad in ("age=x", "after=1", "view=repeat", "age=-1")} == {400}
    second = ledger(
        service, shop, "--owner", "dev", "--severity", "high", "--search", "jobs", "--limit", "50", "--page", "2"
    )
    assert [(it["owner"], it["severity"], it["pull_request"]) for it in second] == [("Dev", "high", pull.number)] * 10


def test_the_tallies_follow_every_change_and_nothing_outlasts_an_uninstall(service, new_shop):
    shop = new_shop(installation_id=300)
    first, second = opened(service, shop, BOTH), opened(service, shop, {"zanzibar.py": BOTH["auth.py"], **BOTH})
    admin = signed_in(service, "admin")
    decide(admin, first, "defer")
    for event in (second.merge, lambda: first.set_state("closed"), lambda: first.set_state("open")):
        service.deliver(event())
        until_idle(service)
    merged(service, shop, story.ADD_AGE_CHECK)
    assert "Fulfilled later, by" in admin.get(f"/r/{shop.full_name}/pull/2").text
    kept = rows(service, "SELECT * FROM tallies")

    database = open_database(service.settings["database_url"])
    with database.writing.begin() as session:
        relist_everything(session)
    assert sorted(rows(service, "SELECT * FROM tallies")) == sorted(kept)
    debts = [(it["created_by"].get("path") or "log", it["pull_request"]) for it in ledger(service, shop)]
    assert (set(debts), debts.count(("log", 2))) == ({("zanzibar.py", 2), ("log", 2)}, 1)
    assert tiles(admin.get(f"/r/{shop.full_name}"))["Owed"] == len(debts)

    service.deliver(Event("installation", {"action": "deleted", "installation": {"id": 300}}))
    until_idle(service)
    assert listed(admin.get("/ledger?q=zanzibar")) == []
    if database.file:
        assert not [block for (block,) in rows(service, "SELECT block FROM listing_words_data") if b"anzibar" in block]
    database.engine.dispose()


def test_an_app_without_the_two_values_is_told_how_to_add_them(github, shop, tmp_path):
    with Service(github, tmp_path) as service:
        run = opened(service, shop).wait_for_check()
        page = new_client(service).get("/ledger")

    assert (run["conclusion"], run["details_url"]) == ("failure", f"{github.web_url}/{shop.full_name}/pull/1")
    for needed in ("LOOSE_ENDS_GITHUB_CLIENT_ID", "LOOSE_ENDS_GITHUB_CLIENT_SECRET", f"{service.url}/auth/callback"):
        assert needed in page.text
