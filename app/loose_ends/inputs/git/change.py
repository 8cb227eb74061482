"""The change between two commits."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from loose_ends.core.agent_log import AgentLog
from loose_ends.core.change import Change, FileChange, Role
from loose_ends.core.coverage import Gap, Status
from loose_ends.core.frozen import frozen
from loose_ends.core.limits import DIFF_BYTES, FILE_BYTES, LOG_BYTES, MB
from loose_ends.inputs.diff.limits import TOO_MANY_BYTES, past_limit
from loose_ends.inputs.diff.versions import Versions, compare
from loose_ends.inputs.files.generated import marked_generated
from loose_ends.inputs.files.roles import UNREVIEWED, role_by_name
from loose_ends.inputs.files.text import content_of
from loose_ends.inputs.files.types import has_binary_name, mode_of
from loose_ends.inputs.git.blobs import blob_sizes, read_blobs
from loose_ends.inputs.git.repository import MISSING, GitRepository
from loose_ends.inputs.git.run import GitError, ask_git, fields, run_git
from loose_ends.inputs.logs.committed import CommittedLogs, may_be_log, read_committed_logs

_STATUSES: dict[str, Status] = {"A": "added", "D": "deleted", "R": "renamed"}
_SUBMODULE_MODE = "160000"
_LOOKED_INTO_BYTES = 4 * MB


@frozen
class _Entry:
    """A changed file, with the id of its blob on each side that has one."""

    file: FileChange
    old: str | None
    new: str | None

    @property
    def blobs(self) -> list[str]:
        return [blob for blob in (self.old, self.new) if blob]


def commit_change(directory: Path | str, base: str, head: str, *, trust_marks: bool = True) -> Change:
    """`directory` is a bare repository or the top of a checkout. `base` is compared as it is, not as a merge base.

    Without `trust_marks`, no attribute on the base makes a file generated, as required rules must read it.
    """
    directory = Path(directory)
    before = GitRepository(directory, base)
    entries = list(_entries(directory, base, head))
    sizes = blob_sizes(directory, (blob for entry in entries for blob in entry.blobs))
    logs = _logs(directory, entries, sizes)
    generated = marked_generated(before, (entry.file.path for entry in entries)) if trust_marks else frozenset()
    code = [
        replace(entry, file=replace(entry.file, role=_role_unread(entry, sizes, generated)))
        for entry in entries
        if entry.file.path not in logs.paths
    ]
    gaps = _unreadable([entry for entry in code if entry.file.role not in UNREVIEWED], sizes)
    read = [entry for entry in code if entry.file.role not in UNREVIEWED and entry.file.path not in gaps]
    read += _to_look_into(code, sizes, generated)
    versions = {each.file.path: each for each in _versions(directory, read, sizes)}
    diff = compare([versions.get(entry.file.path) or Versions(entry.file) for entry in code])
    moved_away = dict.fromkeys(entry.file.old_path for entry in entries if entry.file.old_path)
    links = [entry.file.path for entry in entries if entry.new and entry.file.mode == "link"]
    after = before.changed_to(head, moved_away | {entry.file.path: entry.new for entry in entries}, links)
    pairs = [(entry, versions[entry.file.path]) for entry in read if entry.file.path in versions]
    old = {e.file.old_path or e.file.path: it.old for e, it in pairs if e.old and it.old and sizes[e.old] <= FILE_BYTES}
    new = {e.file.path: it.new for e, it in pairs if e.new and it.new and sizes[e.new] <= FILE_BYTES}
    return Change(
        files=diff.files,
        repository=after.knowing(new),
        before=before.knowing(old),
        base=base,
        head=head,
        logs=logs.logs,
        log_files=tuple(entry.file for entry in entries if entry.file.path in logs.paths),
        gaps=(*logs.gaps, *gaps.values(), *diff.gaps),
    )


def logs_along(directory: Path, base: str, head: str) -> tuple[AgentLog, ...]:
    """Every version of a log that the commits after `base` wrote, so that removing or rewriting one closes nothing."""
    rows = ask_git(directory, "rev-list", "--reverse", "--no-merges", "--parents", f"{base}..{head}", "--")
    commits = (row.partition(" ") for row in rows.splitlines())
    return logs_written(directory, ((commit, parent) for commit, _, parent in commits if parent))


def logs_written(directory: Path, commits: Iterable[tuple[str, str]]) -> tuple[AgentLog, ...]:
    """`commits` are oldest first, each with its parent, which a shallow clone does not know."""
    pairs = "".join(f"{commit} {parent}\n" for commit, parent in commits).encode()
    options = ("--stdin", "-r", "-z", "--no-abbrev", "--no-commit-id", "--find-renames=100%")
    entries = list(_parse_entries(run_git(directory, "diff-tree", *options, input=pairs)))
    sizes = blob_sizes(directory, (entry.new for entry in entries if entry.new and may_be_log(entry.file.path)))
    return _logs(directory, entries, sizes).logs


def _entries(directory: Path, base: str, head: str) -> Iterator[_Entry]:
    options = ("-r", "-z", "--no-abbrev", "-l1000", "--ignore-submodules=none", "--end-of-options", base, head, "--")
    try:
        listing = run_git(directory, "diff-tree", "--find-renames", *options)
    except GitError:  # a partial clone may lack the content by which an edited file is recognised
        listing = run_git(directory, "diff-tree", "--find-renames=100%", *options)
    return _parse_entries(listing)


def _parse_entries(listing: bytes) -> Iterator[_Entry]:
    rows = iter(fields(listing))
    for row in rows:
        old_mode, new_mode, old, new, letter = row.removeprefix(":").split()
        status = _STATUSES.get(letter[0], "modified")
        old_path = next(rows) if status == "renamed" else None
        mode = old_mode if status == "deleted" else new_mode
        role: Role = "submodule" if mode == _SUBMODULE_MODE else "source"
        file = FileChange(next(rows), status, role, (), old_path, mode_of(mode) or "file", mode_of(old_mode))
        yield _Entry(file, _blob(old_mode, old), _blob(new_mode, new))


def _blob(mode: str, object_id: str) -> str | None:
    return None if mode in ("000000", _SUBMODULE_MODE) else object_id


def _logs(directory: Path, entries: Sequence[_Entry], sizes: Mapping[str, int]) -> CommittedLogs:
    # A log that is only moved belongs to the change that brought it.
    written = [(e.file.path, e.new) for e in entries if e.new and e.new != e.old and may_be_log(e.file.path)]
    readable = {blob: path for path, blob in written if blob in sizes and sizes[blob] <= LOG_BYTES}
    logs = read_committed_logs(zip(readable.values(), read_blobs(directory, readable, sizes), strict=True))
    too_large = f"The log is over the limit of {LOG_BYTES // MB} MB."
    gaps = [
        Gap("log-unreadable", too_large if blob in sizes else MISSING.reason, path)
        for path, blob in written
        if blob not in readable
    ]
    return replace(logs, gaps=(*logs.gaps, *gaps))


def _role_unread(entry: _Entry, sizes: Mapping[str, int], generated: frozenset[str]) -> Role:
    """What can be told without reading the file."""
    file = entry.file
    if file.role == "submodule":
        return file.role
    if file.mode == "link":
        return "link"
    if has_binary_name(file.path) and any(blob not in sizes or sizes[blob] > FILE_BYTES for blob in entry.blobs):
        return "binary"
    role = role_by_name(file.path)
    return "generated" if file.path in generated and role != "lock" else role


def _to_look_into(entries: Sequence[_Entry], sizes: Mapping[str, int], generated: frozenset[str]) -> list[_Entry]:
    """Files that only their names set aside. A script can bear such a name too."""
    named = (e for e in entries if e.file.role in ("lock", "generated") and e.file.path not in generated and e.new)
    return [e for e in named if all(sizes.get(blob, DIFF_BYTES) < _LOOKED_INTO_BYTES for blob in e.blobs)]


def _unreadable(entries: Sequence[_Entry], sizes: Mapping[str, int]) -> dict[str, Gap]:
    missing = {e.file.path for e in entries if any(blob not in sizes for blob in e.blobs)}
    counted = (e for e in entries if e.file.path not in missing and not has_binary_name(e.file.path))
    weights = {entry.file.path: max(sizes[blob] for blob in entry.blobs) for entry in counted}
    gaps = {path: Gap("unreadable", MISSING.reason, path) for path in sorted(missing)}
    return gaps | past_limit(weights, DIFF_BYTES, TOO_MANY_BYTES)


def _versions(directory: Path, entries: Sequence[_Entry], sizes: Mapping[str, int]) -> Iterator[Versions]:
    blobs = read_blobs(directory, (blob for entry in entries for blob in entry.blobs), sizes)
    for entry in entries:
        file = entry.file
        old = content_of(file.old_path or file.path, next(blobs)) if entry.old else ""
        new = content_of(file.path, next(blobs)) if entry.new else ""
        if isinstance(new, str) and (entry.new or isinstance(old, str)):
            yield Versions(replace(file, role="source"), old if isinstance(old, str) else "", new)
        elif file.role not in UNREVIEWED:
            yield Versions(replace(file, role="binary"))
