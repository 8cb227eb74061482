"""The agents' runs on this machine, each given to the merged change that it led to."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from loose_ends.audit.history import History, Merged
from loose_ends.core.agent_log import AgentLog
from loose_ends.core.coverage import Gap
from loose_ends.core.errors import InputError
from loose_ends.inputs.logs import read_log
from loose_ends.local.agent_folders import log_files
from loose_ends.local.checkout import Checkout
from loose_ends.local.find_runs import TRUNKS, short_name

_DAY = 24 * 3600
_LONGEST_WAIT = 14 * _DAY  # between the end of a run and the merge of its work
_COMMITS = re.compile(r"\bgit\b.*\bcommit\b|\bgh pr create\b")
_SHORTEST_TITLE = 12  # "Fix" and "WIP" are many changes' titles


def runs_by_change(checkout: Checkout, history: History) -> tuple[Mapping[str, list[AgentLog]], list[Gap]]:
    """By the change's commit. A run whose work was never merged is left out."""
    runs: dict[str, list[AgentLog]] = defaultdict(list)
    gaps = []
    for file in log_files(checkout.top, history.changes[0].at - _LONGEST_WAIT) if history.changes else ():
        try:
            log = replace(read_log(file), name=short_name(file, checkout), source="auto")
        except InputError as error:
            gaps.append(Gap("log-unreadable", str(error)))
            continue
        if (log.steps or log.skipped) and (merged := _led_to(log, file.stat().st_mtime, checkout, history.changes)):
            runs[merged.commit].append(log)
    return dict(runs), gaps


def _led_to(log: AgentLog, ended: float, checkout: Checkout, changes: Iterable[Merged]) -> Merged | None:
    """The first change that it committed or whose branch it was on. Else the next that holds a file which it edited."""
    near = [it for it in changes if abs(it.at - ended) <= _LONGEST_WAIT]
    branches = set(log.branches) - TRUNKS
    commits = "\n".join(f"{it.command}\n{it.output}" for it in log.steps if _COMMITS.search(it.command or ""))
    for merged in near:
        titled = len(merged.title) >= _SHORTEST_TITLE and merged.title in commits
        if titled or f" {merged.commit[:7]}" in commits or merged.branch in branches:
            return merged
    edited = {Path(step.cwd or checkout.top, edit.path) for step in log.steps for edit in step.edits}
    paths = {path.relative_to(checkout.top).as_posix() for path in edited if path.is_relative_to(checkout.top)}
    return next((it for it in near if it.at >= int(ended) and not paths.isdisjoint(it.paths)), None)
