"""Whether the rules that a settings file names exist, and whether it may tune them."""

from collections.abc import Collection, Iterator
from fnmatch import fnmatchcase

from loose_ends.config.errors import Keys, unknown
from loose_ends.config.settings_file import SettingsFile
from loose_ends.config.values import is_wildcard
from loose_ends.core.coverage import Gap
from loose_ends.core.finding import OTHER_RULE


def check_rule_names(file: SettingsFile, ids: Collection[str], required: Collection[str]) -> Iterator[Gap]:
    """An unknown id is an error. A wildcard may be meant for rules that are yet to come, so it gets a note."""
    known = [*ids, OTHER_RULE]
    for keys, pattern, may_tune_required in _named(file):
        matching = [rule_id for rule_id in known if fnmatchcase(rule_id, pattern)]
        if not matching and not is_wildcard(pattern):
            area = f"{pattern.rstrip('/')}/*"
            meant = [area] if any(fnmatchcase(rule_id, area) for rule_id in known) else known
            raise file.document.error(keys, unknown("rule", pattern, meant))
        if not matching:
            yield file.note(f"`{pattern}` matches no rule.", *keys)
        elif not may_tune_required and (kept := [rule_id for rule_id in matching if rule_id in required]):
            others = f" and {len(kept) - 1} more" if len(kept) > 1 else ""
            yield file.note(f"this does not apply to `{kept[0]}`{others}, which the owner requires.", *keys)


def _named(file: SettingsFile) -> Iterator[tuple[Keys, str, bool]]:
    for pattern in file.settings.rules:
        yield ("rules", pattern), pattern, False
    for index, given in enumerate(file.settings.given):
        yield ("given", index, "rule"), given.rule, given.from_owner
