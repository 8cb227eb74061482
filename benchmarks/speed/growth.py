"""What a review of ten times the input costs, once start-up is subtracted."""

import json
from collections.abc import Iterator

from benchmarks.speed import workloads
from benchmarks.speed.measuring import LOOSE_ENDS, Bench, Row

_REVIEW = (LOOSE_ENDS, "review", "--no-guard", "--format", "json")
_MOST = 12
_ROUNDS = 3


def measure_diff(bench: Bench) -> Iterator[Row]:
    sizes = (2, bench.scaled(250), bench.scaled(250) * 10)
    commands = [[*_REVIEW, workloads.checkout(bench.folder / str(size), size), "--base", "main"] for size in sizes]
    yield _compare(bench, f"Ten times the diff ({sizes[-1]:,} files)", commands)


def measure_routes(bench: Bench) -> Iterator[Row]:
    sizes = (1, bench.scaled(200), bench.scaled(200) * 10)
    for framework in workloads.ROUTERS:
        folders = [workloads.one_router(bench.folder / f"{framework}-{size}", framework, size) for size in sizes]
        commands = [[*_REVIEW, folder, "--base", "main"] for folder in folders]
        yield _compare(bench, f"Ten times the routes in one {framework} file ({sizes[-1]:,})", commands)


def measure_log(bench: Bench) -> Iterator[Row]:
    sizes = (1, bench.scaled(4_000), bench.scaled(4_000) * 10)
    for size in sizes:
        (bench.folder / f"{size}.jsonl").write_text(workloads.agent_log(size))
    commands = [[*_REVIEW, "--log", f"{size}.jsonl"] for size in sizes]
    yield _compare(bench, f"Ten times the log ({sizes[-1]:,} steps)", commands)


def _compare(bench: Bench, title: str, commands: list[list]) -> Row:
    """The first command has next to no input, and stands for start-up."""
    bench.cost(commands[1])  # fills the cache of rules
    least, small, large = bench.costs(*commands, rounds=_ROUNDS)
    time, memory = (large.cpu - least.cpu) / (small.cpu - least.cpu), large.megabytes / small.megabytes
    found = [len(json.loads(cost.output)["findings"]) for cost in (large, small)]
    basis = (
        f"{large.cpu:.1f} and {small.cpu:.2f} s of CPU, of which {least.cpu:.2f} s is start-up; "
        f"{large.megabytes:.0f} and {small.megabytes:.0f} MB; {found[0]:,} and {found[1]:,} findings"
    )
    result = f"{time:.1f}× the time, {memory:.1f}× the memory"
    return Row(title, f"at most {_MOST}×", result, time > 0 and max(time, memory) <= _MOST and all(found), basis)
