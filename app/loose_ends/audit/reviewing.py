"""One merged change's part in an audit, and the ledger that all the parts make."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from loose_ends import engine
from loose_ends.audit.debts import Debtor, Fate, Later, follow, paths_of
from loose_ends.audit.history import History, Known, change_of, logs_in
from loose_ends.core.agent_log import AgentLog
from loose_ends.core.audit import Audited, Opened
from loose_ends.core.coverage import Coverage, FileRead, Gap, GuardUse, Reach
from loose_ends.core.finding import Finding
from loose_ends.core.ledger import Ledger
from loose_ends.core.reconcile import with_ids
from loose_ends.core.settings import Config
from loose_ends.guard import Guard
from loose_ends.inputs.git.repository import GitRepository
from loose_ends.inputs.redaction import Redactor

_OF_ONE_CHANGE = ("no-log", "settings-changed")  # gaps that say nothing of an audit


@dataclass(frozen=True, slots=True)
class Audit:
    """Every change is judged by the settings at the head, so that a finding can vanish only with its cause."""

    history: History
    config: Config
    known_logs: Mapping[str, Sequence[AgentLog]]  # those that git does not hold, by the change's commit
    key: bytes | None = None  # the one that their secrets are tagged under


@dataclass(frozen=True, slots=True)
class Reviewed:
    """It does not depend on the head, so it outlasts it."""

    opened: Opened
    ledger: Ledger  # only what the change left open


@dataclass(frozen=True, slots=True)
class Followed:
    fates: tuple[Fate, ...] = ()
    gaps: tuple[Gap, ...] = ()
    use: GuardUse | None = None


Part = tuple[Reviewed, Followed]


def review_change(audit: Audit, position: int, guard: Guard | None, known: Known | None = None) -> Reviewed:
    merged, config = audit.history.changes[position], audit.config
    config = replace(config, settings=replace(config.settings, require_log=False))
    logs = audit.known_logs.get(merged.commit, ())
    change, opened = change_of(audit.history.directory, merged, config, logs, known or Known())
    if guard and config.settings.guard == "agents" and not opened.agent:
        gap = Gap("no-guard", "The settings keep the guard to agents' changes: for the others, the rules alone ran.")
        guard, change = None, replace(change, gaps=(*change.gaps, gap))
    redactor = Redactor(thorough=True, key=audit.key) if audit.key else None
    ledger = engine.review(change, config, guard=guard, redactor=redactor)
    return Reviewed(opened, replace(ledger, findings=tuple(it for it in ledger.findings if it.outstanding)))


def follow_change(audit: Audit, position: int, reviewed: Reviewed, guard: Guard | None) -> Followed:
    history, owed = audit.history, reviewed.ledger.findings
    merged = history.changes[position]
    # An account of the work, or a deed, stays what it was. Only a person can set it aside.
    past = [it for it in owed if merged.commit == history.head or not (it.created_by.path or it.kind == "obligation")]
    fates = [Fate(it, "owed", it) for it in past]
    if not (owed := tuple(it for it in owed if it not in past)):
        return Followed(tuple(fates))
    own, afterwards = _logs_for(audit, position, [it for it in owed if it.created_by.log])
    now_at = {path: history.path_now(position, path) for it in owed for path in paths_of(it)}
    moved = {old: new for old, new in now_at.items() if old != new}
    followed, ledger = follow(
        Debtor(merged.parent, merged.commit, owed, own),
        Later(history.directory, history.head, moved, logs=afterwards),
        audit.config,
        guard,
        key=audit.key,
    )
    unsure = any(fate.state == "unknown" for fate in followed)
    gaps = tuple(gap for gap in ledger.coverage.gaps if unsure and gap.incomplete)
    return Followed((*fates, *followed), gaps, ledger.coverage.guard)


def _logs_for(audit: Audit, position: int, owed: Sequence[Finding]) -> tuple[tuple[AgentLog, ...], ...]:
    """The change's own logs, and the later ones that could close something: they name it, or run the same tool."""
    if not owed:
        return (), ()
    history = audit.history
    own, *later = (
        (*audit.known_logs.get(it.commit, ()), *logs_in(history.directory, it)) for it in history.changes[position:]
    )
    commands = (text for it in owed for text in (it.command, it.created_by.quote) if text)
    words = {word for it in owed for word in it.anchor.split()}
    words |= {word for text in commands for word in text.removeprefix("sudo ").split()[:1]}

    def bears(log: AgentLog) -> bool:
        return any(word in (step.command or step.arguments) for step in log.steps for word in words)

    return own, tuple(log for logs in later for log in logs if bears(log))


