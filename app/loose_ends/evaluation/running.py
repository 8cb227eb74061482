"""Reviewing cases."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from loose_ends import engine
from loose_ends.config import default_config, files_at, with_context
from loose_ends.core.coverage import Coverage, Gap
from loose_ends.core.errors import InputError
from loose_ends.core.ledger import Ledger
from loose_ends.core.repository import Repository
from loose_ends.core.settings import Config
from loose_ends.core.settle import settle
from loose_ends.evaluation.cases import Case
from loose_ends.evaluation.changes import change_of
from loose_ends.evaluation.fixing import fixes_for
from loose_ends.evaluation.matching import Matcher, Outcome, outcome_of
from loose_ends.guard import Guard

_CASES_AT_ONCE = 4  # with a model, most of the time is spent waiting for it


def outcomes_of(
    cases: Sequence[Case],
    clones: Path | None,
    guard: Guard | None,
    matcher: Matcher,
    *,
    rules: bool = True,
    at_once: int = _CASES_AT_ONCE,
    fix: bool = False,
) -> Iterator[Outcome]:
    """In the cases' order, under the default settings. A case that cannot be read is an incomplete review."""
    config = default_config() if rules else without_rules(default_config())

    def outcome(case: Case) -> Outcome:
        try:
            change = change_of(case, clones)
            own = _for_repository(config, change.before)
            ledger = engine.review(change, own, guard=guard)
        except InputError as error:
            ledger = Ledger(coverage=Coverage(gaps=(Gap("unreadable", str(error)),)))
        found = outcome_of(case, settle(ledger, config), matcher)
        if fix and guard and found.matched and not ledger.coverage.has("guard-failed"):
            return replace(found, fixes=fixes_for(found, change, own, ledger, guard))
        return found

    with ThreadPoolExecutor(at_once if guard else 1) as pool:
        yield from pool.map(outcome, cases)


def without_rules(config: Config) -> Config:
    """No pattern runs. The guard is still told the rules that are sentences."""
    return replace(config, rules=tuple(replace(rule, opens=()) for rule in config.rules if rule.prose))


def _for_repository(config: Config, base: Repository | None) -> Config:
    """The guard is told what a real review would tell it."""
    return with_context(config, lambda _repo, _ref, path: files_at(base, path)) if base else config
