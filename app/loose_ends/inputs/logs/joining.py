"""Joins logs that overlap, so that no step counts twice."""

from collections.abc import Iterable
from dataclasses import replace

from loose_ends.core.agent_log import AgentLog


def join_logs(logs: Iterable[AgentLog]) -> tuple[AgentLog, ...]:
    """A run that was given twice, or again after it grew, becomes one log under the first name."""
    joined: dict[object, AgentLog] = {}
    for log in logs:
        key = log.run_id or (log.task, log.steps)
        earlier = joined.setdefault(key, log)
        if len(log.steps) > len(earlier.steps) and log.steps[: len(earlier.steps)] == earlier.steps:
            joined[key] = replace(log, name=earlier.name, source=earlier.source)
        elif log.steps != earlier.steps[: len(log.steps)]:
            joined[key, log.steps] = log
    return tuple(joined.values())
