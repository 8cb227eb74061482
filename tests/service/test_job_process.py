"""`serve` answers in one process and reviews in another, and to a supervisor the two are one."""

import os
import signal
import socket
import subprocess

import pytest

from examples import story
from tests.support.service import Service, eventually
from tests.support.service_steps import database_of


def jobs_process(service):
    return int(subprocess.check_output(["pgrep", "-n", "-P", str(service.process.pid)]))


def state_of(pid):
    """T is stopped; Z or nothing is ended."""
    return subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout.strip()[:1]


def test_deliveries_are_stored_while_the_jobs_stand_still_and_the_jobs_die_with_the_server(github, shop, tmp_path):
    with Service(github, tmp_path) as service:
        jobs = jobs_process(service)
        pull = shop.open_pull(story.ADD_REMEMBER_ME)
        with database_of(service) as database:  # so that it is not stopped in the middle of a write
            database.exec_driver_sql("UPDATE workers SET id = id")
            os.kill(jobs, signal.SIGSTOP)
            eventually(lambda: state_of(jobs) == "T")
        try:
            service.deliver(pull.event("opened"))
            assert not pull.check_runs()
        finally:
            os.kill(jobs, signal.SIGCONT)
        assert pull.wait_for_check()["conclusion"] == "failure"

    eventually(lambda: state_of(jobs) in ("", "Z"), timeout=30)


@pytest.mark.parametrize(("how", "status"), [(signal.SIGKILL, 1), (signal.SIGTERM, 0)])
def test_the_server_ends_with_its_jobs(github, tmp_path, how, status):
    with Service(github, tmp_path) as service:
        os.kill(jobs_process(service), how)

        assert service.process.wait(60) == status
        assert ("the jobs' process ended" in service.output()) == bool(status)


def test_a_stalled_request_does_not_hold_up_the_stop(github, tmp_path):
    with Service(github, tmp_path) as service, socket.create_connection(("127.0.0.1", service.port)) as stalled:
        stalled.sendall(b"POST /webhooks/github HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n")
        stalled.sendall(b"Expect: 100-continue\r\n\r\n")
        assert b"100 Continue" in stalled.recv(100)

        service.process.terminate()

        assert service.process.wait(60) == 0
