"""Measures the speed targets and prints them as a table. It exits with 1 unless each was measured and holds."""

import argparse
import os
import platform
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.speed import (
    acknowledgements,
    against_semgrep,
    audit,
    dashboard,
    fault_run,
    growth,
    second_push,
    start_up,
    tuning,
)
from benchmarks.speed.measuring import Bench

MEASURES = {
    "semgrep": against_semgrep.measure,
    "help": start_up.measure_help,
    "hook": start_up.measure_hook,
    "diff": growth.measure_diff,
    "routes": growth.measure_routes,
    "log": growth.measure_log,
    "audit": audit.measure,
    "tuning": tuning.measure,
    "acknowledgements": acknowledgements.measure,
    "second-push": second_push.measure,
    "dashboard": dashboard.measure,
    "faults": fault_run.measure,
}
_HOLDS = {True: "yes", False: "**no**", None: ""}


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.speed", description=__doc__)
    parser.add_argument("measures", nargs="*", metavar="MEASURE", help=f"{', '.join(MEASURES)}; by default all")
    parser.add_argument("--scale", type=float, default=1, help="of the sizes, such as 0.1 for a quick look")
    parser.add_argument("--semgrep", default=shutil.which("semgrep"), help="its program, if that is not on the PATH")
    options = parser.parse_args()
    if unknown := set(options.measures) - set(MEASURES):
        parser.error(f"no such measure: {', '.join(unknown)}")

    print(f"Python {platform.python_version()}, {os.cpu_count()} cores\n")
    print("| Measure | Target | Result | Holds | From | Load before |\n|---|---|---|---|---|---|", flush=True)
    all_hold = True
    for name in options.measures or MEASURES:
        with TemporaryDirectory() as folder:
            load = os.getloadavg()[0]
            for row in MEASURES[name](Bench(Path(folder), options.scale, options.semgrep)):
                cells = (row.measure, row.target, row.result, _HOLDS[row.holds], row.basis, f"{load:.1f}")
                print(f"| {' | '.join(cells)} |", flush=True)
                all_hold &= row.holds is not False
    sys.exit(not all_hold)


if __name__ == "__main__":
    main()
