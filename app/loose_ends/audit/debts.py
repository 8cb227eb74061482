"""What has become, at a later commit, of what a merged change left open.

Its files are reviewed again, from before the change to the later commit, as if all of that had been one pull request.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import Literal

from loose_ends import engine
from loose_ends.core.agent_log import AgentLog
from loose_ends.core.change import Change, FileChange
from loose_ends.core.coverage import Gap, Status
from loose_ends.core.finding import Evidence, Finding
from loose_ends.core.ledger import Ledger
from loose_ends.core.reconcile import quote_start
from loose_ends.core.settings import Config
from loose_ends.guard import Guard
from loose_ends.inputs.diff.versions import Versions, compare
from loose_ends.inputs.git.repository import GitRepository
from loose_ends.inputs.git.search import files_holding
from loose_ends.inputs.logs import join_logs
from loose_ends.inputs.redaction import Redactor

_MOST_NEW_HOMES = 20  # text that more files have gained says nothing of where one piece of code went
_CANNOT_READ = "It cannot be read at the later commit, so what it owed could not be followed."


@dataclass(frozen=True, slots=True)
class Debtor:
    base: str  # the commit before the change
    commit: str  # the one whose paths and lines its findings cite
    owed: tuple[Finding, ...]
    logs: tuple[AgentLog, ...] = ()


@dataclass(frozen=True, slots=True)
class Later:
    directory: Path
    commit: str
    moved: Mapping[str, str] = field(default_factory=dict)  # the debtor's files' new paths, by their old ones
    paths: Collection[str] = ()  # further files to review with them
    logs: tuple[AgentLog, ...] = ()


@dataclass(frozen=True, slots=True)
class Fate:
    """`missing`: the review no longer finds it. `unknown`: what could tell did not run to its end."""

    old: Finding
    state: Literal["owed", "fulfilled", "missing", "unknown"]
    now: Finding | None = None  # at the later commit's path and line
    # Of a missing one: findings that may be it, moved to another file and edited. The likeliest comes first.
    heirs: tuple[Finding, ...] = ()


def follow(
    debtor: Debtor,
    later: Later,
    config: Config,
    guard: Guard | None,
    *,
    worth_asking: Callable[[Finding, Ledger], bool] = lambda _old, _by_rules: True,
    key: bytes | None = None,
) -> tuple[list[Fate], Ledger]:
    """Each finding's fate, and the review that tells. `key` is the one that the logs' secrets are tagged under."""
    owed = tuple(_at_new_paths(old, later.moved) for old in debtor.owed)
    change = _both_changes(debtor, owed, later)
    config = replace(config, settings=replace(config.settings, require_log=False))

    def review(asked: Guard | None) -> Ledger:
        redactor = Redactor(thorough=True, key=key) if key else None
        return engine.review(change, config, guard=asked, previous=Ledger(owed), redactor=redactor)

    ledger = review(None)
    # What the guard had a hand in is the guard's to close.
    doubtful = {old.id for old in owed if "guard" in old.found_by and worth_asking(old, ledger)}
    if doubtful and guard:
        ledger = review(guard)
    if ledger.coverage.has("guard-failed"):
        doubtful = set()
    now = {finding.id: finding for finding in ledger.findings}
    known = {old.id for old in owed}
    strangers = [it for it in ledger.findings if it.outstanding and it.created_by.path and it.id not in known]

    def went_with_its_file(found: Finding) -> bool:
        """A protection that was taken out of a file which has gone since. A secret that was is `unverified`."""
        deleted = {file.path for file in change.files if file.status == "deleted"}
        path = found.created_by.path
        then = GitRepository(later.directory, debtor.commit)
        return found.state == "open" and path in deleted and path in then.paths()

    def fate(old: Finding) -> Fate:
        found, undecided = now.get(old.id), "guard" in old.found_by and old.id not in doubtful
        if found and went_with_its_file(found):
            return Fate(old, "missing")
        if found and found.outstanding:
            return Fate(old, "unknown" if undecided else "owed", found)
        if undecided or not (found or ledger.coverage.undisturbed):
            return Fate(old, "unknown")
        if found:
            return Fate(old, "fulfilled", found)
        return Fate(old, "missing", heirs=_heirs(old, strangers))

    return [fate(old) for old in debtor.owed], ledger


def _heirs(old: Finding, strangers: Sequence[Finding]) -> tuple[Finding, ...]:
    of_rule = [it for it in strangers if it.rule == old.rule]
    same_line = (it for it in of_rule if it.created_by.quote == old.created_by.quote)
    return (*(it for it in of_rule if it.anchor == old.anchor), *same_line)


def paths_of(finding: Finding) -> set[str]:
    cited = (finding.created_by, finding.fulfilled_by, *finding.related)
    return {evidence.path for evidence in cited if evidence and evidence.path}


def _at_new_paths(finding: Finding, moved: Mapping[str, str]) -> Finding:
    def at_new_path(evidence: Evidence) -> Evidence:
        return replace(evidence, path=moved.get(evidence.path, evidence.path)) if evidence.path else evidence

    related = tuple(map(at_new_path, finding.related))
    return replace(finding, created_by=at_new_path(finding.created_by), related=related)


def _both_changes(debtor: Debtor, owed: Sequence[Finding], later: Later) -> Change:
    before, after = (GitRepository(later.directory, commit) for commit in (debtor.base, later.commit))
    paths = sorted({*later.paths, *_new_homes(debtor, owed, later, after)}.union(*map(paths_of, owed)))
    was_at = {new: old for old, new in later.moved.items()}
    olds, news = before.read_many(was_at.get(path, path) for path in paths), after.read_many(paths)
    versions, unread = [], []
    for path in paths:
        old_path = was_at.get(path, path)
        old, new = olds[old_path], news[path]
        if not (isinstance(old, str | None) and isinstance(new, str | None)):
            unread.append(path)
        elif old != new:
            kept: Status = "modified" if old_path == path else "renamed"
            status: Status = "added" if old is None else "deleted" if new is None else kept
            file = FileChange(path, status, "source", old_path=old_path if status == "renamed" else None)
            versions.append(Versions(file, old or "", new or ""))
    diff = compare(versions)
    origins = {old.created_by.path for old in owed}
    gaps = (Gap("unreadable", _CANNOT_READ, path) for path in unread if path in origins)
    logs = join_logs([*debtor.logs, *later.logs]) if any(old.created_by.log for old in owed) else ()
    return Change(diff.files, after, before, debtor.base, later.commit, logs=logs, gaps=(*diff.gaps, *gaps))


def _new_homes(debtor: Debtor, owed: Sequence[Finding], later: Later, after: GitRepository) -> Iterator[str]:
    """For a line that has left its file, the files of its kind that have come to hold it, or its function's name."""
    for old in owed:
        origin = old.created_by
        if origin.path is None or origin.side == "old":
            continue
        line, text = quote_start(origin).strip(), after.read(origin.path)
        if isinstance(text, str) and line in text:
            continue
        kind = [PurePosixPath(origin.path).suffix]
        for sought in filter(None, (line, max(old.anchor.split(), key=len, default=""))):
            now, then = (files_holding(later.directory, it, [sought], kind) for it in (later.commit, debtor.commit))
            yield from now - then if len(now - then) <= _MOST_NEW_HOMES else ()
