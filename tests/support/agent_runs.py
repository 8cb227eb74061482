"""Short ways to write an agent's run, and to review it with the log rules."""

from functools import cache

from loose_ends.config import default_config
from loose_ends.core.agent_log import AgentLog, Step
from loose_ends.core.change import Change
from loose_ends.rules import log

built_in = cache(default_config)


def run_of(*steps, task="Do the job.", final=None, name="run.jsonl", partial=False):
    """A step is a command, `(command, output)`, `(command, output, exit code)` or the fields of a `Step`."""
    numbered = tuple(_step(index, step) for index, step in enumerate(steps, start=1))
    return AgentLog(name, "test", numbered, task, final, partial=partial)


def findings_of(*logs, config=None):
    config = config or built_in()
    return log.find(Change(logs=logs), config.rules, config.vocabulary).findings


def left_open(*steps, task="Do the job.", config=None):
    """The subjects of what a run still owes, leads aside."""
    found = findings_of(run_of(*steps, task=task), config=config)
    return [finding.subject for finding in found if finding.outstanding and finding.severity != "low"]


def _step(index, step):
    if isinstance(step, dict):
        return Step(index, **{"tool": "bash", **step})
    command, output, code = (*step, None)[:3] if isinstance(step, tuple | list) else (step, "", None)
    return Step(index, "bash", command, None if code is None else code == 0, code, output)
