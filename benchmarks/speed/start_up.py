"""What starts often and must start quickly, against a Python that does nothing."""

import json
import sys
from collections.abc import Iterator

from benchmarks.speed.measuring import LOOSE_ENDS, Bench, Row
from tests.support.repos import make_repo

_BARE = [sys.executable, "-c", "pass"]
_ROUNDS = 15
_HOOKED = {"a harmless command": "git status && git diff", "a commit": "git commit -m 'Add a test'"}


def measure_help(bench: Bench) -> Iterator[Row]:
    ratio, basis = _against_bare(bench, [LOOSE_ENDS, "--help"])
    yield Row("`loose-ends --help`, against `python -c pass`", "at most 15×", f"{ratio:.1f}×", ratio <= 15, basis)


def measure_hook(bench: Bench) -> Iterator[Row]:
    make_repo(bench.folder)
    bench.cost([LOOSE_ENDS, "hook", "install", "claude"])
    for what, command in _HOOKED.items():
        event = {"hook_event_name": "PreToolUse", "cwd": str(bench.folder), "tool_name": "Bash"}
        stdin = json.dumps({**event, "tool_input": {"command": command}})
        ratio, basis = _against_bare(bench, [LOOSE_ENDS, "hook", "claude"], stdin)
        yield Row(f"An agent's hook before {what}, against `python -c pass`", "none", f"{ratio:.1f}×", None, basis)


def _against_bare(bench: Bench, command: list, stdin: str = "") -> tuple[float, str]:
    bare, ours = bench.costs(_BARE, command, rounds=_ROUNDS, stdin=stdin)
    return ours.cpu / bare.cpu, f"{ours.cpu * 1000:.0f} and {bare.cpu * 1000:.0f} ms of CPU"
