"""What a page of the dashboard costs with a hundred times the findings. Postgres needs TEST_POSTGRES_URL."""

import random
import statistics
import time
from collections.abc import Iterator
from contextlib import ExitStack
from datetime import timedelta

from benchmarks.speed.measuring import Bench, Row
from loose_ends.config import default_config
from loose_ends.core.finding import Evidence, Finding
from loose_ends.github.api.replies import Pull, Repo
from loose_ends.service.store.columns import now
from loose_ends.service.store.database import open_database
from loose_ends.service.store.pulls import record_repository
from loose_ends.service.store.tables import EntryRow, PullRow
from tests.support.dashboard import signed_in, with_dashboard
from tests.support.github import FakeGitHub
from tests.support.service_databases import DATABASES, new_database

_MOST = 2
_ROUNDS = 9
_REPOSITORIES, _PEOPLE, _FINDINGS_A_PULL = 20, 30, 5
_STATES = {"open": 30, "deferred": 10, "fulfilled": 45, "waived": 10, "removed": 5}
_TOPICS = ("orders", "invoices", "accounts", "uploads", "reports", "sessions", "webhooks", "exports")
PAGES = {
    "ledger": ("admin", "/ledger"),
    "late": ("admin", "/ledger?late=1"),
    "settled": ("admin", "/ledger?view=settled"),
    "deep page": ("admin", "/ledger?after={half_a_year_ago}_0"),
    "one repository": ("admin", "/ledger?repo=acme/app-3"),
    "rule": ("admin", "/ledger?rule=access/route-auth"),
    "owner and severity": ("admin", "/ledger?owner=person-7&severity=high"),
    "age": ("admin", "/ledger?age=90"),
    "age, settled": ("admin", "/ledger?view=settled&age=90"),
    "common word": ("admin", "/ledger?q=orders"),
    "rare word": ("admin", "/ledger?q=handler777"),
    "no such word": ("admin", "/ledger?q=zebra"),
    "words that never meet": ("admin", "/ledger?q=orders+invoices"),
    "a user of one repository": ("visitor", "/ledger"),
    "rules": ("admin", "/rules"),
    "repositories": ("admin", "/repositories"),
    "a repository's page": ("admin", "/r/acme/app-3"),
}


def measure(bench: Bench) -> Iterator[Row]:
    sizes = (bench.scaled(1_000), bench.scaled(1_000) * 100)
    with FakeGitHub(bench.folder) as github:
        repos = [github.create_repo(f"acme/app-{number}", {"README.md": "."}) for number in range(_REPOSITORIES)]
        repos[0].roles["visitor"] = "read"
        for kind in DATABASES:
            with ExitStack() as running:
                clients = []
                for size in sizes:
                    (folder := bench.folder / f"{kind}-{size}").mkdir()
                    url = running.enter_context(new_database(kind, folder))
                    _fill(url, repos, size)
                    service = running.enter_context(with_dashboard(github, folder, database_url=url))
                    clients.append({login: signed_in(service, login) for login in ("admin", "visitor")})
                for name, (login, path) in PAGES.items():
                    address = path.format(half_a_year_ago=int((now() - timedelta(days=180)).timestamp()))
                    yield _compare(f"{sizes[1]:,} findings, {kind}: {name}", [it[login] for it in clients], address)


def _compare(title: str, clients: list, address: str) -> Row:
    """The two take turns, so that other load on the machine falls on both alike."""
    rounds = [[_timed(client, address) for client in clients] for _ in range(_ROUNDS + 1)][1:]
    small, large = (statistics.median(seconds) for seconds in zip(*rounds, strict=True))
    few, many = (client.get(address).text.count('<span class="severity') for client in clients)
    basis = f"{large * 1000:.0f} and {small * 1000:.0f} ms; {many} and {few} findings shown"
    return Row(title, f"at most {_MOST}×", f"{large / small:.1f}×", large / small <= _MOST, basis)


def _timed(client, address: str) -> float:
    start = time.perf_counter()
    client.get(address).raise_for_status()
    return time.perf_counter() - start


def _fill(url: str, repos: list, size: int) -> None:
    """A year's findings, about a third of them still owed. They are indexed as the service's own writes are."""
    database, chance, rules = open_database(url), random.Random(1), default_config().rules
    for place, fake in enumerate(repos):
        with database.writing.begin() as session:
            repository = record_repository(session, fake.installation_id, repo := Repo(**fake.payload()))
            numbers = range(place, size // _FINDINGS_A_PULL, len(repos))
            pulls = [PullRow(repository=repository, number=it + 1, known=_pull(repo, it, chance)) for it in numbers]
            for pull in pulls:
                pull.state = chance.choices(("merged", "open", "closed"), (90, 5, 5))[0]
            session.add_all(pulls)
            session.flush()
            for count, pull in enumerate(pulls):
                found = now() - timedelta(days=chance.uniform(0, 365))
                session.add_all(_entry(pull, it, found, chance.choice(rules), chance) for it in range(_FINDINGS_A_PULL))
                if count % 100 == 0:  # Postgres ends a transaction that is idle for long
                    session.flush()
    if not database.file:  # as its autovacuum would have by then
        with database.reading() as session:
            session.connection().exec_driver_sql("VACUUM ANALYZE")
    database.engine.dispose()


def _pull(repo: Repo, number: int, chance: random.Random) -> Pull:
    return Pull(repo, number + 1, "a" * 40, "b" * 40, f"work-{number}", "main", f"person-{chance.randrange(_PEOPLE)}")


def _entry(pull: PullRow, place: int, found, rule, chance: random.Random) -> EntryRow:
    name, topic = f"handler{pull.number * _FINDINGS_A_PULL + place}", chance.choice(_TOPICS)
    (state,) = chance.choices(list(_STATES), list(_STATES.values()))
    origin = Evidence(f"def {name}(request):", f"app/{topic}/views.py", chance.randrange(1, 400), "new")
    told = (f"{name} of {topic}", rule.action, rule.risk, origin, name, name)
    finding = Finding("obligation", "open", rule.severity, rule.id, ("rule",), *told, id=f"{pull.number:07}{place}")
    entry = EntryRow(pull_id=pull.id, id=finding.id, finding=finding, state=state, found_at=found)
    entry.rule, entry.severity, entry.closed_at = rule.id, rule.severity, min(now(), found + timedelta(days=2))
    if pull.state == "merged" and state in ("open", "deferred"):
        entry.owner, entry.due_at = pull.known.author, found + timedelta(days=7 if rule.severity == "high" else 30)
    return entry
