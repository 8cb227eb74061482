"""From a pull request to what the engine reviews."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from loose_ends import engine
from loose_ends.core.agent_log import AgentLog
from loose_ends.core.change import Change
from loose_ends.core.coverage import Coverage, Gap, GapKind
from loose_ends.core.finding import Finding
from loose_ends.core.fix import Fixes
from loose_ends.core.ledger import Ledger
from loose_ends.core.settings import Config
from loose_ends.github.api.client import Client
from loose_ends.github.api.replies import Pull
from loose_ends.github.read.clones import Clones
from loose_ends.github.read.history import History, read_history
from loose_ends.github.read.logs import with_logs
from loose_ends.github.read.logs.search import Search
from loose_ends.github.read.settings import read_config
from loose_ends.guard import Guard
from loose_ends.inputs.agents import agent_sign
from loose_ends.inputs.git.change import commit_change
from loose_ends.inputs.redaction import Redactor

_GUARD_OFF = Gap("no-guard", "The settings switch the guard model off: the rules alone ran.")
_NO_AGENT = Gap("no-guard", "The guard model was skipped because nothing points to an agent: the rules alone ran.")


@dataclass(frozen=True, slots=True)
class Reading:
    change: Change
    config: Config
    tag_key: bytes | None = None  # under which the service has tagged the secrets of its stored logs

    @property
    def wants_guard(self) -> bool:
        settings = self.config.settings
        if settings.guard == "off":
            return False
        needed = any(rule.needs_guard and rule.id in self.config.required for rule in self.config.rules)
        return needed or self._by_agent or (settings.guard == "all" and settings.review == "all")

    def review(self, *, guard: Guard | None = None, previous: Ledger | None = None) -> Ledger:
        """As much of a review as the `review` and `guard` settings ask for, redacted for posting."""
        change, config = self.change, self.config
        exempt = config.settings.review == "agents" and not self._by_agent
        if exempt:
            if not config.required:
                return Ledger(coverage=Coverage(settings=config.sources), base=change.base, head=change.head)
            config = _required_only(config)
        if guard and not self.wants_guard:
            why = _GUARD_OFF if config.settings.guard == "off" else _NO_AGENT
            guard, change = None, replace(change, gaps=(*change.gaps, why))
        redactor = Redactor(thorough=True, key=self.tag_key)
        ledger = engine.review(change, config, guard=guard, previous=previous, redactor=redactor)
        marked = (replace(it, private=it.private or it.rule in config.private_rules) for it in ledger.findings)
        ledger = replace(ledger, findings=tuple(marked))
        return _without(ledger, "unread") if exempt else ledger

    def fix(self, ledger: Ledger, finding: Finding, guard: Guard) -> Fixes:
        redactor = Redactor(thorough=True, key=self.tag_key)
        return engine.fix(self.change, self.config, ledger, [finding], guard=guard, redactor=redactor)

    def review_ahead_of_guard(self, previous: Ledger | None) -> Ledger:
        """What the rules find, to be shown while the guard is at work."""
        return _without(self.review(previous=previous), "unread", "no-guard", "prose-rule")

    def review_lacking_guard(self, why: Gap, previous: Ledger | None) -> Ledger:
        """A guard is set but cannot be used. That leaves the review incomplete, if it had anything to read."""
        ledger = self.review(previous=previous)
        if not self.wants_guard or (ledger.read_by is None and not ledger.coverage.has("prose-rule")):
            return ledger
        coverage = _without(ledger, "unread", "no-guard").coverage
        return replace(ledger, coverage=replace(coverage, gaps=(why, *coverage.gaps)))

    @property
    def _by_agent(self) -> bool:
        # A log that cannot be read is a sign too: damaging it must not switch the review off.
        damaged = any(gap.kind == "log-unreadable" for gap in self.change.gaps)
        return bool(self.change.agent or self.change.logs or damaged)


@contextmanager
def read_pull(
    client: Client,
    clones: Clones,
    pull: Pull,
    *,
    config: Config | None = None,
    logs: Sequence[AgentLog] = (),
    agent: str | None = None,
) -> Iterator[Reading]:
    """The change reads its files from the cache, so review it before leaving the block.

    `logs` and `agent` are what is already known: uploads, and the logs and the sign that an earlier review saw.
    """
    with clones.open(client, pull.repo) as clone:
        history = read_history(client, pull)
        base = history.merge_base_commit.sha
        commits = (base, pull.head)  # the base repository serves a fork's commits too
        tip = None if config else clone.fetch_ref(f"refs/heads/{pull.base_ref}", along=commits)
        if tip is None:
            clone.fetch_commits(*commits)
        config = config or read_config(client, clones, pull, tip)
        change = replace(
            commit_change(clone.directory, base, pull.head, trust_marks=not config.required),
            description=f"{pull.title}\n\n{pull.body}".strip(),
            agent=_sign(pull, history, config) or agent,
        )
        yield Reading(with_logs(change, Search(clones, clone, pull, history, tuple(logs))), config)


def _without(ledger: Ledger, *kinds: GapKind) -> Ledger:
    gaps = tuple(gap for gap in ledger.coverage.gaps if gap.kind not in kinds)
    return replace(ledger, coverage=replace(ledger.coverage, gaps=gaps))


def _sign(pull: Pull, history: History, config: Config) -> str | None:
    return agent_sign(
        login=pull.author,
        branch=pull.head_ref,
        body=pull.body,
        commit_messages=[commit.message for commit in history.commits],
        commit_authors=[commit.author for commit in history.commits],
        extra=config.settings.agents,
    )


def _required_only(config: Config) -> Config:
    """What the owner requires runs on everyone's pull requests. Only an agent can be asked for a log."""
    rules = tuple(rule for rule in config.rules if rule.id in config.required)
    return replace(config, rules=rules, settings=replace(config.settings, require_log=False))
