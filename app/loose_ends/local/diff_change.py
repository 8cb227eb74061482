"""A diff as a change, alone or with the folder that holds its result."""

from dataclasses import replace
from pathlib import Path

from loose_ends.core.change import Change, FileChange
from loose_ends.core.errors import InputError
from loose_ends.core.limits import DIFF_BYTES
from loose_ends.core.repository import Content, Unreadable
from loose_ends.core.settings import Config
from loose_ends.inputs.diff.parse import parse_diff
from loose_ends.inputs.diff.unpatched import UnpatchedRepository
from loose_ends.inputs.files.generated import marked_generated
from loose_ends.inputs.files.text import split_lines
from loose_ends.inputs.logs.committed import may_be_log, read_committed_logs
from loose_ends.local.checkout import find_checkout
from loose_ends.local.folder_repository import FolderRepository
from loose_ends.local.named_inputs import named_bytes


def diff_change(source: str) -> Change:
    diff = parse_diff(named_bytes(source, DIFF_BYTES))
    logs = read_committed_logs(
        (file.path, "".join(f"{line}\n" for line in file.added().values()).encode())
        for file in diff.files
        if may_be_log(file.path) and file.added()
    )
    # Of a log that was there before, the diff shows only the new lines.
    whole = {file.path for file in diff.files if file.status == "added"}
    return Change(
        files=tuple(file for file in diff.files if file.path not in logs.paths),
        logs=tuple(log if log.name in whole else replace(log, partial=True) for log in logs.logs),
        log_files=tuple(replace(file, hunks=()) for file in diff.files if file.path in logs.paths),
        gaps=(*diff.gaps, *logs.gaps),
    )


def with_folder(change: Change, folder: Path) -> Change:
    shown = [file for file in change.files if file.hunks and file.status != "deleted"]
    checkout = find_checkout(folder)
    # Git names files from the top of the checkout, wherever it is run.
    if checkout and not all((folder / file.path).exists() for file in shown):
        folder = checkout.top if any((checkout.top / file.path).exists() for file in shown) else folder
    after = FolderRepository(folder, (file.path for file in shown))
    for file in shown:
        if not _holds(after.read(file.path), file):
            raise InputError(
                f"{folder / file.path} is not as the diff leaves it. "
                "With --diff, the folder must hold the files after the change; leave it out to review the diff alone."
            )
    return replace(change, repository=after, before=UnpatchedRepository(after, change.files))


def heeding_marks(change: Change, config: Config) -> Change:
    """Sets aside the files that `.gitattributes` marked as generated before the change."""
    if change.before is None or config.required:
        return change
    generated = marked_generated(change.before, (file.path for file in change.files if file.hunks))
    files = (replace(file, role="generated", hunks=()) if file.path in generated else file for file in change.files)
    return replace(change, files=tuple(files))


def _holds(content: Content, file: FileChange) -> bool:
    if not isinstance(content, str):
        return isinstance(content, Unreadable)
    lines = dict(enumerate(split_lines(content), 1))
    return all(_gist(lines.get(line.new, "")) == _gist(line.text) for line in file.lines() if line.new)


def _gist(line: str) -> bytes:
    """What survives an editor, and a shell that saved the diff in another encoding."""
    return b"".join(line.encode("ascii", "ignore").split())
