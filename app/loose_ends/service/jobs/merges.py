"""The job that asks, when a pull request is merged, whether it fulfils what earlier ones still owe."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby

from loose_ends.audit.debts import Debtor, Later, follow, paths_of
from loose_ends.core.agent_log import AgentLog
from loose_ends.core.change import FileChange
from loose_ends.core.finding import Finding
from loose_ends.core.globs import path_matches
from loose_ends.core.ledger import Ledger
from loose_ends.core.settings import Config
from loose_ends.core.tuning import active_rules
from loose_ends.github.api.replies import Pull
from loose_ends.github.read.clones import Clone
from loose_ends.github.read.settings import read_config
from loose_ends.guard import Guard
from loose_ends.inputs.git.change import commit_change
from loose_ends.inputs.git.run import empty_tree
from loose_ends.service.context import Service
from loose_ends.service.store.entries import debts_of
from loose_ends.service.store.logs import logs_of, tag_key
from loose_ends.service.store.queue import Job
from loose_ends.service.store.reviews import previous_ledger
from loose_ends.service.store.tables import OWED, EntryRow, PullRow
from loose_ends.service.telemetry import note


@dataclass(frozen=True, slots=True)
class _Merged:
    pull: Pull
    ledger: Ledger
    logs: tuple[AgentLog, ...]


@dataclass(frozen=True, slots=True)
class _Merge:
    """The pull request that has just been merged, and what it takes to review with it."""

    merged: _Merged
    commit: str
    files: Mapping[str, FileChange]  # that it changed, under the old path and the new
    clone: Clone
    config: Config
    guard: Guard | None
    tag_key: bytes


def settle_debts(service: Service, job: Job) -> None:
    with service.database.reading() as session:
        row = session.get(PullRow, int(job.row))
        debts = [debt for debt in debts_of(session, row.repository_id) if debt.pull_id != row.id] if row else []
    merged = _load(service, row) if row and debts else None
    if row is None or merged is None or merged.pull.merge_commit is None or merged.ledger.base is None:
        return
    pull, commit, base = merged.pull, merged.pull.merge_commit, merged.ledger.base
    client, clones = service.client_for(row.repository), service.clones_for(row.repository)
    with clones.open(client, pull.repo) as clone:
        clone.fetch_commits(base, pull.head, commit)
        changed = commit_change(clone.directory, base, pull.head).files
        files = {path: file for file in changed for path in (file.path, file.old_path) if path}
        config = read_config(client, clones, pull)
        guard = service.guard_for(row.repository) if config.settings.guard != "off" else None
        merge = _Merge(merged, commit, files, clone, config, guard, tag_key(service.credentials, row.repository))
        for debtor_row, entries in groupby(debts, lambda debt: debt.pull):
            debtor = _load(service, debtor_row)
            # A fix on a side branch has not reached the code that is in debt.
            if debtor and pull.base_ref in (debtor.pull.base_ref, pull.repo.default_branch):
                for ids in _by_change(entries):
                    _close(service, debtor_row, pull, list(_paid(merge, debtor, ids)))


def _by_change(entries: Iterable[EntryRow]) -> Iterable[set[str]]:
    """An audit holds many changes' debts. The guard should not read them all because a merge bears on one."""
    ids: dict[str | None, set[str]] = defaultdict(set)
    for entry in entries:
        ids[entry.finding.opened.commit if entry.finding.opened else None].add(entry.id)
    return ids.values()


def _load(service: Service, row: PullRow) -> _Merged | None:
    with service.database.reading() as session:
        ledger = previous_ledger(session, row)
        if row.known is None or ledger is None:
            return None
        pull = replace(row.known, repo=row.repository.repo)
        return _Merged(pull, ledger, tuple(logs_of(session, row, pull).values()))


def _paid(merge: _Merge, debtor: _Merged, owed_ids: set[str]) -> Iterator[tuple[str, Finding | None]]:
    """The id of each debt that is paid, with the finding as fulfilled, or None where its cause is gone."""
    base, commit = debtor.ledger.base or debtor.pull.base, debtor.ledger.head or debtor.pull.head
    merge.clone.fetch_commits(*{base, commit} - {empty_tree(merge.clone.directory)})
    owed = tuple(finding for finding in debtor.ledger.findings if finding.id in owed_ids)
    moved = {file.old_path: file.path for file in merge.files.values() if file.old_path}
    fates, _ = follow(
        Debtor(base, commit, owed, debtor.logs),
        Later(merge.clone.directory, merge.commit, moved, merge.files.keys(), merge.merged.logs),
        merge.config,
        merge.guard,
        worth_asking=partial(_bears_on, merge),
        key=merge.tag_key,
    )
    for fate in fates:
        if fate.state == "fulfilled" or (fate.state == "missing" and _was_removed(merge, fate.old)):
            yield fate.old.id, fate.now


def _bears_on(merge: _Merge, old: Finding, by_rules: Ledger) -> bool:
    """The guard is asked only where the merge has a bearing."""
    if old.created_by.log:
        return bool(merge.merged.logs)
    paths = paths_of(old).union(*(paths_of(new) for new in by_rules.findings if new.id == old.id))
    return not paths.isdisjoint(merge.files)


def _was_removed(merge: _Merge, old: Finding) -> bool:
    """A finding also goes when its rule is switched off, its file is ignored, or its code is on another branch."""
    origin = old.created_by
    file = merge.files.get(origin.path or "")
    if file is None or path_matches(file.path, merge.config.settings.ignore):
        return False
    if "rule" not in old.found_by:  # the model's silence closes nothing
        return file.status == "deleted"
    undone = file.added() if origin.side == "old" else file.removed()
    line = origin.quote.partition("\n")[0].removesuffix("…").strip()
    still_checked = any(rule.id == old.rule for rule in active_rules(merge.config))
    return still_checked and any(line in text for text in undone.values())


def _close(service: Service, debtor: PullRow, by: Pull, paid: Sequence[tuple[str, Finding | None]]) -> None:
    with service.database.writing.begin() as session:
        for finding_id, fulfilled in paid:
            entry = session.get(EntryRow, (debtor.id, finding_id))
            if entry and entry.state in OWED:
                entry.state, entry.closed_by = "fulfilled" if fulfilled else "removed", by.number
                entry.finding = replace(entry.finding, fulfilled_by=fulfilled.fulfilled_by if fulfilled else None)
                note("debt paid", repository=by.repo.full_name, finding=finding_id, pull=by.number)
