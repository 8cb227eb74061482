"""Deliveries stored and acknowledged a second while reviews run, against a bare route."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from benchmarks.speed import workloads
from benchmarks.speed.loading import CONNECTIONS, raw_post, seconds_to_accept
from benchmarks.speed.measuring import Bench, Row
from tests.support.github import FakeGitHub
from tests.support.service import Service, eventually, free_port
from tests.support.service_databases import DATABASES, new_database
from tests.support.service_steps import rows

_ROUNDS = 5
_PULLS = 100
# GitHub's own events are about 20 KB, nearly all of it links that the loopback GitHub leaves out.
_LINKS = {f"link_{number}_url": f"https://github.example.com/api/v3/repos/acme/shop/{number}" for number in range(250)}


def measure(bench: Bench) -> Iterator[Row]:
    for kind in DATABASES:
        folder = bench.folder / kind
        with (
            FakeGitHub(folder) as github,
            new_database(kind, folder) as url,
            Service(github, folder, database_url=url) as service,
            _bare_server() as bare_port,
        ):
            ours, bare, reviews = _rates(service, bare_port, bench.scaled(500))
        title = f"Durable acknowledgements a second, against a bare route ({kind})"
        basis = (
            f"{ours:,.0f} and {bare:,.0f} a second, over {CONNECTIONS} connections; {reviews} reviews ended meanwhile"
        )
        yield Row(title, "at least 1/15", f"1/{bare / ours:.1f}", ours >= bare / 15, basis)


def _rates(service: Service, bare_port: int, burst: int) -> tuple[float, float, int]:
    github, files = service.github, workloads.project(20)
    repo = github.create_repo("acme/shop", {"README.md": "A shop\n"})
    pulls = [repo.open_pull({**files, "VERSION": str(number)}, branch=f"work-{number}") for number in range(_PULLS)]
    for pull in pulls:
        service.deliver(pull.event("opened"))
    eventually(lambda: _finished_reviews(service), timeout=300)
    ours = bare = 0.0
    reviews = 0
    for _ in range(_ROUNDS):
        events = [pulls[number % _PULLS].event("synchronize", links=_LINKS) for number in range(burst)]
        requests = [raw_post("/webhooks/github", github.headers(event), event.body) for event in events]
        before = _finished_reviews(service)
        ours += seconds_to_accept(service.port, requests)
        reviews += _finished_reviews(service) - before
        with _paused(service):  # or its jobs would slow the bare route down too
            bare += seconds_to_accept(bare_port, requests)
    assert _finished_reviews(service) < _PULLS, "the reviews ended before the bursts did"
    service.kill()
    assert len(rows(service, "SELECT id FROM deliveries")) == _PULLS + _ROUNDS * burst, "a delivery was not stored"
    return _ROUNDS * burst / ours, _ROUNDS * burst / bare, reviews


def _finished_reviews(service: Service) -> int:
    return len(rows(service, "SELECT id FROM reviews WHERE state = 'done'"))


@contextmanager
def _paused(service: Service) -> Iterator[None]:
    os.killpg(service.process.pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.killpg(service.process.pid, signal.SIGCONT)


@contextmanager
def _bare_server() -> Iterator[int]:
    port = free_port()
    command = [sys.executable, "-m", "uvicorn", f"{__package__}.bare_route:app", f"--port={port}", "--no-access-log"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            next(line for line in server.stderr if "running on" in line)
            yield port
        finally:
            server.kill()