def still_owed(audit: Audit, since: str, by_position: Mapping[int, Part]) -> Ledger:
    """A change without a part is left out."""
    history, parts = audit.history, [by_position[position] for position in sorted(by_position)]
    findings, closed = _claimed(parts)
    ledgers = [reviewed.ledger for reviewed, _ in parts]
    audited = Audited(
        since,
        changes=len(parts),
        by_agents=sum(reviewed.opened.agent is not None for reviewed, _ in parts),
        with_logs=sum(bool(ledger.coverage.logs) for ledger in ledgers),
        by_rules_alone=sum(ledger.read_by == "rules" for ledger in ledgers),
        fulfilled=closed["fulfilled"],
        removed=closed["missing"],
    )
    base = history.changes[0].parent if history.changes else history.head
    return Ledger(findings, replace(_coverage(audit, by_position), audit=audited), base, history.head)


def _claimed(parts: Sequence[Part]) -> tuple[tuple[Finding, ...], Counter[str]]:
    """Each thing once. Where two changes opened it, it was closed in between, so it is the later one's."""
    fates = [(reviewed.opened, fate) for reviewed, followed in reversed(parts) for fate in followed.fates]
    owed: dict[str, Finding] = {}
    closed: Counter[str] = Counter()
    for opened, fate in fates:
        if fate.state in ("owed", "unknown"):
            # Its old place, where it could not be followed. A gap says so.
            finding = fate.now or fate.old
            owed.setdefault(finding.identity, replace(finding, opened=opened))
        elif fate.state == "fulfilled":
            closed[fate.state] += 1
    for opened, fate in fates:
        if heir := next((it for it in fate.heirs if it.identity not in owed), None):
            owed[heir.identity] = replace(heir, opened=opened)
        elif fate.state == "missing":
            closed[fate.state] += 1
    return with_ids((replace(it, id="") for it in owed.values()), ()), closed


def _coverage(audit: Audit, by_position: Mapping[int, Part]) -> Coverage:
    """Under today's paths. A file that has gone owes nothing, whether or not it was read."""
    history, parts = audit.history, [by_position[position] for position in sorted(by_position)]
    each = [reviewed.ledger.coverage for reviewed, _ in parts]
    present = set(GitRepository(history.directory, history.head).paths())
    accounts: dict[str, FileRead] = {}
    gaps = [gap for _, followed in parts for gap in followed.gaps]
    for position, now in _paths_now(history):
        coverage = by_position[position][0].ledger.coverage if position in by_position else Coverage()
        files = {file.path for file in coverage.accounts if file.taken_for != "log"}
        for file in coverage.accounts:
            accounts.setdefault(now(file.path), replace(file, path=now(file.path)))
        for gap in coverage.gaps:
            if gap.path not in files:
                gaps.append(gap)
            elif now(gap.path or "") in present:
                gaps.append(replace(gap, path=now(gap.path or "")))
    gaps = [*history.gaps, *(gap for gap in gaps if gap.kind not in _OF_ONE_CHANGE)]
    if without := sum(not coverage.logs for coverage in each):
        which = "any change" if without == len(each) else f"{without:,} of the changes"
        gaps.append(Gap("no-log", f"No agent log was found for {which}, so those commands were not checked."))
    reaches: tuple[Reach, ...] = ("covered", "uncovered")
    kept = [accounts[path] for path in sorted(accounts.keys() & present)]
    return Coverage(
        files=len(kept),
        reach=next((reach for reach in reaches if any(it.reach == reach for it in each)), "no-code"),
        repository=True,
        logs=tuple(dict.fromkeys(log for it in each for log in it.logs)),
        packs=audit.config.packs,
        settings=audit.config.sources,
        guard=total_use(use for one, followed in parts for use in (one.ledger.coverage.guard, followed.use)),
        agent=next((it.agent for it in each if it.agent), None),
        gaps=tuple(dict.fromkeys(gaps)),
        accounts=tuple(kept),
    )


def _paths_now(history: History) -> Iterator[tuple[int, Callable[[str], str]]]:
    """For each change from the newest, what tells where one of its files is at the head."""
    moved: dict[str, str] = {}
    for position, merged in reversed(list(enumerate(history.changes))):
        yield position, lambda path: moved.get(path, path)
        moved.update({old: moved.get(new, new) for old, new in merged.moved.items()})


def total_use(each: Iterable[GuardUse | None]) -> GuardUse | None:
    if not (uses := [use for use in each if use]):
        return None
    counts = ("calls", "cached_calls", "input_tokens", "output_tokens", "dropped", "cached_tokens")
    costs = [use.cost_usd for use in uses if use.calls or use.cost_usd is not None]
    cost = None if None in costs or not costs else round(math.fsum(filter(None, costs)), 8)
    totals: dict[str, Any] = {name: sum(getattr(use, name) for use in uses) for name in counts}
    return replace(uses[0], **totals, cost_usd=cost, warnings=())
