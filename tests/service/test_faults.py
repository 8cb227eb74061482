"""Every acknowledged delivery ends in exactly one completed check run, and no comment is doubled."""

import fcntl
import math
from contextlib import ExitStack

import httpx
import pytest

from examples import story
from tests.support.github import FakeGitHub
from tests.support.postgres_server import PG_CTL, PostgresServer
from tests.support.service import Service, eventually
from tests.support.service_steps import assert_nothing_doubled, opened, our_markers, rows, until_conclusion, until_idle

WRITES = (
    "POST .*/check-runs$",
    "POST .*/issues/1/comments",
    "POST .*/pulls/1/(reviews|comments)",
    "PATCH .*/check-runs/",
)


def assert_published_once(pull):
    assert pull.wait_for_check()["conclusion"] == "failure"
    eventually(lambda: len(our_markers(pull)) == 2)
    assert_nothing_doubled(pull)


@pytest.mark.parametrize("how", [{"status": 502}, {"rate_limit": 1}, {"drop": True}], ids=str)
def test_github_failing_at_each_write(service, github, shop, how):
    faults = [github.fail(write.replace(".*", f"/repos/{shop.full_name}"), **how) for write in WRITES]
    faults.append(github.fail(f"{shop.full_name}.git/info/refs", status=503))

    pull = opened(service, shop)

    eventually(lambda: all(fault.struck.is_set() for fault in faults))
    eventually(lambda: not rows(service, "SELECT 1 FROM reviews WHERE published_state != state"))
    assert_published_once(pull)


def test_an_installation_asks_nothing_until_its_rate_limit_is_over(service, github, new_shop):
    shop = new_shop(installation_id=82)
    first, second = opened(service, shop), shop.open_pull(story.ADD_AGE_CHECK)
    until_idle(service)
    limit = github.fail(f"GET /repos/{shop.full_name}/pulls/1$", rate_limit=3600)
    service.deliver(first.event("edited"))
    assert limit.struck.wait(60)
    until_idle(service)
    before = len(github.requests)

    service.deliver(second.event("opened"))

    assert opened(service, new_shop()).wait_for_check()["conclusion"] == "failure"
    assert not [line for line in github.requests[before:] if f"{shop.full_name}/" in line]


def test_being_killed_between_each_write_and_its_reply(github, shop, tmp_path):
    pull = shop.open_pull(story.ADD_REMEMBER_ME)
    faults = [github.fail(write.replace(".*", f"/repos/{shop.full_name}"), hang=True) for write in WRITES]
    with Service(github, tmp_path) as service:
        service.deliver(pull.event("opened"))
        for fault in faults:
            assert fault.struck.wait(60)
            service.kill()
            fault.release()
            service.start()
        until_idle(service)

    assert_published_once(pull)


def test_two_start_at_once_and_a_worker_takes_over_from_the_dead_one(github, shop, database_url, tmp_path):
    pull = shop.open_pull(story.ADD_REMEMBER_ME)
    fault = github.fail(f"POST /repos/{shop.full_name}/issues/1/comments", hang=True)
    with ExitStack() as running:
        services = [Service(github, tmp_path, database_url=database_url) for _ in range(2)]
        for service in services:
            service.launch("serve", "--port", str(service.port))
            running.callback(service.kill)
        eventually(lambda: all(service.is_up() for service in services))
        services[0].deliver(pull.event("opened"))
        assert fault.struck.wait(60)
        for service in services:
            service.kill()
        if database_url.startswith("sqlite"):  # or the worker might be the first process again, and simply resume
            fcntl.flock(running.enter_context((tmp_path / "loose-ends.sqlite-worker").open()), fcntl.LOCK_EX)
        fault.release()

        services[0].launch("worker")

        assert_published_once(pull)
        assert "took over" in services[0].output()


def test_what_was_missed_in_an_outage_is_fetched_again(database_url, tmp_path):
    with FakeGitHub(tmp_path) as github, Service(github, tmp_path, database_url=database_url) as service:
        known, unknown = (github.create_repo(name, story.SHOP) for name in ("acme/known", "acme/unknown"))
        never_told = opened(service, known)
        service.kill()
        missed = unknown.open_pull(story.ADD_REMEMBER_ME)
        assert github.deliver(service.webhook_url, missed.event("opened")) is None
        never_told.push(story.ADD_AGE_CHECK)

        service.start()

        assert_published_once(missed)
        until_conclusion(never_told, "neutral")
        assert [attempt["redelivery"] for attempt, _, _ in github.deliveries] == [False, False, True]


@pytest.mark.skipif(PG_CTL is None, reason="needs Postgres's own programs")
def test_the_database_crashing_in_the_middle_of_a_write(github, shop, tmp_path):
    pull = shop.open_pull(story.ADD_REMEMBER_ME)
    fault = github.fail(f"POST /repos/{shop.full_name}/issues/1/comments", hang=True)
    with PostgresServer() as postgres, Service(github, tmp_path, database_url=postgres.url) as service:
        service.deliver(pull.event("opened"))
        assert fault.struck.wait(60)

        postgres.crash()
        fault.release()
        eventually(lambda: "the database is away" in service.output())
        assert httpx.get(f"{service.url}/readyz").status_code == 503
        assert httpx.get(f"{service.url}/healthz").status_code == 200
        assert "loose_ends_database_up 0" in httpx.get(f"{service.url}/metrics").text
        first = pull.head
        pull.push(story.ADD_AGE_CHECK)
        refused = pull.event("synchronize")
        assert github.deliver(service.webhook_url, refused).status_code == 503
        postgres.start()

        service.deliver(refused)
        assert pull.wait_for_check()["conclusion"] == "neutral"
        until_idle(service)
    assert_nothing_doubled(pull, [first, pull.head])
    assert "Traceback" not in service.output()


def test_a_change_that_cannot_be_read_is_incomplete_until_it_can(service, github, shop):
    outage = github.fail(f"GET /repos/{shop.full_name}/compare", rate_limit=1, times=math.inf)

    pull = opened(service, shop)

    assert pull.wait_for_check()["conclusion"] == "action_required"
    outage.release()
    until_conclusion(pull, "failure")
    assert_published_once(pull)


@pytest.mark.parametrize("status", [401, 403])
def test_a_refusal_that_a_person_can_mend_is_waited_out(service, github, shop, status):
    refusal = github.fail(f"GET /repos/{shop.full_name}/compare", status=status, times=math.inf)
    pull = opened(service, shop)
    assert str(status) in pull.check_runs()[-1]["output"]["summary"]

    refusal.release()

    until_conclusion(pull, "failure")
    assert_published_once(pull)


def test_a_start_takes_up_what_was_given_up(github, shop, tmp_path):
    lost = github.fail(f"POST /repos/{shop.full_name}/check-runs", status=422, times=math.inf)
    pull = shop.open_pull(story.ADD_REMEMBER_ME)
    with Service(github, tmp_path) as service:
        service.deliver(pull.event("opened"))
        eventually(lambda: "gave up" in service.output())
        eventually(lambda: not rows(service, "SELECT 1 FROM workflow_status WHERE status != 'SUCCESS'"))
        service.kill()
        assert not pull.check_runs()
        lost.release()

        service.start()

        assert_published_once(pull)
