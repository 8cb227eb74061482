"""Running the real `loose-ends` command."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass


@dataclass(frozen=True)
class Result:
    status: int
    stdout: str
    stderr: str

    @property
    def json(self):
        assert self.stdout, self.stderr
        return json.loads(self.stdout)


def loose_ends(*args, cwd=None, stdin=b"", env=None):
    """`env` adds to the environment. No run may end in a traceback."""
    done = subprocess.run(
        [sys.executable, "-P", "-m", "loose_ends", *map(str, args)],
        cwd=cwd,
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        env=os.environ | (env or {}),
        capture_output=True,
        timeout=120,
    )
    result = Result(done.returncode, done.stdout.decode(), done.stderr.decode())
    assert "Traceback (most recent call last)" not in result.stderr, result.stderr
    return result
