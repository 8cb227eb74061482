"""What every measure is given and gives back, and the cost of a command."""

import json
import os
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

LOOSE_ENDS = str(Path(sys.executable).with_name("loose-ends"))

# A process inherits its parent's peak memory, so the parent must be small.
_LAUNCHER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
cpu, wall = usage.ru_utime + usage.ru_stime, time.perf_counter() - start
print("\\n", [os.waitstatus_to_exitcode(status), cpu, wall, usage.ru_maxrss], file=sys.stderr)
"""


@dataclass(frozen=True)
class Row:
    measure: str
    target: str
    result: str
    holds: bool | None  # None where there is no target
    basis: str = ""


@dataclass(frozen=True)
class Cost:
    cpu: float  # seconds, its children's included
    wall: float
    megabytes: float  # the peak of its largest process
    output: str


@dataclass(frozen=True)
class Bench:
    folder: Path
    scale: float
    semgrep: str | None

    def scaled(self, size: int) -> int:
        return max(1, round(size * self.scale))

    def costs(self, *commands: list, rounds: int, stdin: str = "") -> list[Cost]:
        """Each command's median. They take turns, so that other load on the machine falls on all alike."""
        runs = [[self.cost(command, stdin) for command in commands] for _ in range(rounds)]
        return [_median(costs) for costs in zip(*runs, strict=True)]

    def cost(self, command: list, stdin: str = "") -> Cost:
        """With none of the developer's settings or caches, and with bytecode, as an installed program has."""
        dropped = ("LOOSE_ENDS_", "XDG_", "PYTHONDONTWRITEBYTECODE")
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(dropped)}
        done = subprocess.run(
            [sys.executable, "-S", "-c", _LAUNCHER, *map(str, command)],
            env={**inherited, "HOME": str(self.folder), "PYTHONPYCACHEPREFIX": str(self.folder / "bytecode")},
            input=stdin,
            cwd=self.folder,
            capture_output=True,
            text=True,
            check=True,
        )
        status, cpu, wall, kilobytes = json.loads(done.stderr.splitlines()[-1])
        if status not in (0, 1) or "Traceback" in done.stderr:  # 1 is a review that fails, 3 one that skipped work
            raise RuntimeError(f"{command} ended with {status}:\n{done.stderr}\n{done.stdout[-2000:]}")
        return Cost(cpu, wall, kilobytes / 1024, done.stdout)


def _median(costs: tuple[Cost, ...]) -> Cost:
    figures = (statistics.median(getattr(cost, name) for cost in costs) for name in ("cpu", "wall", "megabytes"))
    return Cost(*figures, costs[-1].output)
