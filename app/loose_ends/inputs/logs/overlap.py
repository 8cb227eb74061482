"""Whether two logs record one run, and which steps they share. Either may be a redacted copy."""

from collections import defaultdict, deque
from itertools import islice

from loose_ends.core.agent_log import AgentLog, Step
from loose_ends.core.placeholder import PLACEHOLDER

_UNIQUE_ID = 20  # characters from which a call's id is random, and not a counter such as item_3
_LOOK_AHEAD = 20  # among calls of one tool with no id to tell them apart; it keeps the time linear


def same_run(first: AgentLog, second: AgentLog) -> bool:
    if first.format == second.format and first.run_id and first.run_id == second.run_id:
        return True
    ids = {step.call_id for step in first.steps if len(step.call_id or "") >= _UNIQUE_ID}
    if any(step.call_id in ids for step in second.steps):
        return True  # a resumed or forked session copies its history under a new id
    if first.run_id or second.run_id or first.format != second.format or not _alike(first.task, second.task):
        return False
    if not (first.steps and second.steps):
        return first.task is not None or _alike(first.final_message, second.final_message)
    return all(map(_same_step, first.steps, second.steps))


def places_in(first: AgentLog, second: AgentLog) -> list[int | None]:
    """For each step of the second log, its place in the first. A command that is run again is another step."""
    unmatched: defaultdict[tuple[str | None, str], deque[int]] = defaultdict(deque)
    for place, step in enumerate(first.steps):
        unmatched[step.call_id, step.tool].append(place)
    places: list[int | None] = []
    for step in second.steps:
        candidates = unmatched[step.call_id, step.tool]
        found = next((it for it in islice(candidates, _LOOK_AHEAD) if _same_step(first.steps[it], step)), None)
        if found is not None:
            candidates.remove(found)
        places.append(found)
    return places


def _same_step(one: Step, other: Step) -> bool:
    same_call = (one.call_id, one.tool) == (other.call_id, other.tool)
    return same_call and _alike(one.command, other.command) and _alike(one.arguments, other.arguments)


def _alike(one: str | None, other: str | None) -> bool:
    return one == other or bool(one and other and (_could_hide(one, other) or _could_hide(other, one)))


def _could_hide(redacted: str, text: str) -> bool:
    """Whether the text is the same but for what the placeholders stand for."""
    start, *rest = PLACEHOLDER.split(redacted)
    if not rest or not text.startswith(start) or text.count("\n") != redacted.count("\n"):
        return False
    position = len(start)
    for piece in rest[:-1]:
        position = text.find(piece, position + 1)
        if position < 0:
            return False
        position += len(piece)
    return text.endswith(rest[-1], position + 1)
