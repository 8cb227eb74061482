"""A frozen process, a slow git server, a small or read-only database, an upgrade."""

import math
import sqlite3
import time
from contextlib import ExitStack, closing

import httpx
import psycopg
import pytest
from dbos import DBOSClient, DBOSPortableJSONSerializer

from examples import story
from tests.support.github import FakeGitHub
from tests.support.postgres_server import PG_CTL, PostgresServer
from tests.support.service import Service, eventually
from tests.support.service_steps import (
    assert_nothing_doubled,
    database_of,
    finding_id,
    opened,
    our_markers,
    rows,
    until_conclusion,
    until_idle,
)

needs_postgres = pytest.mark.skipif(PG_CTL is None, reason="needs Postgres's own programs")


def is_ready(service):
    return httpx.get(f"{service.url}/readyz", timeout=60).status_code == 200


@needs_postgres
def test_a_frozen_process_that_wakes_leaves_no_stale_pass_and_no_duplicate(github, new_shop, tmp_path):
    with (
        PostgresServer() as postgres,
        Service(github, tmp_path, database_url=postgres.url) as service,
        ExitStack() as running,
    ):
        waived = opened(service, new_shop())
        until_idle(service)
        finding, fresh = finding_id(waived), [new_shop().open_pull(story.ADD_REMEMBER_ME) for _ in range(4)]
        writes = (
            "PATCH {}/check-runs/",
            "POST {}/check-runs$",
            "POST {}/issues/1/comments",
            "POST {}/pulls/1/reviews",
            "PATCH {}/check-runs/",
        )
        pulls = [waived, *fresh]
        held = [
            github.fail(write.format(f"/repos/{pull.repo.full_name}"), late=True)
            for write, pull in zip(writes, pulls, strict=True)
        ]
        for pull in fresh:
            service.deliver(pull.event("opened"))
        service.deliver(waived.comment("maintainer", f"/loose-ends waive {finding} staging only"))
        assert all(fault.struck.wait(60) for fault in held)
        service.freeze()
        running.callback(service.thaw)
        service.deliver(waived.comment("maintainer", f"/loose-ends reopen {finding} production too"))
        worker = Service(github, tmp_path / "worker", database_url=postgres.url)
        worker.launch("worker")
        running.callback(worker.kill)
        until_idle(service)

        for fault in held:
            fault.release()
        until_conclusion(waived, "neutral")
        eventually(lambda: len(fresh[0].check_runs()) == 2 and all(our_markers(it).total() == 3 for it in fresh[1:3]))
        eventually(lambda: len(fresh[3].check_runs()[0]["annotations"]) == 2)
        service.thaw()

        eventually(lambda: not any(our_markers(it).total() > 2 or len(it.check_runs()) > 1 for it in pulls), 60)
        eventually(lambda: service.output().count('"lost a job to another worker"') >= len(pulls), 60)
        until_conclusion(waived, "failure")
        eventually(lambda: len(fresh[3].repo.check_runs) == 2, 60)
        until_idle(service)
        for pull in pulls:
            assert pull.wait_for_check()["conclusion"] == "failure"
            assert_nothing_doubled(pull)
        assert opened(service, new_shop()).wait_for_check()["conclusion"] == "failure"


def test_installations_that_wait_for_git_hold_up_no_other(service, github, new_shop):
    slow = [new_shop(installation_id=number) for number in range(110, 113)]
    stall = github.fail("|".join(f"{shop.full_name}.git/" for shop in slow), hang=True, times=math.inf)
    pulls = [shop.open_pull({f"file_{n}.py": "N = 1\n"}, branch=f"work-{n}") for shop in slow for n in range(4)]
    other = new_shop().open_pull(story.ADD_REMEMBER_ME)
    try:
        for pull in pulls:
            service.deliver(pull.event("opened"))
        eventually(lambda: all(pull.check_runs() for pull in pulls))

        service.deliver(other.event("opened"))

        assert other.wait_for_check(timeout=45)["conclusion"] == "failure"  # git gives up after 60
        assert all(run["status"] == "in_progress" for pull in pulls for run in pull.check_runs())
    finally:
        stall.release()
    assert {pull.wait_for_check()["conclusion"] for pull in pulls} == {"neutral"}


def test_it_is_not_ready_while_another_holds_the_sqlite_file(github, tmp_path):
    with Service(github, tmp_path) as service, closing(sqlite3.connect(tmp_path / "loose-ends.sqlite", 30)) as other:
        assert is_ready(service)
        other.execute("BEGIN IMMEDIATE")
        assert not is_ready(service)
        other.rollback()
        eventually(lambda: is_ready(service))
        assert rows(service, "SELECT id FROM deliveries WHERE event = 'probe'") == []


@needs_postgres
def test_a_server_and_a_worker_fit_twenty_connections_and_notice_a_read_only_database(github, new_shop, tmp_path):
    connections = (
        "SELECT count(*) FROM pg_stat_activity WHERE backend_type = 'client backend' AND pid != pg_backend_pid()"
    )
    with (
        PostgresServer() as postgres,
        Service(github, tmp_path, database_url=postgres.url) as service,
        ExitStack() as running,
    ):
        worker = Service(github, tmp_path / "worker", database_url=postgres.url)
        worker.launch("worker")
        running.callback(worker.kill)
        eventually(lambda: "working" in worker.output())
        pulls = [new_shop(installation_id=120 + n).open_pull(story.ADD_REMEMBER_ME) for n in range(12)]
        for pull in pulls:
            service.deliver(pull.event("opened"))
        used = []
        while not all(len(our_markers(pull)) == 2 for pull in pulls):
            used += rows(service, connections)[0]
            time.sleep(0.1)
        assert 0 < max(used) <= 17
        assert "the database is away" not in service.output() + worker.output()

        assert is_ready(service)
        with psycopg.connect(postgres.url, autocommit=True) as connection:
            connection.execute("ALTER SYSTEM SET default_transaction_read_only = on")
            connection.execute("SELECT pg_reload_conf()")
        eventually(lambda: not is_ready(service), 60)
        assert github.deliver(service.webhook_url, pulls[0].event("edited")).status_code == 503


def test_jobs_that_the_first_release_left_queued_still_run(tmp_path):
    with FakeGitHub(tmp_path) as github, Service(github, tmp_path) as service:
        opened(service, github.create_repo("acme/shop", story.SHOP))
        until_idle(service)
        service.kill()
        with database_of(service) as connection:
            connection.exec_driver_sql("UPDATE reviews SET state = 'started', ledger = NULL")
        client = DBOSClient(
            system_database_url=service.settings["database_url"],
            serializer=DBOSPortableJSONSerializer(),
            application_name="loose-ends",
        )
        blank = {
            "installation": None,
            "row": "",
            "pull": None,
            "revision": 0,
            "delivery": None,
            "attempt": 2,
            "rows": [],
        }
        for queue, lane, job in (
            ("rules", "77", {"kind": "rules", "installation": 77, "row": "1"}),
            ("pulls", "catch-up", {"kind": "catch-up"}),
            ("pulls", "tidy", {"kind": "tidy"}),
        ):
            options = {"workflow_name": "job", "queue_name": queue, "queue_partition_key": lane, "delay_seconds": 1}
            client.enqueue({**options, "workflow_id": f"released {lane}"}, blank | job)
        client.destroy()

        service.start()

        left = "SELECT status FROM workflow_status WHERE workflow_uuid LIKE 'released %'"
        eventually(lambda: rows(service, left) == [("SUCCESS",)] * 3)
        assert rows(service, "SELECT state FROM reviews") == [("done",)]
        assert "unexpected error" not in service.output()
