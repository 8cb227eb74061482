"""Faults in a pack that its types do not show. Left alone, each would be a rule that silently never fires."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from loose_ends.config.cache import remembered
from loose_ends.config.errors import BadValue, Keys, check_globs, unknown
from loose_ends.config.packs import Entry, Pack
from loose_ends.core.code_pattern import CodePattern
from loose_ends.core.command_pattern import CommandPattern
from loose_ends.core.finding import OTHER_RULE
from loose_ends.core.limits import CWES_PER_FINDING
from loose_ends.core.rule import Rule, Vocabulary

_RULE_ID = re.compile(r"[\w][\w.-]*(/[\w][\w.-]*)*", re.ASCII)
_LOG_SCOPES = ("earlier", "later", "log", "match")

FactKinds = Mapping[str, set[str]]  # fact -> "code", "log", both, or neither where it has no pattern


def fact_kinds(vocabulary: Iterable[Vocabulary]) -> FactKinds:
    kinds: dict[str, set[str]] = defaultdict(set)
    for each in vocabulary:
        for fact, patterns in each.facts.items():
            kinds[fact].update("code" if isinstance(pattern, CodePattern) else "log" for pattern in patterns)
    return dict(kinds)


def reads(rule: Rule, facts: FactKinds) -> str:
    """What kind of rule it is: code, log or prose."""
    if rule.needs_guard:
        return "prose"
    return "code" if any("code" in facts.get(fact, ()) for fact in rule.opens) else "log"


def check_pack(pack: Pack, facts: FactKinds) -> None:
    for entry in pack.entries:
        with entry.document.locating():
            if entry.rule:
                check_rule_id(entry.rule.id)
                _check_rule(entry.rule)
                _check_facts(entry.rule, facts)
            if entry.vocabulary:
                _check_vocabulary(entry.vocabulary, facts)
    # Trying a pattern can take a child process, so a pack that has passed is not tried again.
    remembered(pack.name, repr(pack.vocabulary), lambda: _try_patterns(pack.entries))


def check_rule_id(rule_id: str) -> None:
    if not _RULE_ID.fullmatch(rule_id) or len(rule_id) > 100:
        raise BadValue(("id",), f"`{rule_id[:100]}` cannot be an id. Write one such as `acme/export-audit`.")
    if rule_id == OTHER_RULE:
        raise BadValue(("id",), f"`{OTHER_RULE}` is kept for the guard's findings that fall under no rule.")


def conditions(rule: Rule) -> Iterator[tuple[str, str, str]]:
    """Each condition's key in the file, its fact and its scope."""
    groups = {"if": rule.when, "unless": rule.unless, "sure": rule.sure, "unsure": rule.unsure}
    for key, group in {**groups, "fulfilled": rule.fulfilled, "doubts": rule.doubts}.items():
        yield from ((key, fact, scope) for fact, scope in group.items())


def _check_rule(rule: Rule) -> None:
    if rule.needs and (not rule.prose or rule.kind == "obligation"):
        raise BadValue(("needs",), "`needs` is for a rule with `prose` whose `kind` is `overstep` or `claim`.")
    if bool(rule.opens) == bool(rule.prose) and not rule.needs:
        raise BadValue(("prose",), "a rule needs either `opens`, a fact, or `prose`, a sentence for the guard.")
    if rule.needs_guard and (condition := next(conditions(rule), None)):
        raise BadValue(condition[:1], f"a prose rule cannot have `{condition[0]}`. Say it in the sentence.")
    if len(rule.cwe) > CWES_PER_FINDING:
        raise BadValue(("cwe",), f"a rule has at most {CWES_PER_FINDING} CWEs.")
    check_globs(rule.paths, ("paths",))


def _check_facts(rule: Rule, facts: FactKinds) -> None:
    kind = reads(rule, facts)
    for index, fact in enumerate(rule.opens):
        _check_fact(fact, kind, facts, ("opens", index))
    for key, fact, scope in conditions(rule):
        _check_fact(fact, kind, facts, (key, fact))
        if kind == "log" and scope not in _LOG_SCOPES:
            raise BadValue((key, fact), f"`{scope}` is a scope of code. A log has: {', '.join(_LOG_SCOPES)}.")
        if kind == "code" and scope == "log":
            raise BadValue((key, fact), "`log` is a scope of logs. In code, try `function` or `request`.")
    if rule.deed:
        _check_fact(rule.deed, "code", facts, ("deed",))
    for value, protections in rule.about.items():
        _check_fact(value, "code", facts, ("about", value))
        if stray := [fact for fact in protections if fact not in rule.fulfilled]:
            raise BadValue(("about", value), f"`{stray[0]}` is not one of this rule's `fulfilled`.")


def _check_fact(fact: str, kind: str, facts: FactKinds, keys: Keys) -> None:
    if fact not in facts:
        raise BadValue(keys, unknown("fact", fact, facts))
    if facts[fact] and kind not in facts[fact]:
        raise BadValue(keys, f"`{fact}` has no {kind} pattern. A rule reads code or a log, never both.")


def _check_vocabulary(vocabulary: Vocabulary, facts: FactKinds) -> None:
    check_globs(vocabulary.setup, ("setup",))
    check_globs(vocabulary.entries, ("entries",))
    for keys, pattern in _patterns(vocabulary):
        if isinstance(pattern, CodePattern):
            check_globs(pattern.paths, (*keys, "paths"))
            for fact in pattern.facts:
                _check_fact(fact, "code", facts, keys)


def _try_patterns(entries: Iterable[Entry]) -> None:
    from loose_ends.rules import code, log

    for entry in entries:
        if vocabulary := entry.vocabulary:
            for keys, pattern in _patterns(vocabulary):
                if isinstance(pattern, CodePattern):
                    problem = code.pattern_problem(pattern, vocabulary.languages)
                else:
                    problem = log.pattern_problem(pattern)
                if problem:
                    raise entry.document.error(keys, problem)


def _patterns(vocabulary: Vocabulary) -> Iterator[tuple[Keys, CodePattern | CommandPattern]]:
    for fact, patterns in vocabulary.facts.items():
        yield from ((("facts", fact, index), pattern) for index, pattern in enumerate(patterns))
