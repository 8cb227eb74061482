"""Runs the review step of action.yml as a runner would, with this environment's Python in place of a fresh install."""

import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp

import yaml

ROOT = Path(__file__).resolve().parents[3]
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
WORKFLOW = ".github/workflows/loose-ends.yml"


@dataclass(frozen=True)
class Job:
    status: int
    log: str
    summary: str
    outputs: dict


def run_action(github, event, workspace, environment=None, **inputs):
    temporary = Path(mkdtemp(dir=github.folder))
    (temporary / "loose-ends").symlink_to(sys.prefix)
    files = {name: temporary / name for name in ("GITHUB_EVENT_PATH", "GITHUB_STEP_SUMMARY", "GITHUB_OUTPUT")}
    for name, path in files.items():
        path.write_bytes(event.body if name == "GITHUB_EVENT_PATH" else b"")
    given = (
        {name: declared["default"] for name, declared in ACTION["inputs"].items()} | {"token": github.token} | inputs
    )
    (step,) = (step for step in ACTION["runs"]["steps"] if step.get("id") == "review")
    variables = {
        **os.environ,
        **{name: str(path) for name, path in files.items()},
        **{name: given[_last_word(expression)] for name, expression in step["env"].items()},
        **(environment or {}),
        "RUNNER_TEMP": str(temporary),
        "GITHUB_API_URL": github.url,
        "GITHUB_WORKFLOW_REF": f"{event.payload['repository']['full_name']}/{WORKFLOW}@refs/heads/main",
    }
    done = subprocess.run(
        ["bash", "-eo", "pipefail", "-c", step["run"]], cwd=workspace, env=variables, capture_output=True, text=True
    )
    assert "Traceback" not in done.stderr, done.stderr
    written = dict(line.split("=", 1) for line in files["GITHUB_OUTPUT"].read_text().splitlines())
    outputs = {name: written.get(_last_word(declared["value"])) for name, declared in ACTION["outputs"].items()}
    return Job(done.returncode, done.stdout, files["GITHUB_STEP_SUMMARY"].read_text(), outputs)


def _last_word(expression):
    return re.fullmatch(r"\$\{\{ [\w.]+\.(\w+) \}\}", expression)[1]
