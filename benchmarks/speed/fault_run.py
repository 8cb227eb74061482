"""Deliveries that come twice and out of order, while GitHub fails, processes are killed and the database goes away."""

import math
import random
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, suppress

from benchmarks.speed.measuring import Bench, Row
from examples import story
from tests.support.github import FakeGitHub
from tests.support.service import Service, eventually
from tests.support.service_databases import DATABASES, administer, new_database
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
        if kind not in DATABASES:
            yield Row(title, target, "not measured", False, "Set TEST_POSTGRES_URL to a server's superuser.")
            continue
        folder = bench.folder / kind
        with FakeGitHub(folder) as github, new_database(kind, folder) as url, ExitStack() as running:
            run = _Run(github, [Service(github, folder / str(n), database_url=url) for n in range(1 + workers)])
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
    def __init__(self, github: FakeGitHub, services: list[Service]) -> None:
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
            self._pull_request(repo)
            if number % _PULLS_BETWEEN_KILLS == 2:
                self._kill_during_a_write()
            if number in (pulls // 3, 2 * pulls // 3) and len(self.services) > 1:
                self._lose_the_database()
        with suppress(TimeoutError):  # what is still missing then counts as lost
            eventually(self._is_settled, _SECONDS_TO_SETTLE)
        self.tally.update({what: budget - fault.times for what, fault in faults.items()})

    def _pull_request(self, repo) -> None:
        """Two commits, a command and three edits, in any order, and four of these six twice."""
        pull = repo.open_pull({**story.ADD_REMEMBER_ME, "VERSION": str(len(repo.pulls))}, branch=f"b{len(repo.pulls)}")
        first, events = pull.head, [pull.event("opened"), pull.event("edited")]
        pull.push({"NOTES": "More\n"})
        events += map(pull.event, ("synchronize", "edited", "ready_for_review"))
        events.append(pull.comment("maintainer", "/loose-ends waive zzzzzzzz there is no such finding"))
        events += self._random.sample(events, _DELIVERIES_A_PULL - len(events))
        self._random.shuffle(events)
        self.pulls.append((pull, (first, pull.head)))
        for event in events:
            while not ((reply := self.github.deliver(self.web.webhook_url, event)) and reply.status_code == 202):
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
        table = "dbos.workflow_status" if len(self.services) > 1 else "workflow_status"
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

    def _lose_the_database(self) -> None:
        """To its clients this is a restart: their connections end, and for a while new ones are refused."""
        name = self.web.settings["database_url"].rpartition("/")[2]
        administer(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        administer(f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{name}'")
        time.sleep(3)
        administer(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        self.tally["database outages"] += 1
