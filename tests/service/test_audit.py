"""An audit that an admin starts from the dashboard."""

import threading
from datetime import date, timedelta

import pytest

from examples import story
from tests.support.dashboard import hidden_fields, signed_in, with_dashboard
from tests.support.model import ScriptedModel, candidate, cite, verdict
from tests.support.service import eventually
from tests.support.service_databases import new_database
from tests.support.service_steps import HARMLESS, LOG, ledger, opened, rows, until_idle

SINCE = str(date.today() - timedelta(days=7))
TOP = "import subprocess\n\nfrom flask import Flask, request\n\napp = Flask(__name__)\n"
ROUTE = '\n\n@app.route("/ping")\ndef ping():\n    return subprocess.check_output({})\n'
OPEN = TOP + ROUTE.format('"ping " + request.args["host"], shell=True')
SAFE = TOP + ROUTE.format('["ping", "--", request.args["host"]]')


@pytest.fixture(scope="module")
def running(github, database_kind, tmp_path_factory):
    folder = tmp_path_factory.mktemp("audit")
    with new_database(database_kind, folder) as url, with_dashboard(github, folder, database_url=url) as service:
        yield service
    assert '"unexpected error"' not in service.output()


@pytest.fixture
def service(running, github):
    github.service_url = running.url
    return running


def address(shop):
    return f"/r/{shop.full_name}/audit"


def post(client, shop, action="", **fields):
    form = hidden_fields(client.get(address(shop)), f"/audit{action}")
    return client.post(address(shop) + action, data=form | fields)


def until(client, shop, words):
    return eventually(lambda: words in (page := client.get(address(shop))).text and page, timeout=120)


def audited(service, admin, shop):
    post(admin, shop, since=SINCE)
    until(admin, shop, "Start a new audit")
    until_idle(service)
    assert "Stopped" not in admin.get(address(shop)).text
    return [it for it in ledger(service, shop) if it["rule"] == "access/command-injection" or it["created_by"]["log"]]


def test_what_is_still_owed_joins_the_ledger_until_a_merge_closes_it(service, shop):
    pull = shop.open_pull({"ping.py": OPEN}, branch="work", author="claude[bot]")
    pull.merge()
    shop.commit("main", {"ping.py": None, "tools/ping.py": "# Tools\n" + OPEN})
    admin = signed_in(service, "admin")
    assert address(shop) in admin.get("/audit").text

    (debt,) = audited(service, admin, shop)

    assert (debt["created_by"]["path"], debt["created_by"]["line"]) == ("tools/ping.py", 11)
    assert (debt["opened"]["commit"], bool(debt["due_at"])) == (pull.merge_commit, True)
    assert f"{shop.full_name} audit" in admin.get("/ledger", params={"repo": shop.full_name}).text
    assert "tools/ping.py:11" in admin.get(f"/r/{shop.full_name}/pull/0").text
    assert shop.check_runs == {} and pull.comments == []

    fix = opened(service, shop, {"tools/ping.py": "# Tools\n" + SAFE})
    service.deliver(fix.merge())
    until_idle(service)
    assert debt["id"] not in [it["id"] for it in ledger(service, shop)]
    assert [it["closed_by"] for it in ledger(service, shop, "--all") if it["id"] == debt["id"]] == [fix.number]


def test_a_decision_outlasts_the_next_audit_which_closes_what_has_gone(service, shop):
    shop.commit("main", {"a.py": OPEN, "b.py": OPEN})
    admin = signed_in(service, "admin")
    assert len(audited(service, admin, shop)) == 2
    form = hidden_fields(admin.get(f"/r/{shop.full_name}/pull/0"), "/decide")
    said = admin.post(f"/r/{shop.full_name}/pull/0/decide", data=form | {"verb": "waive", "reason": "internal"})
    assert "is waived" in said.text
    (other,) = (it for it in ledger(service, shop) if it["rule"] == "access/command-injection")

    shop.commit("main", {other["created_by"]["path"]: None})
    assert audited(service, admin, shop) == []

    own = "JOIN pulls ON pulls.id = pull_id WHERE repository_id = (SELECT max(id) FROM repositories)"
    states = dict(rows(service, f"SELECT entries.id, entries.state FROM entries {own}"))
    assert (states[form["finding"]], states[other["id"]]) == ("waived", "removed")


def test_a_log_of_a_merged_pull_request_is_found_and_stored_redacted(service, shop):
    pull = shop.open_pull(HARMLESS, branch="work", author="claude[bot]")
    shop.add_artifact(pull, "loose-ends-log", {"run.jsonl": LOG})
    pull.merge()
    shop.git("update-ref", "refs/heads/main", _renamed(shop, f"Merge pull request #{pull.number} from acme/work"))
    pull.merge_commit = shop.tip("main")

    (debt,) = audited(service, signed_in(service, "admin"), shop)

    assert (debt["pull_request"], debt["opened"]["agent"]) == (pull.number, "Claude")
    assert story.ACCESS_KEY_ID in debt["subject"]


def _renamed(shop, message):
    parents = [word for parent in shop.git("log", "-1", "--format=%P", "main").split() for word in ("-p", parent)]
    who = ("-c", "user.name=maintainer", "-c", "user.email=m@example.com")
    return shop.git(*who, "commit-tree", "main^{tree}", *parents, "-m", message)


def test_only_an_admin_starts_one_and_only_from_its_page(service, shop):
    admin, developer, stranger = (signed_in(service, login) for login in ("admin", "developer", "stranger"))
    own_token = hidden_fields(developer.get(address(shop)), "/sign-out")
    assert "admin role" in developer.post(address(shop), data=own_token | {"since": SINCE}).text
    assert stranger.get(address(shop)).status_code == 404
    assert admin.post(address(shop), data={"since": SINCE}).status_code == 403
    assert "Give a date in the past" in post(admin, shop, since="soon").text
    assert "Start an audit" in admin.get(address(shop)).text


def test_the_model_waits_for_a_budget_and_a_crash_loses_one_change_at_most(github, database_url, tmp_path, new_shop):
    shop = new_shop()
    for number in range(2):
        shop.commit("main", {f"part{number}.py": f"def part():\n    return orders.get({number})\n"})
    second_asked, killed = threading.Event(), threading.Event()

    def identify(request):
        if "+    return orders.get(0)" in request.material or "part0.py" in request.material.partition("part1.py")[0]:
            second_asked.set()
            killed.wait(60)
        return [candidate("order", cite("part1.py", "return orders.get(1)"))] * (len(model.requests) == 1)

    prices = {"guard_input_price": 3, "guard_output_price": 15}
    with ScriptedModel(identify, lambda item, request: verdict()) as model:
        settings = {"database_url": database_url, "guard_model": "scripted", "guard_url": model.url, **prices}
        with with_dashboard(github, tmp_path, **settings) as service:
            admin = signed_in(service, "admin")
            post(admin, shop, since=SINCE)
            assert "3 changes to review" in until(admin, shop, "Give it a budget").text and model.requests == []
            assert "plain number" in post(admin, shop, "/run", budget="nan").text
            post(admin, shop, "/run", budget="2")
            assert second_asked.wait(120)
            assert "1 of 3 changes reviewed, for $" in admin.get(address(shop)).text
            service.kill()
            killed.set()
            service.start()
            assert "still owed" in until(admin, shop, "Start a new audit").text
            assert "order" in [it["subject"] for it in ledger(service, shop)]
            assert rows(service, "SELECT done, spent_usd > 0 FROM audits") == [(3, True)]
