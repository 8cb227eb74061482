"""The part of a change that the settings leave to be reviewed."""

from dataclasses import replace

from loose_ends.core.change import Change
from loose_ends.core.finding import Finding
from loose_ends.core.globs import path_matches
from loose_ends.core.settings import Config


def in_scope(change: Change, config: Config) -> Change:
    """Required rules read ignored files too. `is_heeded` then drops the other rules' findings there."""
    ignore = config.settings.ignore
    if config.required:
        return change
    return replace(
        change,
        files=tuple(file for file in change.files if not path_matches(file.path, ignore)),
        gaps=tuple(gap for gap in change.gaps if not (gap.path and path_matches(gap.path, ignore))),
    )


def is_heeded(finding: Finding, config: Config) -> bool:
    path = finding.created_by.path
    return path is None or finding.rule in config.required or not path_matches(path, config.settings.ignore)
