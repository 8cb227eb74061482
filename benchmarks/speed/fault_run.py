"""Deliveries come twice and out of order, while GitHub fails, processes freeze or die, and the database crashes."""

import itertools
import random
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import sqlalchemy as sa

from benchmarks.speed.measuring import Bench, Row
from examples import story
from tests.support.github import FakeGitHub
from tests.support.github.pull import FakePull
from tests.support.postgres_server import PG_CTL, PostgresServer
from tests.support.service import Service, eventually
from tests.support.service_steps import SETTINGS, finding_id, our_markers, rows

_EVENTS_A_BRANCH = 12
_DELIVERIES_A_BRANCH = 100  # each event twice, and then those of any branch again
_BRANCHES_A_REPOSITORY = 10
_BACKLOG = 200  # jobs; the sender then waits, so that the faults are spread over the whole run
_SECONDS_TO_SETTLE = 600
_TARGET = "0 lost, 0 doubled, 0 wrongly green"
_GREEN = ("success", "neutral", "skipped")
_REFUSED = "/loose-ends waive zzzzzzzz there is no such finding"
_LOST_JOB = "is no longer owned by this execution"  # DBOS logs it once the repair has been asked for
_WRITES = {
    "start": "POST {api}/check-runs$",
    "summary": "POST {api}/issues/1/comments$",
    "thread": "POST {api}/pulls/1/reviews$",
    "verdict": "PATCH {api}/check-runs/",
}


def measure(bench: Bench) -> Iterator[Row]:
    yield fault_run(bench.folder / "sqlite", bench.scaled(10), on_postgres=False)
    yield fault_run(bench.folder / "postgres", bench.scaled(100), on_postgres=True)


def fault_run(folder: Path, branches: int, *, on_postgres: bool) -> Row:
    where, workers = ("Postgres with two workers", 2) if on_postgres else ("SQLite with a worker", 1)
    title = f"A fault run of {branches * _DELIVERIES_A_BRANCH:,} deliveries on {where}"
    if on_postgres and PG_CTL is None:
        return Row(title, _TARGET, "not measured", False, "Install Postgres, so that `pg_ctl` is found.")
    with FakeGitHub(folder) as github, ExitStack() as running:
        postgres = running.enter_context(PostgresServer()) if on_postgres else None
        url = postgres.url if postgres else f"sqlite:///{folder / 'loose-ends.sqlite'}"
        services = [
            Service(github, folder / str(n), database_url=url, github_api_url=github.another_url())
            for n in range(1 + workers)
        ]
        run = _Run(github, services, postgres)
        for service in services:
            run.launch(service)
            running.callback(service.kill)
        run.play(branches)
    lost, doubled, green = (sum(map(count, run.owed)) for count in (_lost, _doubled, _wrongly_green))
    runs = [each for repo in github.repos.values() for each in repo.check_runs.values()]
    run.tally["check runs retired as duplicates"] = sum(each["name"] != "Loose Ends" for each in runs)
    basis = "; ".join(f"{what}: {number:,}" for what, number in sorted(run.tally.items()))
    return Row(
        title, _TARGET, f"{lost} lost, {doubled} doubled, {green} wrongly green", not (lost or doubled or green), basis
    )


@dataclass(frozen=True)
class _Owed:
    """What one pull request must show in the end."""

    pull: FakePull
    conclusion: str = "failure"  # of its head
    comments: int = 2  # a summary and a thread, and perhaps an answer
    earlier: tuple[str, ...] = ()  # its other commits
    bases: int = 1

    def own_runs(self, head: str) -> list[dict]:
        return [run for run in self.pull.check_runs(head) if run["external_id"].startswith(f"{self.pull.number}:")]


def _lost(owed: _Owed) -> int:
    """Commits with no check run or an unfinished one, missing comments, and a head that shows another result."""
    statuses = ({run["status"] for run in owed.own_runs(head)} for head in (*owed.earlier, owed.pull.head))
    shown = [run["conclusion"] for run in owed.pull.check_runs()[-1:]]
    is_wrong = shown != [owed.conclusion] and not _wrongly_green(owed)
    missing = max(0, owed.comments - len(our_markers(owed.pull)))
    return sum(each != {"completed"} for each in statuses) + is_wrong + missing


def _doubled(owed: _Owed) -> int:
    seen, extra_runs = our_markers(owed.pull), 0
    for head in (*owed.earlier, owed.pull.head):
        runs = owed.own_runs(head)
        extra_runs += max(0, len(runs) - owed.bases)
        seen.update((run["id"], annotation["title"]) for run in runs for annotation in run["annotations"])
    return extra_runs + seen.total() - len(seen)


