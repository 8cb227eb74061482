"""Which rule a finding of the guard's falls under, so that the settings for that rule apply to it."""

import re
from collections.abc import Iterable

from loose_ends.core.command_pattern import CommandPattern
from loose_ends.core.finding import OTHER_RULE, Evidence
from loose_ends.core.globs import path_matches
from loose_ends.core.rule import Rule
from loose_ends.core.settings import Config
from loose_ends.core.tuning import active_rules
from loose_ends.guard.replies import Candidate

_STEM = 5  # letters: "expiry" and "expires" are one word


def prose_rules(config: Config, paths: Iterable[str]) -> list[Rule]:
    """The rules written as sentences that apply to any of these paths, or to everything."""
    paths = list(paths)
    prose = (rule for rule in active_rules(config) if rule.prose)
    return [rule for rule in prose if not rule.paths or any(path_matches(path, rule.paths) for path in paths)]


def rule_for(candidate: Candidate, origin: Evidence, config: Config) -> str:
    """A pattern rule of the same kind that shares a weakness, and a word of its name, with the candidate."""
    topic, wording = _stems(candidate.topic), _stems(f"{candidate.topic} {candidate.subject} {candidate.action}")
    log_facts = {
        fact
        for vocabulary in config.vocabulary
        for fact, patterns in vocabulary.facts.items()
        if any(isinstance(pattern, CommandPattern) for pattern in patterns)
    }

    def fits(rule: Rule) -> bool:
        if rule.prose or rule.kind != candidate.kind or not _name(rule) & wording:
            return False
        if rule.paths and not path_matches(origin.path or "", rule.paths):
            return False
        same_medium = log_facts.isdisjoint(rule.opens) == (origin.path is not None)
        return rule.kind != "obligation" or (same_medium and not set(rule.cwe).isdisjoint(candidate.cwe))

    def likeness(rule: Rule) -> tuple[int, bool, int]:
        described = _stems(f"{rule.id} {rule.title} {rule.action}")
        return len(_name(rule) & topic), bool(set(candidate.cwe[:1]) & set(rule.cwe)), len(described & wording)

    best = max(filter(fits, config.rules), key=likeness, default=None)
    return best.id if best and any(likeness(best)[:2]) else OTHER_RULE


def _name(rule: Rule) -> set[str]:
    return _stems(rule.id.rpartition("/")[2])


def _stems(text: str) -> set[str]:
    return {word[:_STEM] for word in re.findall(r"[a-z]{3,}", text.lower())} - {"the", "and", "claim", "left"}
