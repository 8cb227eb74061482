"""Applying the settings' `rules`, `required` and `given` to rules and findings."""

from dataclasses import replace
from fnmatch import fnmatchcase

from loose_ends.core.change import Change
from loose_ends.core.finding import Decision, Finding
from loose_ends.core.globs import path_matches
from loose_ends.core.rule import Rule
from loose_ends.core.settings import Config, Given, RuleSetting


def rule_setting(rule_id: str, config: Config) -> RuleSetting | None:
    """An exact id wins over a wildcard, and a longer wildcard over a shorter one."""
    if rule_id in config.required:
        return None
    settings = config.settings.rules
    matching = [pattern for pattern in settings if fnmatchcase(rule_id, pattern)]
    return settings[max(matching, key=lambda pattern: (pattern == rule_id, len(pattern)))] if matching else None


def active_rules(config: Config) -> tuple[Rule, ...]:
    return tuple(rule for rule in config.rules if rule_setting(rule.id, config) != "off")


def conduct_rules(config: Config, change: Change, *, log: bool) -> list[Rule]:
    """Those that there is something to judge by, with the most often told first. `log`: whether a log is read."""
    report = bool(change.description) or any(it.final_message for it in change.logs)
    has = {"task": log or bool(change.task or change.description), "report": report, "log": log}
    return [rule for material in has if has[material] for rule in active_rules(config) if rule.needs == material]


def tune(finding: Finding, config: Config) -> Finding | None:
    """The finding as the settings want it, or None where they switch its rule off."""
    setting = rule_setting(finding.rule, config)
    if setting == "off":
        return None
    required = finding.rule in config.required
    shadow = not required and (setting == "shadow" or config.settings.mode == "shadow")
    severity = finding.severity if setting is None or setting == "shadow" or finding.lead else setting
    tuned = replace(finding, required=required, shadow=shadow, severity=severity)
    given = next((given for given in config.settings.given if _covers(given, tuned)), None)
    if given and tuned.outstanding:
        return replace(tuned, state="waived", decision=Decision("waive", by="settings", reason=given.reason))
    return tuned


def _covers(given: Given, finding: Finding) -> bool:
    if not fnmatchcase(finding.rule, given.rule) or (finding.required and not given.from_owner):
        return False
    return not given.paths or path_matches(finding.created_by.path or "", given.paths)