def _wrongly_green(owed: _Owed) -> int:
    """The head must fail, and the commit's newest check run or the pull request's own newest passes."""
    counted = (*owed.pull.check_runs()[-1:], *owed.own_runs(owed.pull.head)[-1:])
    return owed.conclusion not in _GREEN and any(run["conclusion"] in _GREEN for run in counted)


class _Run:
    def __init__(self, github: FakeGitHub, services: list[Service], postgres: PostgresServer | None) -> None:
        self.postgres = postgres
        self.github, self.services, self.web = github, services, services[0]
        self.owed: list[_Owed] = []
        self.tally = Counter()
        self._random = random.Random(1)
        self._restarting = threading.Lock()

    def launch(self, service: Service) -> None:
        service.launch(*(("serve", "--port", str(service.port)) if service is self.web else ("worker",)))

    def play(self, branches: int) -> None:
        budget, started = 10**9, time.monotonic()
        faults = {
            "5xx replies": self.github.fail("/acme/shop", every=23, times=budget),
            "rate limits": self.github.fail("/repos/acme/shop", every=97, times=budget, rate_limit=1),
            "lost replies to writes": self.github.fail(
                "(POST|PATCH) /repos/acme/shop", every=17, times=budget, drop=True
            ),
        }
        eventually(self.web.is_up)
        with ThreadPoolExecutor(1) as beside:
            stream = beside.submit(self._send_all, branches)
            troubles = self._troubles()
            for number, trouble in enumerate(itertools.cycle(troubles)):
                if number >= len(troubles) and stream.done():
                    break
                trouble()
            stream.result()
        with suppress(TimeoutError):  # what is still missing then counts as lost
            self._until(lambda: self._jobs() == 0, _SECONDS_TO_SETTLE)
        self.tally.update({what: budget - fault.times for what, fault in faults.items()})
        self.tally.update({"pull requests": len(self.owed), "seconds": round(time.monotonic() - started)})

    def _send_all(self, branches: int) -> None:
        sent = []
        for number in range(branches):
            if number % _BRANCHES_A_REPOSITORY == 0:
                repo = self.github.create_repo(f"acme/shop-{number}", story.SHOP, installation_id=1 + number % 3)
                repo.commit("lax", {SETTINGS: "mode: advise"}, parents=[repo.tip("main")])
            sent += (events := self._branch(repo, number))
            self._deliver(events, at_once=self._random.random() < 0.5)
            self._deliver(self._random.choices(sent, k=_DELIVERIES_A_BRANCH - len(events)), at_once=True)
            self._until(lambda: self._jobs() < _BACKLOG)

    def _branch(self, repo, number: int) -> list:
        """Two commits that must fail on `main` and pass on `lax`, a command and edits: in any order, each twice."""
        plot = ("alone", "twins", "retargeted", "twins", "one twin closed")[number % 5]
        files, base = {**story.ADD_REMEMBER_ME, "VERSION": str(number)}, "lax" if plot == "retargeted" else "main"
        pull = repo.open_pull(files, branch=f"b{number}", base=base)
        first, events = pull.head, [pull.event("opened"), pull.event("edited")]
        pull.push({"NOTES": "More\n"})
        events += [pull.event("synchronize"), pull.event("ready_for_review"), pull.comment("maintainer", _REFUSED)]
        pulls, conclusion = [pull], "neutral" if plot == "one twin closed" else "failure"
        if plot == "retargeted":
            events.append(pull.retarget("main"))
        elif plot != "alone":
            pulls.append(twin := pull.twin("lax"))
            events.append(twin.event("opened"))
            self.owed.append(_Owed(twin, conclusion))
            self.tally["shared heads"] += 1
        if plot == "one twin closed":
            events.append(pull.set_state("closed"))
        self.owed.append(_Owed(pull, conclusion, 3, (first,), bases=2 if plot == "retargeted" else 1))
        events += [self._random.choice(pulls).event("edited") for _ in range(_EVENTS_A_BRANCH - len(events))]
        return self._random.sample(events * 2, len(events) * 2)

    def _deliver(self, events: list, *, at_once: bool = False) -> None:
        """Each until it is acknowledged."""

        def is_accepted(event) -> bool:
            return bool((reply := self.github.deliver(self.web.webhook_url, event)) and reply.status_code == 202)

        with ThreadPoolExecutor(10 if at_once else 1) as senders:
            while events := [it for it, ok in zip(events, senders.map(is_accepted, events), strict=True) if not ok]:
                time.sleep(1)
                self._supervise()

    def _troubles(self) -> list[Callable[[], None]]:
        freezes = [partial(self._freeze, write) for write in _WRITES]
        kills = [partial(self._kill, write) for write in _WRITES]
        crashes = [self._crash] if self.postgres else []
        return [self._freeze_on_a_pass, *itertools.chain(*zip(kills, freezes, strict=True)), *crashes]

    def _kill(self, write: str) -> None:
        """GitHub has applied the write and not yet answered."""
        pull = self._new_pull()
        victim, held = self._catch(pull, write, pull.event("opened"), hang=True)
        with self._restarting:
            victim.kill()
            held.release()
            self.launch(victim)
        self.tally["kills"] += 1

    def _freeze(self, write: str) -> None:
        pull = self._new_pull()
        self._freeze_at(pull, write, pull.event("opened"))

    def _freeze_on_a_pass(self) -> None:
        """A waiver is being published, and is taken back while its publisher is frozen."""
        pull = self._new_pull()
        self._deliver([pull.event("opened")])
        self._until(partial(self._is_done, pull))
        waive, reopen = (f"/loose-ends {verb} {finding_id(pull)} on reflection" for verb in ("waive", "reopen"))
        self._freeze_at(pull, "verdict", pull.comment("maintainer", waive), pull.comment("maintainer", reopen))

    def _freeze_at(self, pull: FakePull, write: str, cause, *meanwhile) -> None:
        """The write arrives only after another process has taken the job over and finished."""
        victim, held = self._catch(pull, write, cause, late=True)
        victim.freeze()
        noticed = victim.output().count(_LOST_JOB)

        def wake() -> None:
            held.release()  # it stands for a request that the process sends as it wakes
            victim.thaw()

        # A process that is frozen while it writes to an SQLite file stops all the others, until it wakes.
        (alarm := threading.Timer(90, wake)).start()
        try:
            self._deliver(list(meanwhile))
            self._until(partial(self._is_done, pull))
        finally:
            alarm.cancel()
            wake()
        with suppress(TimeoutError):  # until it has woken, an empty queue does not mean that all has settled
            self._until(lambda: victim.output().count(_LOST_JOB) > noticed, 30)
        self.tally["freezes"] += 1

    def _crash(self) -> None:
        self.postgres.crash()
        time.sleep(3)
        self.postgres.start()
        self.tally["database crashes"] += 1

    def _new_pull(self) -> FakePull:
        repo = self.github.create_repo(f"acme/aside-{self.github.next_id()}", story.SHOP, installation_id=1)
        self.owed.append(_Owed(pull := repo.open_pull(story.ADD_REMEMBER_ME)))
        return pull

    def _catch(self, pull: FakePull, write: str, cause, **how):
        """The process that sent the write, and the fault that holds it."""
        held = self.github.fail(_WRITES[write].format(api=f"/repos/{pull.repo.full_name}"), **how)
        self._deliver([cause])
        self._until(held.struck.is_set)
        return next(it for it in self.services if urlsplit(it.settings["github_api_url"]).netloc == held.host), held

    def _is_done(self, pull: FakePull) -> bool:
        finished = any(run["status"] == "completed" for run in pull.check_runs())
        return finished and self._jobs(f"queue_partition_key = '{pull.repo.id}#{pull.number}'") == 0

    def _jobs(self, condition: str = "TRUE") -> float:
        """How many could still run."""
        table = "dbos.workflow_status" if self.postgres else "workflow_status"
        try:
            query = f"SELECT count(*) FROM {table} WHERE status IN ('DELAYED', 'ENQUEUED', 'PENDING') AND {condition}"
            return rows(self.web, query)[0][0]
        except sa.exc.OperationalError:
            return float("inf")

    def _until(self, condition: Callable[[], bool], seconds: float = _SECONDS_TO_SETTLE) -> None:
        def supervised() -> bool:
            self._supervise()
            return condition() or bool(time.sleep(0.5))

        eventually(supervised, seconds)

    def _supervise(self) -> None:
        """A process that starts while the database is away gives up, and is started again, as Compose would."""
        with self._restarting:
            for service in self.services:
                if service.process.poll() is not None:
                    self.tally["failed starts"] += 1
                    assert self.tally["failed starts"] <= 5 * self.tally["database crashes"] + 5, service.output()
                    self.launch(service)
