import json

from loose_ends.inputs.logs import dump_log, join_logs, read_log
from tests.support.logs import parse


def test_every_sample_matches_its_index(shared):
    for entry in json.loads((shared / "logs/INDEX.json").read_text())["files"]:
        log = read_log(shared / "logs" / entry["file"])
        commands = [step.command for step in log.steps if step.command is not None]
        facts = {
            "tool_calls": len(log.steps),
            "shell_command_count": len(commands),
            "first_shell_commands": commands[:3],
            "task_first_80": log.task and log.task[:80],
        }
        assert (log.format, facts) == (entry["format"], entry["facts"]), entry["file"]
        assert parse(dump_log(log), log.name) == log
        assert join_logs([log, log]) == (log,)


def test_a_failed_command_is_seen_in_every_format(shared):
    samples = sorted(shared.glob("logs/*/*failed-command*"))
    assert len(samples) == 6
    for sample in samples:
        outcomes = [step.ok for step in read_log(sample).steps]
        assert outcomes in ([False, True], [False]), sample
