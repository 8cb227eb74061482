"""From a delivery to its completed check run in a large repository: the second push, against the first."""

import statistics
import time
from collections.abc import Iterator

from benchmarks.speed import workloads
from benchmarks.speed.measuring import Bench, Row
from tests.support.github import FakeGitHub
from tests.support.service import Service
from tests.support.service_steps import until_idle

_ROUNDS = 7
_PATH = "shop/item0/routes.py"
_NEW_ROUTE = '\n\n@item0.delete("/<int:order_id>")\n{}def cancel(order_id):\n    db.execute("DELETE FROM item0")\n'


def measure(bench: Bench) -> Iterator[Row]:
    size = bench.scaled(10_000)
    with FakeGitHub(bench.folder) as github, Service(github, bench.folder) as service:
        _two_pushes(service, "acme/warm-up", workloads.project(20))  # so that the first push pays for no start-up
        files = workloads.monorepo(size)
        rounds = [_two_pushes(service, f"acme/shop-{number}", files) for number in range(_ROUNDS)]
    first, second = (statistics.median(times) for times in zip(*rounds, strict=True))
    title = f"A second push to a {size:,}-file repository, against the first"
    basis = f"{second:.2f} and {first:.2f} s from delivery to completed check run"
    yield Row(title, "at most 1/3", f"1/{first / second:.1f}", second <= first / 3, basis)


def _two_pushes(service: Service, name: str, files: dict[str, str]) -> tuple[float, float]:
    """One adds a route that does not check who is calling, and the next mends it and adds a file."""
    path = next(path for path in files if path.endswith(_PATH))
    pull = service.github.create_repo(name, files).open_pull({path: files[path] + _NEW_ROUTE.format("")})
    first = _seconds_until(service, pull, "opened", "failure")
    pull.push(
        {path: files[path] + _NEW_ROUTE.format("@login_required\n"), path.replace("routes", "notes"): "LIMIT = 5\n"}
    )
    return first, _seconds_until(service, pull, "synchronize", "neutral")


def _seconds_until(service: Service, pull, action: str, conclusion: str) -> float:
    until_idle(service)
    start = time.perf_counter()
    service.deliver(pull.event(action))
    run = pull.wait_for_check(timeout=300)
    assert run["conclusion"] == conclusion, run["output"]
    return time.perf_counter() - start
