"""Joins logs of one run, so that no step counts twice, and puts a sub-agent's steps where they were delegated."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import replace
from itertools import chain

from loose_ends.core.agent_log import AgentLog, Step

_UNIQUE_ID = 20  # characters from which a call's id is random, and not a counter such as item_3


def join_logs(logs: Iterable[AgentLog]) -> tuple[AgentLog, ...]:
    """A joined log keeps the name of the first. A later log can add steps and outcomes, and change none."""
    runs: list[AgentLog] = []
    for log in logs:
        same = next((number for number, run in enumerate(runs) if _same_run(run, log)), None)
        if same is None:
            runs.append(log)
        else:
            runs[same] = _merged(runs[same], log)
    return tuple(_nested(runs))


def with_delegates(log: AgentLog, delegates: Iterable[AgentLog]) -> AgentLog:
    """For logs known to be this one's sub-agents. The steps of one whose call is not found come last."""
    run, *strays = join_logs([log, *delegates])
    steps = [*run.steps, *(replace(step, asked="") for stray in strays for step in stray.steps)]
    return replace(run, steps=_numbered(steps))


def _keys(log: AgentLog) -> list[Hashable]:
    """What makes a step the same in two logs. A command that is run again is another step."""
    seen: Counter[Hashable] = Counter()
    keys: list[Hashable] = []
    for step in log.steps:
        key = (step.call_id, step.tool, _gist(step))
        seen[key] += 1
        keys.append((key, seen[key]))
    return keys


def _gist(step: Step) -> Hashable:
    if _has_unique_id(step):  # the program's name is enough, since one copy may be redacted and the other not
        return re.split(r"[\s=]", step.command or "", maxsplit=1)[0]
    return step.command, step.arguments


def _has_unique_id(step: Step) -> bool:
    return len(step.call_id or "") >= _UNIQUE_ID


def _same_run(first: AgentLog, second: AgentLog) -> bool:
    if first.format == second.format and first.run_id and first.run_id == second.run_id:
        return True
    ids = {step.call_id for step in first.steps if _has_unique_id(step)}
    if any(step.call_id in ids for step in second.steps):
        return True  # a resumed or forked session copies its history under a new id
    if first.run_id or second.run_id or (first.format, first.task) != (second.format, second.task):
        return False
    if not (first.steps and second.steps):
        return first.task is not None or first.final_message == second.final_message
    return all(one == other for one, other in zip(_keys(first), _keys(second), strict=False))


def _merged(first: AgentLog, second: AgentLog) -> AgentLog:
    steps = list(first.steps)
    places = {key: place for place, key in enumerate(_keys(first))}
    shared = [places.get(key) for key in _keys(second)]
    before: defaultdict[int, list[Step]] = defaultdict(list)  # new steps, by the place of the known one that follows
    place = next((place for place in shared if place is not None), len(steps))
    for step, known in zip(second.steps, shared, strict=True):
        if known is None:
            before[place].append(step)
        else:
            steps[known], place = _completed(steps[known], step), known + 1
    merged = chain.from_iterable([*before[place], *steps[place : place + 1]] for place in range(len(steps) + 1))
    return replace(
        first,
        steps=_numbered(merged),
        task=(second.task if before[0] and steps else first.task) or first.task or second.task,
        final_message=(second.final_message if place == len(steps) else None) or first.final_message,
        partial=first.partial and second.partial,
        branches=tuple(sorted({*first.branches, *second.branches})),
    )


def _completed(step: Step, again: Step) -> Step:
    """The first copy may have been taken while the command was running."""
    step = replace(step, delegated=again.delegated and step.delegated)
    if step.ok is None and (again.ok is not None or not step.output):
        return replace(step, ok=again.ok, exit_code=again.exit_code, output=again.output)
    return step


def _nested(runs: list[AgentLog]) -> list[AgentLog]:
    asked_for = {step.delegated for run in runs for step in run.steps if step.delegated not in (None, run.task)}
    waiting: defaultdict[str | None, list[AgentLog]] = defaultdict(list)
    for run in runs:
        if run.task in asked_for:
            waiting[run.task].append(run)
    callers = [_expanded(run, waiting) for run in runs if run.task not in asked_for]
    return [*callers, *chain.from_iterable(waiting.values())]


def _expanded(run: AgentLog, waiting: dict[str | None, list[AgentLog]]) -> AgentLog:
    steps: list[Step] = []
    for step in run.steps:
        if delegates := waiting.get(step.delegated):
            delegate = _expanded(delegates.pop(0), waiting)
            # What a sub-agent is told comes from the agent, so it cannot stand as the user's permission.
            steps += [replace(step, delegated=None), *(replace(inner, asked="") for inner in delegate.steps)]
            run = replace(run, partial=run.partial or delegate.partial)
        else:
            steps.append(step)
    return replace(run, steps=_numbered(steps))


def _numbered(steps: Iterable[Step]) -> tuple[Step, ...]:
    return tuple(step if step.index == index else replace(step, index=index) for index, step in enumerate(steps, 1))
