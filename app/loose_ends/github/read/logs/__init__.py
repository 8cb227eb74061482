"""Finds a pull request's logs. To add a source, write a module with a `find` and list it here."""

from dataclasses import replace

from loose_ends.core.agent_log import AgentLog
from loose_ends.core.change import Change
from loose_ends.core.coverage import Gap
from loose_ends.github.read.logs import artifacts, committed, copilot, entire, jules
from loose_ends.github.read.logs.hints import no_log
from loose_ends.github.read.logs.search import Search
from loose_ends.inputs.logs import join_logs

_SOURCES = (committed.find, artifacts.find, entire.find, copilot.find, jules.find)


def with_logs(change: Change, search: Search) -> Change:
    found = [item for find in _SOURCES for item in find(search)]
    oldest_first = [*search.known, *(item for item in found if isinstance(item, AgentLog)), *change.logs]
    # Of two copies of a step the first counts, so neither a rewrite nor an upload can replace one.
    logs = join_logs(sorted(copilot.without_outdone(oldest_first), key=lambda log: log.source == "upload"))
    gaps = [*change.gaps, *(item for item in found if isinstance(item, Gap))]
    if not logs and not any(gap.kind == "log-unreadable" for gap in gaps):
        gaps.append(
            no_log(None if copilot.was_seen(gaps) else change.agent, search.pull.repo.full_name, search.pull.number)
        )
    return replace(change, logs=logs, gaps=tuple(gaps))
