"""What each setting of the garbage collector is worth. One that shows no worth must go."""

import sys
from collections.abc import Iterator

from benchmarks.speed import workloads
from benchmarks.speed.measuring import Bench, Row

_COMMAND = "import gc; {}; from loose_ends.cli import main; main()"
_UNTUNED = "gc.set_threshold = gc.freeze = lambda *_: None"
_COLLECTION = (
    "import gc, time, loose_ends.service.running, loose_ends.service.jobs.worker; {}; "
    "start = time.process_time(); gc.collect(); print(time.process_time() - start)"
)


def measure(bench: Bench) -> Iterator[Row]:
    review = ["review", workloads.checkout(bench.folder / "shop", 20), "--base", "main", "--no-guard"]
    commands = [[sys.executable, "-c", _COMMAND.format(step), *review] for step in ("pass", _UNTUNED)]
    bench.cost(commands[0])  # fills the cache of rules
    yield _row("A 20-file review that collects garbage seldom", *(it.cpu for it in bench.costs(*commands, rounds=5)))

    commands = [[sys.executable, "-c", _COLLECTION.format(step)] for step in ("gc.freeze()", "pass")]
    pauses = (float(it.output) for it in bench.costs(*commands, rounds=1))
    yield _row("A full collection in the service, with its imports frozen", *pauses)


def _row(title: str, tuned: float, untuned: float) -> Row:
    result = f"{1 - tuned / untuned:.0%} less"
    basis = f"{tuned * 1000:.0f} ms of CPU, and {untuned * 1000:.0f} with Python's defaults"
    return Row(title, "less than untuned", result, tuned < untuned, basis)
