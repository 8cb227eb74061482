"""The part of a change that the settings leave to be reviewed."""

from dataclasses import replace

from loose_ends.core.change import Change, FileChange
from loose_ends.core.finding import Finding
from loose_ends.core.globs import path_matches
from loose_ends.core.settings import Config
from loose_ends.inputs.diff.versions import Versions, compare


def in_scope(change: Change, config: Config) -> Change:
    """Required rules read ignored files too. `is_heeded` then drops the other rules' findings there."""
    ignore = config.settings.ignore
    change = _with_arrivals_as_new(change, ignore)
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


def _with_arrivals_as_new(change: Change, ignore: tuple[str, ...]) -> Change:
    """A file that is moved out of an ignored folder has never been reviewed."""
    moved = (file for file in change.files if file.old_path and path_matches(file.old_path, ignore))
    paths = [file.path for file in moved if file.role == "source" and not path_matches(file.path, ignore)]
    if not paths or change.repository is None:
        return change
    texts = change.repository.read_many(paths).items()
    new = compare([Versions(FileChange(path, "added", "source"), new=t) for path, t in texts if isinstance(t, str)])
    arrived = {file.path: file for file in new.files}
    return replace(change, files=tuple(arrived.get(f.path, f) for f in change.files), gaps=change.gaps + new.gaps)
