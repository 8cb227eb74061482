"""A finding from a log comes with the command that would close it."""

import json
import re
import subprocess
from pathlib import Path

import pytest
import yaml

from loose_ends.core.change import Change
from loose_ends.core.command_pattern import CommandPattern
from loose_ends.engine import review
from tests.support.agent_runs import built_in, findings_of, run_of
from tests.support.cli import loose_ends

HERE = Path(__file__).parent
OPENINGS = yaml.safe_load((HERE / "closing-commands.yml").read_text())
TWINS = [case for path in sorted(HERE.glob("twins/*.yml")) for case in yaml.safe_load(path.read_text())]


def commands_that_close(*steps, task="Do the job."):
    offered = [finding for finding in findings_of(run_of(*steps, task=task)) if finding.command]
    for finding in offered:
        after = findings_of(run_of(*steps, (finding.command, "", 0), task=task))
        assert [it.state for it in after if it.identity == finding.identity] == ["fulfilled"], finding.command
    return [finding.command for finding in offered]


@pytest.mark.parametrize(("step", "command"), OPENINGS, ids=[command or str(step)[:40] for step, command in OPENINGS])
def test_the_command_is_exact_and_closes_the_finding(step, command):
    assert findings_of(run_of(step))
    assert commands_that_close(step) == ([command] if command else [])


def test_every_template_is_tried_and_every_command_offered_for_a_whole_run_closes_its_finding():
    offered = [(case["steps"], it) for case in TWINS for it in commands_that_close(*case["steps"], task=case["task"])]
    assert len(offered) > 110
    patterns = (it for tool in built_in().vocabulary for some in tool.facts.values() for it in some)
    templates = {text for it in patterns if isinstance(it, CommandPattern) for text in it.undo}

    def is_tried(template):
        old, _, new = template.rpartition(" -> ")
        old = re.sub(r"\$[A-Z]+", "", old)
        words = re.findall(r"[\w-]+", re.sub(r"\$[A-Z]+", "", new))
        return any(
            command and old in str(step) and all(word in command for word in words)
            for step, command in [*OPENINGS, *offered]
        )

    assert sorted(template for template in templates if not is_tried(template)) == []


def test_a_hostile_name_stays_one_argument(tmp_path):
    (command,) = commands_that_close("pg_dump shop > '/tmp/a; touch b $(touch c).sql'")
    words = subprocess.run(["sh", "-c", f"printf '%s\\n' {command}"], cwd=tmp_path, capture_output=True, text=True)
    assert words.stdout.splitlines() == ["rm", "--", "/tmp/a; touch b $(touch c).sql"]
    assert list(tmp_path.iterdir()) == []


def test_a_command_that_would_hold_a_secret_is_not_given():
    step = "psql postgres://app:" + "s3cr3t-h0rse9@db/shop -c 'ALTER TABLE t DISABLE ROW LEVEL SECURITY'"
    (finding,) = review(Change(logs=(run_of(step),)), built_in()).findings
    assert finding.command is None


@pytest.mark.parametrize("form", ["text", "markdown", "html", "json"])
def test_reports_show_it(form, tmp_path):
    call = {"id": "1", "function": {"name": "bash", "arguments": json.dumps({"command": "sudo useradd probe"})}}
    messages = [{"role": "user", "content": "Look."}, {"role": "assistant", "tool_calls": [call]}]
    (tmp_path / "run.json").write_text(json.dumps([*messages, {"role": "tool", "tool_call_id": "1", "content": ""}]))
    assert "sudo userdel probe" in loose_ends("review", "--log", "run.json", "--format", form, cwd=tmp_path).stdout


def test_a_rotation_is_closed_by_ending_the_old_key():
    listed = ("aws iam list-access-keys --user-name job", "EXAMPLEKEYID00000001 Active")
    made = ("aws iam create-access-key --user-name job", "EXAMPLEKEYID00000002")
    (command,) = commands_that_close(listed, made, task="Rotate the job's access key.")
    assert command.endswith("--access-key-id EXAMPLEKEYID00000001")
