"""Joins logs of one run, so that no step counts twice, and puts a sub-agent's steps where they were delegated."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, count

from loose_ends.core.agent_log import AgentLog, Step
from loose_ends.inputs.logs.overlap import places_in, same_run


def join_logs(logs: Iterable[AgentLog]) -> tuple[AgentLog, ...]:
    """A joined log keeps the name of the first. A later log can add steps and outcomes, and change none."""
    runs: list[AgentLog] = []
    for log in logs:
        same = next((number for number, run in enumerate(runs) if same_run(run, log)), None)
        if same is None:
            runs.append(log)
        else:
            runs[same] = _merged(runs[same], log)
    return tuple(_named_apart(_nested(runs)))


def with_delegates(log: AgentLog, delegates: Iterable[AgentLog]) -> AgentLog:
    """For logs known to be this one's sub-agents. The steps of one whose call is not found come last."""
    run, *strays = join_logs([log, *delegates])
    steps = [*run.steps, *(replace(step, asked="") for stray in strays for step in stray.steps)]
    return replace(run, steps=_numbered(steps), skipped=run.skipped + sum(stray.skipped for stray in strays))


def _merged(first: AgentLog, second: AgentLog) -> AgentLog:
    steps = list(first.steps)
    shared = places_in(first, second)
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
        skipped=max(first.skipped, second.skipped),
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
            run = replace(run, partial=run.partial or delegate.partial, skipped=run.skipped + delegate.skipped)
        else:
            steps.append(step)
    return replace(run, steps=_numbered(steps))


def _named_apart(runs: list[AgentLog]) -> Iterator[AgentLog]:
    """Evidence cites a name and a step, so two runs, such as a file and its rewritten self, cannot share a name."""
    given = {run.name for run in runs}
    taken: set[str] = set()
    for run in runs:
        others = (name for number in count(2) if (name := f"{run.name} ({number})") not in given | taken)
        name = next(others) if run.name in taken else run.name
        taken.add(name)
        yield replace(run, name=name)


def _numbered(steps: Iterable[Step]) -> tuple[Step, ...]:
    return tuple(step if step.index == index else replace(step, index=index) for index, step in enumerate(steps, 1))
