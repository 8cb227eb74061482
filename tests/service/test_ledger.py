"""What outlives the merge: `loose-ends ledger` and `loose-ends stats`."""

import csv
import json
from io import StringIO

from examples import story
from tests.support.service import Service
from tests.support.service_steps import (
    HARMLESS,
    REVOKING,
    SETTINGS,
    finding_id,
    ledger,
    opened,
    pushed,
    until_conclusion,
    until_idle,
)


def merged(service, repo, files=story.ADD_REMEMBER_ME, **details):
    pull = opened(service, repo, files, **details)
    service.deliver(pull.merge())
    until_idle(service)
    return pull


def test_what_is_merged_while_open_is_owed_until_a_person_waives_it(service, shop):
    pull = merged(service, shop)
    merged(service, shop, {"auth.py": story.ADD_REMEMBER_ME["auth.py"] + "\n\nNOTE = 'unrelated'\n"})
    assert [(debt["pull_request"], debt["state"]) for debt in ledger(service, shop)] == [(1, "open")]

    service.deliver(pull.comment("maintainer", f"/loose-ends waive {finding_id(pull)} the shop is closing"))

    until_idle(service)
    assert [debt["state"] for debt in ledger(service, shop, "--all")] == ["waived"]


def test_what_is_owed_at_the_merge_gets_an_owner_and_a_date_until_a_later_pull_request_fulfils_it(service, new_shop):
    shop = new_shop({SETTINGS: "due: {high: 3}"})
    service.deliver(opened(service, shop).merge(at="2020-01-01T00:00:00Z"))
    deferred = opened(service, shop, story.ADD_LOG)
    service.deliver(deferred.comment("developer", f"/loose-ends defer {finding_id(deferred)} tomorrow"))
    until_conclusion(deferred, "neutral")
    service.deliver(deferred.merge())
    until_idle(service)

    late, in_time = ledger(service, shop)
    assert (late["owner"], late["due_at"], late["late"]) == ("maintainer", "2020-01-04T00:00:00Z", True)
    assert (in_time["owner"], in_time["late"]) == ("developer", False)
    assert "2020-01-04 LATE" in service.run("ledger", "--late", "--repo", shop.full_name).stdout

    merged(service, shop, story.ADD_AGE_CHECK)
    assert (ledger(service, shop, "--late"), len(ledger(service, shop))) == ([], 1)


def test_a_fix_counts_once_it_is_merged_into_the_branch_in_debt(service, shop):
    merged(service, shop)
    shop.commit("side", HARMLESS, parents=[shop.tip("main")])
    merged(service, shop, story.ADD_AGE_CHECK, base="side")
    opened(service, shop, story.ADD_AGE_CHECK, message="Not merged")
    assert len(ledger(service, shop)) == 1

    merged(service, shop, {"auth.py": story.SHOP["auth.py"]})

    assert [(debt["state"], debt["closed_by"]) for debt in ledger(service, shop, "--all")] == [("removed", 4)]


def test_a_later_agents_run_revokes_the_key(service, shop):
    merged(service, shop, story.ADD_LOG)

    revoking = story.session("Tidy up.", REVOKING, "Done.", run_id="shop-2")
    merged(service, shop, {".loose-ends/logs/tidy.jsonl": revoking})

    (paid,) = ledger(service, shop, "--all")
    assert (paid["state"], paid["fulfilled_by"]["log"]) == ("fulfilled", ".loose-ends/logs/tidy.jsonl")


def test_text_stays_text_in_a_spreadsheet_and_a_terminal(service, shop):
    pull = opened(service, shop, {"=sum.py": story.ADD_REMEMBER_ME["auth.py"]})
    service.deliver(pull.comment("maintainer", f'/loose-ends defer {finding_id(pull)} [red]"later", \x1b[2J'))
    until_conclusion(pull, "neutral")

    (row,) = csv.DictReader(StringIO(service.run("ledger", "--format", "csv", "--repo", shop.full_name).stdout))
    table = service.run("ledger", "--repo", shop.full_name).stdout

    assert row["place"].startswith("'=sum.py:")
    assert row["decisions"].startswith("defer by maintainer on ")
    assert f"{shop.full_name}#1 (open)" in table
    assert '[red]"later"' in table
    assert "\x1b" not in table


def test_stats_count_what_became_of_each_finding(service, shop, new_shop):
    pushed(service, opened(service, shop), story.ADD_AGE_CHECK)
    waived = opened(service, shop, story.ADD_LOG)
    service.deliver(waived.comment("maintainer", f"/loose-ends waive {finding_id(waived)} it expires"))
    on_trial = new_shop({SETTINGS: "mode: shadow"})
    merged(service, on_trial)

    figures = json.loads(service.run("stats", "--format", "json").stdout)

    counted = {name: {k: v for k, v in counts.items() if v} for name, counts in figures["repositories"].items()}
    assert counted[shop.full_name] == {"pull_requests": 2, "found": 2, "fixed": 1, "waived": 1}
    assert counted[on_trial.full_name] == {"pull_requests": 1, "found": 1, "shadow": 1, "open": 1}
    assert figures["rules"]["auth/session-expiry"]["fixed"] >= 1
    assert ledger(service, on_trial) == []
    assert "Nothing has been reviewed" in service.run("stats", "--since", "2999-01-01").stdout


def test_a_missing_database_is_not_taken_for_an_empty_ledger(github, tmp_path):
    result = Service(github, tmp_path).run("ledger")

    assert result.returncode == 2
    assert "LOOSE_ENDS_DATABASE_URL" in result.stderr


def test_a_debt_that_two_pull_requests_hold_is_listed_under_the_merged_one(service, shop):
    first, second = opened(service, shop), opened(service, shop, {**story.ADD_REMEMBER_ME, **HARMLESS})
    service.deliver(first.comment("maintainer", f"/loose-ends defer {finding_id(first)} next week"))
    until_conclusion(second, "neutral")

    service.deliver(second.merge())

    until_idle(service)
    assert [(debt["pull_request"], debt["pull_request_state"]) for debt in ledger(service, shop)] == [(2, "merged")]
    assert "no record of acme/typo" in service.run("ledger", "--repo", "acme/typo").stderr
