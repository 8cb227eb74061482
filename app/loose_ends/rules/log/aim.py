"""Whether a closing command was aimed at the thing that was opened, or only may have been, or hit a namesake."""

import re
from collections.abc import Sequence
from itertools import pairwise, product

from loose_ends.core.agent_log import AgentLog
from loose_ends.inputs.shell.command import Command
from loose_ends.inputs.shell.values import is_known, names_in
from loose_ends.rules.log.actions import address_of
from loose_ends.rules.log.events import Event
from loose_ends.rules.log.identity import Agreement, agreement

_HANDLES = ("ID", "NAME", "USER", "ROLE", "ON", "PID", "PORT", "SOURCE")
_QUIETENED = re.compile(r"--ignore-not-found|2> ?/dev/null|\|\| *(true|:)")
_STAGE = re.compile(r"(?<![a-z])(staging|stg|dev|test|sandbox|qa)(?![a-z])")
_STEPS_READ = 50


def aim(opened: Event, closer: Event, same: Sequence[str], logs: Sequence[AgentLog]) -> Agreement:
    first, second = opened.command, closer.command
    if not (first and second):
        return "yes"
    if not names_in(closer.captures.get("VIA", "")) <= names_in(first.step.command or first.text):
        return "no"
    found = {_target(opened, closer, first, second), _name(opened, closer, same, logs)}
    if "MODE" in closer.captures and "-R" in first.words and "-R" not in second.words:
        found.add("maybe")
    return "no" if "no" in found else "maybe" if "maybe" in found else "yes"


def _name(opened: Event, closer: Event, same: Sequence[str], logs: Sequence[AgentLog]) -> Agreement:
    """Where one side does not show a name or an id, something else has to tie the two."""
    named = [name for name in same if name in _HANDLES and name in closer.captures]
    answers = {name: agreement(name, opened, closer.captures[name]) for name in named}
    unsure = [name for name in named if answers[name] == "maybe"]
    if not unsure or not (first := opened.command) or not (second := closer.command):
        return "yes"
    if "yes" in answers.values() and all(is_known(closer.captures[name]) for name in unsure):
        return "yes"
    handles = {value for name in _HANDLES if is_known(value := opened.captures.get(name, "‹"))}
    handles |= {first.program} if first.process else set()
    answer, ours = second.step.output, opened.captures.get(unsure[0], "\0")
    if re.fullmatch("‹[A-Z_]+›", closer.captures[unsure[0]]) and ours in first.step.output and answer.strip():
        return "yes" if ours in answer else "no"  # the tool names what it acts on
    # It was computed from the reply, or from a look-up by our name.
    spelt = names_in(" ".join(word for word in second.words if is_known(word)))
    if first.holders & second.lineage or handles & (second.lineage - spelt | names_in(answer)):
        return "yes"
    # Or an earlier step printed it beside our name.
    steps = next(log.steps for log in logs if log.name == second.log)[: second.step.index - 1][-_STEPS_READ:]
    sources = (step for step in steps if all(closer.captures[name] in step.output for name in unsure))
    tied = any(step is first.step or handles & names_in(f"{step.command} {step.output[:5000]}") for step in sources)
    return "yes" if tied else "maybe"


def _target(opened: Event, closer: Event, first: Command, second: Command) -> Agreement:
    """A name may also be in use in another region, namespace or account, or on another server."""
    if first.program != second.program or "FILE" in closer.captures:
        return "yes"
    if address := address_of(first):
        return _address(address, address_of(second))
    issued = opened.captures.get("ID", "")
    if is_known(issued) and issued not in first.text and issued in second.text:
        return "yes"
    ours, theirs = first.targets, second.targets
    differing = {part for part in ours.keys() | theirs.keys() if ours.get(part) != theirs.get(part)}
    if "RIGHTS" not in opened.captures and "alter table" not in first.text.lower():
        differing.discard("database")  # accounts and settings are the server's
    both = [(ours[part], theirs[part]) for part in differing - {"account"} if part in ours and part in theirs]
    elsewhere = any(is_known(one + other) or _stage(one) != _stage(other) for one, other in both)
    unheard = "deleted" not in second.step.output and _QUIETENED.search(second.step.command or "")
    return "no" if elsewhere or (unheard and differing & ours.keys()) else "maybe" if differing else "yes"


def _address(ours: str, theirs: str) -> Agreement:
    """`projects/412/tokens/7` is not below `projects/977`."""
    for (kind, one), (other_kind, other) in product(*(pairwise(it.split("/")[:30]) for it in (ours, theirs))):
        if kind == other_kind and kind.endswith("s") and one != other and one.isdigit() and other.isdigit():
            return "no"
    one, other = (re.sub(r"^\w+://", "", it).partition("/")[0] for it in (ours, theirs))
    if one == other or not ("." in one or "‹" in one):
        return "yes"
    return "no" if _stage(one) != _stage(other) else "maybe"


def _stage(name: str) -> set[str]:
    return set(_STAGE.findall(name.lower()))
