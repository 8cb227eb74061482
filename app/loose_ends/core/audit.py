"""What an audit adds to a report: where each finding came in, and what was gone through."""

from datetime import UTC, datetime

from loose_ends.core.frozen import frozen


@frozen
class Opened:
    """The merged change that a finding came in with."""

    commit: str
    at: str  # when it was merged; ISO 8601, in UTC
    title: str
    author: str
    pull: int | None = None
    agent: str | None = None  # its name, where the change shows a sign of one

    @property
    def age_days(self) -> int:
        return max((datetime.now(UTC) - datetime.fromisoformat(self.at)).days, 0)


@frozen
class Audited:
    since: str  # a date or a revision
    changes: int = 0
    by_agents: int = 0
    with_logs: int = 0
    by_rules_alone: int = 0  # those with something to review that no model read
    fulfilled: int = 0  # findings that a change left open, and a later one fulfilled
    removed: int = 0  # those whose cause has gone since
