"""How long the pre-command hook takes on a harmless command, against `python -c pass`."""

import json
import os
import resource
import statistics
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROUNDS = 15
COMMANDS = (
    "ls -la",
    "git status && git diff",
    "python -m pytest -q tests/",
    "npm test",
    "grep -rn token src/",
    "git commit -m fix",
)


def cpu_seconds(command: list[str], stdin: str = "") -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, input=stdin, capture_output=True, text=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    program = str(Path(sys.executable).with_name("loose-ends"))
    with TemporaryDirectory() as scratch:
        os.environ.update(HOME=scratch, XDG_CACHE_HOME=scratch)
        subprocess.run(["git", "init", "--quiet", scratch], check=True)
        subprocess.run([program, "hook", "install", "claude"], cwd=scratch, capture_output=True, check=True)
        for command in COMMANDS:
            event = {"hook_event_name": "PreToolUse", "cwd": scratch, "tool_name": "Bash"}
            stdin = json.dumps({**event, "tool_input": {"command": command}})
            ratios = [
                cpu_seconds([program, "hook", "claude"], stdin) / cpu_seconds([sys.executable, "-c", "pass"])
                for _ in range(ROUNDS)
            ]
            print(f"{statistics.median(ratios):4.1f}x  {command}")


if __name__ == "__main__":
    main()
