"""Deliveries that come twice and out of order, while GitHub fails, processes are killed and the database crashes."""

import math
import random
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

from benchmarks.speed.measuring import Bench, Row
from examples import story
from tests.support.github import FakeGitHub
from tests.support.postgres_server import PG_CTL, PostgresServer
from tests.support.service import Service, eventually
from tests.support.service_steps import our_markers, rows

_DELIVERIES_A_PULL = 10
_PULLS_A_REPOSITORY = 10
_PULLS_BETWEEN_KILLS = 17
_SECONDS_TO_SETTLE = 1200
_WRITE = r"(POST|PATCH) /repos/"


def measure(bench: Bench) -> Iterator[Row]:
    deliveries = bench.scaled(100) * _DELIVERIES_A_PULL
    for kind, where, workers in (("sqlite", "SQLite", 0), ("postgres", "Postgres with two workers", 2)):
        title, target = f"A fault run of {deliveries:,} deliveries on {where}", "0 lost, 0 doubled"
        if workers and PG_CTL is None:
            yield Row(title, target, "not measured", False, "Install Postgres, so that `pg_ctl` is found.")
            continue
        folder = bench.folder / kind
        with FakeGitHub(folder) as github, ExitStack() as running:
            postgres = running.enter_context(PostgresServer()) if workers else None
            url = postgres.url if postgres else f"sqlite:///{folder / 'loose-ends.sqlite'}"
            services = [Service(github, folder / str(n), database_url=url) for n in range(1 + workers)]
            run = _Run(github, services, postgres)
            for service in run.services:
                run.launch(service)
                running.callback(service.kill)
            run.play(bench.scaled(100))
        lost, doubled = (sum(count(*each) for each in run.pulls) for count in (_lost, _doubled))
        basis = "; ".join(f"{what}: {number:,}" for what, number in run.tally.items())
        yield Row(title, target, f"{lost} lost, {doubled} doubled", lost == doubled == 0, basis)


def _lost(pull, heads: tuple[str, ...]) -> int:
    """A commit is owed a failed check run, and a pull request a summary, an inline comment and an answer."""
    unchecked = sum("failure" not in [run.get("conclusion") for run in pull.check_runs(head)] for head in heads)
    return unchecked + max(0, 3 - len(our_markers(pull)))


def _doubled(pull, heads: tuple[str, ...]) -> int:
    seen = our_markers(pull)
    for run in (run for head in heads for run in pull.check_runs(head)):
        seen.update([run["head_sha"], *((run["id"], annotation["title"]) for annotation in run["annotations"])])
    return seen.total() - len(seen)


class _Run:
    def __init__(self, github: FakeGitHub, services: list[Service], postgres: PostgresServer | None) -> None:
        self.postgres = postgres
        self.github, self.services, self.web = github, services, services[0]
        self.pulls = []  # each with its commits
        self.tally = Counter()
        self._random = random.Random(1)

    def launch(self, service: Service) -> None:
        service.launch(*(("serve", "--port", str(service.port)) if service is self.web else ("worker",)))

    def play(self, pulls: int) -> None:
        budget = 10**9
        faults = {
            "5xx replies": self.github.fail("/repos/|git-upload-pack", every=23, times=budget),
            "rate limits": self.github.fail("/repos/", every=97, times=budget, rate_limit=1),
            "lost replies to writes": self.github.fail(_WRITE, every=17, times=budget, drop=True),
        }
        for number in range(pulls):
            if number % _PULLS_A_REPOSITORY == 0:
                repo = self.github.create_repo(f"acme/shop-{number}", story.SHOP, installation_id=1 + number % 3)
            events = self._pull_request(repo)
            with_crash = self.postgres and number in (pulls // 3, 2 * pulls // 3)
            self._deliver(events, at_once=number % 2 == 0, with_crash=bool(with_crash))
            if number % _PULLS_BETWEEN_KILLS == 2:
                self._kill_during_a_write()
        with suppress(TimeoutError):  # what is still missing then counts as lost
            eventually(self._is_settled, _SECONDS_TO_SETTLE)
        self.tally.update({what: budget - fault.times for what, fault in faults.items()})

    def _pull_request(self, repo) -> list:
        """Two commits, a command and three edits, in any order, and four of these six twice."""
        pull = repo.open_pull({**story.ADD_REMEMBER_ME, "VERSION": str(len(repo.pulls))}, branch=f"b{len(repo.pulls)}")
        first, events = pull.head, [pull.event("opened"), pull.event("edited")]
        pull.push({"NOTES": "More\n"})
        events += map(pull.event, ("synchronize", "edited", "ready_for_review"))
        events.append(pull.comment("maintainer", "/loose-ends waive zzzzzzzz there is no such finding"))
        events += self._random.sample(events, _DELIVERIES_A_PULL - len(events))
        self._random.shuffle(events)
        self.pulls.append((pull, (first, pull.head)))
        return events

    def _deliver(self, events: list, *, at_once: bool, with_crash: bool) -> None:
        """Each until it is acknowledged. A crash of the database follows the first acknowledgement."""

        def is_accepted(event) -> bool:
            return bool((reply := self.github.deliver(self.web.webhook_url, event)) and reply.status_code == 202)

        with ThreadPoolExecutor(len(events) if at_once else 1) as senders:
            while events:
                replies = [senders.submit(is_accepted, event) for event in events]
                if with_crash and replies[0].result():
                    with_crash = False
                    self._crash_the_database()
                if events := [event for event, reply in zip(events, replies, strict=True) if not reply.result()]:
                    self._supervise()

    def _supervise(self) -> None:
        """A process that starts while the database is away gives up, and is started again, as Compose would."""
        time.sleep(1)
        for service in self.services:
            if service.process.poll() is not None:
                self.tally["failed starts"] += 1
                assert self.tally["failed starts"] < 10, service.output()
                self.launch(service)

    def _is_settled(self) -> bool:
        """No job is left that could still double something."""
        self._supervise()
        table = "dbos.workflow_status" if self.postgres else "workflow_status"
        return not rows(self.web, f"SELECT 1 FROM {table} WHERE status IN ('DELAYED', 'ENQUEUED', 'PENDING')")

    def _kill_during_a_write(self) -> None:
        """GitHub has applied a write and not yet answered. The processes take turns to die."""
        held = self.github.fail(_WRITE, hang=True, times=math.inf)
        held.struck.wait(120)
        victim = self.services[-1 - self.tally["kills"] % len(self.services)]
        victim.kill()
        held.release()
        self.launch(victim)
        self.tally["kills"] += 1

    def _crash_the_database(self) -> None:
        self.postgres.crash()
        time.sleep(3)
        self.postgres.start()
        self.tally["database crashes"] += 1
