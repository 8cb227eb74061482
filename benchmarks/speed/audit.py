"""What an audit of ten times the commits costs."""

import json
import subprocess
from collections.abc import Iterator
from pathlib import Path

from benchmarks.speed.measuring import LOOSE_ENDS, Bench, Row

_MOST = 12
_MODULES = 20
_TOP = "import subprocess\n\nfrom flask import Flask, request\n\napp = Flask(__name__)\n"
_OPEN = 'subprocess.check_output("ping -c1 " + request.args["host"], shell=True)'
_SAFE = 'subprocess.check_output(["ping", "-c1", "--", request.args["host"]])'


def measure(bench: Bench) -> Iterator[Row]:
    sizes = [20 * bench.scaled(5) * times for times in (1, 10)]
    command = [LOOSE_ENDS, "audit", "--since", "start", "--no-guard", "--format", "json", "--jobs", "1"]
    bench.cost([*command, _history(bench.folder / "warm", 3)])  # fills the cache of rules
    small, large = (bench.cost([*command, _history(bench.folder / str(size), size)]) for size in sizes)
    again = bench.cost([*command, bench.folder / str(sizes[1])])
    found = [len(json.loads(cost.output)["findings"]) for cost in (small, large)]
    basis = (
        f"{large.cpu:.1f} and {small.cpu:.1f} s of CPU; {large.megabytes:.0f} and {small.megabytes:.0f} MB; "
        f"{found[1]} and {found[0]} still owed; {again.cpu:.1f} s to run the larger again"
    )
    time = large.cpu / small.cpu
    holds = time <= _MOST and found == [size // 20 for size in sizes]
    yield Row(f"An audit of ten times the commits ({sizes[1]:,})", f"at most {_MOST}×", f"{time:.1f}×", holds, basis)


def _history(folder: Path, commits: int) -> Path:
    """Of every twenty commits, two add an open route, one mends a route, one moves the other, and six edit code."""
    stream = [_commit(commits, {"README.md": "A shop\n"}), "reset refs/tags/start\nfrom refs/heads/main\n\n"]
    for number in range(commits):
        turn, step = divmod(number, 20)
        files: dict[str, str | None] = {"README.md": f"A shop, edition {number} of {commits}\n"}
        if step in (0, 1):
            files = {f"routes/r{turn}_{step}.py": _route(f"ping_{turn}_{step}", _OPEN)}
        elif step == 10:
            files = {f"routes/r{turn}_0.py": _route(f"ping_{turn}_0", _SAFE)}
        elif step == 11:
            files = {f"routes/r{turn}_1.py": None, f"web/r{turn}.py": _route(f"ping_{turn}_1", _OPEN)}
        elif step >= 14:
            files = {f"shop/m{number % _MODULES}.py": f"def price(amount):\n    return amount * {number}\n"}
        stream.append(_commit(commits, files))
    subprocess.run(["git", "init", "--quiet", "--initial-branch", "main", folder], check=True)
    subprocess.run(["git", "-C", folder, "fast-import", "--quiet"], input="".join(stream).encode(), check=True)
    return folder


def _route(name: str, call: str) -> str:
    return f'{_TOP}\n\n@app.route("/{name}")\ndef {name}():\n    return {call}\n'


def _commit(size: int, files: dict[str, str | None]) -> str:
    """The size makes the ids differ from another history's, whose reviews would be reused."""
    edits = (f"M 644 inline {p}\ndata {len(text)}\n{text}\n" if text else f"D {p}\n" for p, text in files.items())
    return f"commit refs/heads/main\ncommitter A <a@example.com> {1_700_000_000 + size} +0000\ndata 0\n{''.join(edits)}"
