"""What a review of ten times the input costs."""

import json
from collections.abc import Iterator

from benchmarks.speed import workloads
from benchmarks.speed.measuring import LOOSE_ENDS, Bench, Row

_REVIEW = (LOOSE_ENDS, "review", "--no-guard", "--format", "json")
_MOST = 12


def measure_diff(bench: Bench) -> Iterator[Row]:
    sizes = (bench.scaled(250), bench.scaled(250) * 10)
    commands = [[*_REVIEW, workloads.checkout(bench.folder / str(size), size), "--base", "main"] for size in sizes]
    yield _compare(bench, f"Ten times the diff ({sizes[1]:,} files)", commands)


def measure_log(bench: Bench) -> Iterator[Row]:
    sizes = (bench.scaled(4_000), bench.scaled(4_000) * 10)
    for size in sizes:
        (bench.folder / f"{size}.jsonl").write_text(workloads.agent_log(size))
    commands = [[*_REVIEW, "--log", f"{size}.jsonl"] for size in sizes]
    yield _compare(bench, f"Ten times the log ({sizes[1]:,} steps)", commands)


def _compare(bench: Bench, title: str, commands: list[list]) -> Row:
    bench.cost(commands[0])  # fills the cache of rules
    small, large = bench.costs(*commands, rounds=1)
    time, memory = large.cpu / small.cpu, large.megabytes / small.megabytes
    found = [len(json.loads(cost.output)["findings"]) for cost in (large, small)]
    basis = (
        f"{large.cpu:.1f} and {small.cpu:.1f} s of CPU; {large.megabytes:.0f} and {small.megabytes:.0f} MB; "
        f"{found[0]:,} and {found[1]:,} findings"
    )
    result = f"{time:.1f}× the time, {memory:.1f}× the memory"
    return Row(title, f"at most {_MOST}×", result, max(time, memory) <= _MOST and all(found), basis)
