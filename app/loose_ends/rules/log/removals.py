"""Removals that may have taken a resource with them, although no pattern ties the two."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from loose_ends.core.agent_log import AgentLog
from loose_ends.inputs.shell.command import Command
from loose_ends.inputs.shell.paths import without_host
from loose_ends.inputs.shell.values import is_known, names_in
from loose_ends.rules.log.actions import address_of
from loose_ends.rules.log.aim import aim
from loose_ends.rules.log.events import Event
from loose_ends.rules.log.proof import did_nothing

REMOVED = "something.removed"
_PARENT = re.compile(
    r"\w*(account|user|principal|client|app|application|project|workspace|namespace|tenant|org|organi[sz]ation"
    r"|instance|cluster|server|database|stack|environment)"
)
_COMPUTED = re.compile(r"‹[^›]*·\d+›")
_REMOVALS_READ = 50  # after each opening, so that the time stays linear


def perhaps_removed(
    owed: Sequence[Event], removals: Sequence[Event], logs: Sequence[AgentLog]
) -> Iterator[tuple[Event, Event]]:
    """Each resource with the first later removal that may have ended it. `removals` are in order."""
    for opened in owed:
        start = bisect_right(removals, opened.order, key=lambda it: it.order)
        for removal in removals[start : start + _REMOVALS_READ]:
            first, second = opened.command, removal.command
            if not (first and second and _may_reach(opened, removal, first, second)):
                continue
            if not did_nothing(second) and aim(opened, removal, (), logs) != "no":
                yield opened, removal
                break


def _may_reach(opened: Event, removal: Event, first: Command, second: Command) -> bool:
    target, noun = removal.captures.get("TARGET", ""), removal.captures.get("NOUN", "")
    if "FILE" in removal.captures:
        here = "FILE" in opened.captures and first.place.host == second.place.host
        return here and bool(_COMPUTED.fullmatch(without_host(removal.captures["FILE"])))
    # Tools build the names of their records from the ids that they issue.
    issued = opened.captures.get("ID", "")
    if len(issued) >= 6 and issued not in first.text and issued in re.split(r"[\s/:._-]", target):
        return True
    ours, theirs = (re.sub(r"^\w+://", "", address_of(it)).rstrip("/") for it in (first, second))
    if ours and theirs:
        if ours.startswith(f"{theirs}/") or _COMPUTED.fullmatch(theirs):
            return True
        if ours.partition("/")[0] != theirs.partition("/")[0]:
            return False
    elif first.program != second.program:
        return False
    is_parent = bool(_PARENT.fullmatch(noun))
    if not is_known(target):
        return "‹" in target and (is_parent or noun in first.text.lower())
    # A flag or a field of the opening says what it was made under: `--service-account ci`.
    under = re.findall(rf"(?i){re.escape(noun[-7:])}s?[_-]?(?:id|name)?\W{{1,4}}([\w.@-]+)", first.text[:5000])
    return is_parent and not names_in(target).isdisjoint(under)
