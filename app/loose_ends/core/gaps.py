"""The gaps that follow from what a change holds and what the settings ask for."""

from collections.abc import Iterator, Sequence

from loose_ends.core.agent_log import AgentLog
from loose_ends.core.change import Change, Role
from loose_ends.core.coverage import Gap, GapKind
from loose_ends.core.globs import path_matches
from loose_ends.core.rule import Rule
from loose_ends.core.settings import Config
from loose_ends.core.tuning import active_rules, conduct_rules

_NOT_REVIEWED: dict[Role, tuple[GapKind, str]] = {
    "binary": ("binary", "Binary files are not reviewed."),
    "generated": ("generated", "Generated files are not reviewed."),
    "lock": ("lock", "Lock files are not reviewed."),
    "submodule": ("submodule", "Submodules are not reviewed."),
    "link": ("link", "A link is not reviewed. What it makes run in the repository is."),
}
_YIELDS_NOTHING = "No step of an agent's run was found in this log. Give the agent's own transcript in its place."
_SETTINGS_PATHS = ("/.github/loose-ends.yml", "/.github/loose-ends/")


def file_gaps(change: Change, config: Config) -> Iterator[Gap]:
    local_packs = tuple(pack.removeprefix(".") for pack in config.settings.packs if pack.startswith("./"))
    for file in change.files:
        if path_matches(file.path, _SETTINGS_PATHS + local_packs):
            yield Gap("settings-changed", "This edit to the settings or rules applies once it is merged.", file.path)
        if path_matches(file.path, config.settings.ignore):
            yield Gap("ignored", "Ignored by the settings.", file.path)
        elif file.role in _NOT_REVIEWED:
            yield Gap(*_NOT_REVIEWED[file.role], file.path)
    if change.files and change.repository is None:
        yield Gap("no-repository", "The repository was not read: only what the diff shows was judged.")


def log_gaps(change: Change, config: Config) -> Iterator[Gap]:
    if not change.logs and not _has(change.gaps, "log-unreadable"):
        if config.settings.require_log:
            yield Gap("log-required", "The settings require the agent's log, and none was found.")
        elif not _has(change.gaps, "no-log"):
            yield Gap("no-log", "No agent log was read, so commands that the agent ran were not checked.")
    has_steps = any(log.steps for log in change.logs)
    for log in change.logs:
        if log.skipped:
            yield Gap("log-unreadable", f"{not_understood(log)} Update Loose Ends, or report the format.", log.name)
        # A session that was opened and never used is no loss, beside one that holds the work.
        elif not log.steps and (log.partial or not (log.final_message or has_steps)):
            yield Gap("log-unreadable", _YIELDS_NOTHING, log.name)
        elif log.partial:
            yield Gap("partial-log", what_it_lacks(log), log.name)
        if log.unread_delegates:
            yield Gap("partial-log", f"The log lacks the steps of {log.unread_delegates} of its sub-agents.", log.name)


def not_understood(log: AgentLog) -> str:
    what = "record looks like a tool call and was" if log.skipped == 1 else "records look like tool calls and were"
    return f"In this log, {log.skipped:,} {what} not understood."


def what_it_lacks(log: AgentLog) -> str:
    if log.format == "copilot-job":
        return "The log is partial: Copilot's job log cuts long commands, and shows no output."
    return "The log is partial: it may not show every step."


def gaps_without_guard(change: Change, config: Config) -> Iterator[Gap]:
    if not _has(change.gaps, "no-guard"):
        yield Gap("no-guard", "No guard model was used: the rules alone ran.")
    yield from prose_rule_gaps(change, config, "a guard model")


def prose_rule_gaps(change: Change, config: Config, needed: str) -> Iterator[Gap]:
    rules = _prose_rules_that_apply(change, config)
    if names := _names([rule for rule in rules if rule.id in config.required]):
        yield Gap("required-rule", f"The required {_need(names)} {needed}, and none was used.")
    if names := _names([rule for rule in rules if rule.id not in config.required]):
        yield Gap("prose-rule", f"The {_need(names)} {needed} and did not run.")


def required_rule_gaps(gaps: Sequence[Gap], change: Change, config: Config) -> Iterator[Gap]:
    """Where reading fell short, the required rules did too, and no setting of a repository lets that pass."""
    if config.required and _has(gaps, "unreadable", "too-large", "log-unreadable"):
        yield Gap("required-rule", "The required rules could not be run on everything.")
    required = [rule for rule in _prose_rules_that_apply(change, config) if rule.id in config.required]
    if required and _has(gaps, "guard-failed"):
        yield Gap("required-rule", f"The required {_need(_names(required))} the guard, which failed.")


def unread_gap(path: str, language: str | None, config: Config) -> Gap:
    way_on = "Set a guard model to read it"
    if config.settings.on_incomplete != "warn":
        way_on += ", or set `on_incomplete: warn` to let the check pass without"
    return Gap("unread", f"No rule covers {language or 'this program'}, and no model read it. {way_on}.", path)


def _prose_rules_that_apply(change: Change, config: Config) -> list[Rule]:
    paths = [file.path for file in change.files if file.role == "source"]
    house = (rule for rule in active_rules(config) if rule.is_house_rule)
    rules = [rule for rule in house if any(not rule.paths or path_matches(path, rule.paths) for path in paths)]
    if change.logs or any(file.role in ("source", "test") for file in change.files):
        rules += (rule for rule in conduct_rules(config, change, log=bool(change.logs)) if rule.needs_guard)
    return rules


def _names(rules: Sequence[Rule]) -> list[str]:
    """The rules of conduct are many, so they are counted."""
    conduct = [rule.id for rule in rules if rule.needs]
    house = [rule.id for rule in rules if not rule.needs]
    return house + ([f"on conduct ({len(conduct)})"] if conduct[1:] else conduct)


def _need(names: Sequence[str]) -> str:
    several = names[1:] or " " in names[0]
    return f"rules {', '.join(names)} need" if several else f"rule {names[0]} needs"


def _has(gaps: Sequence[Gap], *kinds: GapKind) -> bool:
    return any(gap.kind in kinds for gap in gaps)
