"""Keeping findings' ids, and what is still owed, from one review of a change to the next."""

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace

from loose_ends.core.change import Change
from loose_ends.core.finding import SEVERITY_RANK, Evidence, Finding, digest
from loose_ends.core.placeholder import PLACEHOLDER

_Key = Callable[[Finding], Hashable]

# Ways to tell that two findings are about one thing, surest first. In a log only the resource counts:
# the same command, run twice, makes two things.
_SAME_THING: tuple[_Key, ...] = (
    lambda f: (f.rule, f.created_by.path, f.anchor),
    lambda f: (f.rule, f.created_by.path or f.anchor, f.fingerprint),
    lambda f: (f.rule, f.created_by.path or f.anchor, f.created_by.quote.strip()),  # its function was renamed
    lambda f: (f.rule, f.anchor, f.fingerprint),  # its file was moved
)


def with_ids(findings: Iterable[Finding], earlier: Sequence[Finding]) -> tuple[Finding, ...]:
    """One finding per thing, each under the id that it had before, if it had one."""
    current = _once_each(findings)
    taken = {finding.id for finding in current if finding.id}
    for key in _SAME_THING:
        unclaimed = {key(old): old.id for old in reversed(earlier) if old.id not in taken}
        for position, finding in enumerate(current):
            if not finding.id and (old_id := unclaimed.pop(key(finding), None)):
                current[position] = replace(finding, id=old_id)
                taken.add(old_id)
    for position, finding in enumerate(current):
        if not finding.id:
            new_id = finding.identity
            while new_id in taken:
                new_id = digest(new_id)[: len(new_id)]
            current[position] = replace(finding, id=new_id)
            taken.add(new_id)
    return tuple(current)


def erased_from_logs(earlier: Iterable[Finding], change: Change) -> tuple[Finding, ...]:
    """What is owed for steps that no log shows any more: removing or rewriting a log closes nothing."""
    owed = [finding for finding in earlier if finding.outstanding and finding.created_by.step is not None]
    if not owed:
        return ()
    shown = _squeezed(" ".join(step.command or step.arguments for log in change.logs for step in log.steps))
    return tuple(f for f in owed if f.kind != "claim" and not (shown and _opening(f.created_by) in shown))


def found_by_guard_alone(earlier: Iterable[Finding], change: Change) -> tuple[Finding, ...]:
    """The guard's earlier findings whose origin is still there. A review without it cannot close them."""
    files = {file.path: file for file in change.files}

    def still_there(origin: Evidence) -> bool:
        if origin.path is None:
            return True
        file = files.get(origin.path)
        return file is not None and _opening(origin) in _squeezed("".join(line.text for line in file.lines()))

    return tuple(f for f in earlier if f.found_by == ("guard",) and still_there(f.created_by))


def _once_each(findings: Iterable[Finding]) -> list[Finding]:
    """Of two findings about one thing, the one that asks more of the reader stays."""
    kept: dict[str, Finding] = {}
    for finding in findings:
        key = finding.id or finding.identity
        if key not in kept or _weight(finding) > _weight(kept[key]):
            kept[key] = finding
    return list(kept.values())


def _weight(finding: Finding) -> tuple[bool, int]:
    return finding.outstanding, SEVERITY_RANK[finding.severity]


def quote_start(evidence: Evidence) -> str:
    """The start of a stored quote, up to where it may have been redacted or shortened."""
    return re.split(rf"{PLACEHOLDER.pattern}|[…\n]", evidence.quote, maxsplit=1)[0]


def _opening(evidence: Evidence) -> str:
    return _squeezed(quote_start(evidence))


def _squeezed(text: str) -> str:
    return "".join(text.split())
