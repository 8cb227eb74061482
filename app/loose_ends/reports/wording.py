"""The words and groupings that every rendering shares."""

from collections import Counter

from loose_ends.core.audit import Audited, Opened
from loose_ends.core.coverage import Coverage, FileRead
from loose_ends.core.finding import Decision, Evidence, Finding, Lesson
from loose_ends.core.frozen import frozen
from loose_ends.core.money import dollars
from loose_ends.core.settle import Report

ALL_CLEAR = "No loose ends"
_NO_MODEL = "No model read this."
_PATHS_NAMED = 5
_KINDS = {
    **{kind: f"{kind} file" for kind in ("settings", "data", "generated", "lock", "binary", "ignored")},
    **{kind: kind for kind in ("program", "test", "document", "log", "submodule", "link")},
}
_READERS = {"rules": "the rules", "guard": "the guard", "guard-in-part": "the guard, in part"}
_DECIDED = {
    "waive": "Waived",
    "wrong": "Marked wrong",
    "defer": "Deferred",
    "confirm": "Confirmed",
    "reopen": "Reopened",
    "accept": "Accepted",
}


@frozen
class Sections:
    loose: tuple[Finding, ...]  # what the reader has to act on
    deferred: tuple[Finding, ...]
    minor: tuple[Finding, ...]
    settled: tuple[Finding, ...]
    shadow: tuple[Finding, ...]


@frozen
class GapGroup:
    message: str
    paths: tuple[str, ...]
    more: int  # paths beyond those named
    incomplete: bool


def sections(report: Report) -> Sections:
    shown = [finding for finding in report.findings if not finding.shadow]
    return Sections(
        loose=tuple(f for f in shown if f.outstanding and (f.blocking or f.severity != "low")),
        deferred=tuple(f for f in shown if f.state == "deferred"),
        minor=tuple(f for f in shown if f.outstanding and not f.blocking and f.severity == "low"),
        settled=tuple(f for f in shown if not f.owed),
        shadow=tuple(f for f in report.findings if f.shadow and f.outstanding),
    )


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def headline(report: Report) -> str:
    """The answer, in a few words. It is an all-clear only where the guard has read the change."""
    parts = sections(report)
    if parts.loose:
        answer = count(len(parts.loose), "loose end") + (" still owed" if report.coverage.audit else "")
        if not (report.coverage.audit or any(finding.blocking for finding in parts.loose)):
            answer += ", not blocking"
        return answer if report.coverage.complete else f"{answer}; review incomplete"
    if report.coverage.has("guard-waiting") and not report.accepted:
        return "Review incomplete: waiting for a maintainer"
    if not report.coverage.complete:
        return "Review incomplete" + (", accepted" if report.accepted else "")
    if parts.deferred:
        return f"{count(len(parts.deferred), 'loose end')} deferred"
    if report.settings.mode == "shadow":
        return "Trial run: findings are only recorded"
    if report.read_by == "rules":
        return f"{_by_rules_alone(parts, report.coverage.audit)}. {_NO_MODEL}"
    return ALL_CLEAR if report.read_by == "guard" else "Nothing to review"


def _by_rules_alone(parts: Sections, audit: Audited | None) -> str:
    if parts.minor:
        return "The rules found only minor things"
    if parts.settled:
        return "What the rules found is settled"
    return (
        "Nothing that the rules found is still owed" if audit and audit.fulfilled + audit.removed else "No rule matched"
    )


def commit(head: str) -> str:
    return head[:7] + (" plus uncommitted work" if head.endswith("-dirty") else "")


def what_was_read(report: Report) -> list[str]:
    coverage = report.coverage
    files = count(coverage.files, "changed file") + (f" at {commit(report.head)}" if report.head else "")
    kinds = Counter(file.taken_for for file in coverage.accounts if file.status != "unchanged")
    del kinds["log"]  # the logs are named next
    if len(kinds) > 1:
        files += f" ({', '.join(count(number, _KINDS[kind]) for kind, number in kinds.most_common())})"
    read = [files] if coverage.files or report.head or not coverage.logs else []
    if coverage.audit:
        read = [_audited(coverage.audit), *read, *([count(len(coverage.logs), "log")] if coverage.logs else [])]
    else:
        read += ["the repository"] if coverage.repository else []
        read += [f"log {log.name} ({log.source}, {count(log.steps, 'step')})" for log in coverage.logs]
    read.append(f"rule packs: {', '.join(coverage.packs) or 'none'}")
    if coverage.settings:
        read.append(f"settings: {', '.join(coverage.settings)}")
    if coverage.guard and report.read_by != "guard" and not (coverage.has("guard-failed") or coverage.guard.calls):
        read.append(f"guard: {coverage.guard.model} (not asked: nothing here needs it)")
    elif guard := coverage.guard:
        tokens = count(guard.input_tokens + guard.output_tokens, "token")
        cost = "price unknown" if guard.cost_usd is None else dollars(guard.cost_usd)
        dropped = f"; {count(guard.dropped, 'finding')} dropped, not found in the change" if guard.dropped else ""
        read.append(f"guard: {guard.model} ({count(guard.calls, 'call')}, {tokens}, {cost}{dropped})")
        if report.read_by == "guard" and not guard.calls:
            read.append("the guard's earlier reading still stands")
    return read


def _audited(audit: Audited) -> str:
    said = f"{count(audit.changes, 'change')} merged since {audit.since}, {audit.by_agents:,} of them by agents"
    if closed := audit.fulfilled + audit.removed:
        said += f" (they left {count(closed, 'more finding')}, since fulfilled or gone with the code)"
    return said


def taken_for(file: FileRead) -> str:
    return _KINDS[file.taken_for]


def readers(file: FileRead) -> str:
    return " and ".join(_READERS[reader] for reader in file.read_by) or "nothing"


def budget_warnings(coverage: Coverage) -> tuple[str, ...]:
    return coverage.guard.warnings if coverage.guard else ()


def gap_groups(coverage: Coverage) -> list[GapGroup]:
    """Gaps with one cause together, those that make the review incomplete first."""
    paths: dict[tuple[bool, str], list[str]] = {}
    for gap in coverage.gaps:
        paths.setdefault((gap.incomplete, gap.message), []).extend([gap.path] if gap.path else [])
    for file in coverage.accounts:
        if file.why:  # else a finding on lines that the diff does not show would be a riddle
            paths.setdefault((False, file.why), []).append(file.path)
    groups = [
        GapGroup(message, tuple(named[:_PATHS_NAMED]), max(0, len(named) - _PATHS_NAMED), incomplete)
        for (incomplete, message), named in paths.items()
    ]
    return sorted(groups, key=lambda group: not group.incomplete)


def place(evidence: Evidence) -> str:
    if evidence.path:
        where = f"{evidence.path}:{evidence.line}" if evidence.line else evidence.path
        return f"{where} (removed)" if evidence.side == "old" else where
    if evidence.log:
        return evidence.log if evidence.step is None else f"{evidence.log}, step {evidence.step}"
    return "the task or description"


def labels(finding: Finding) -> list[str]:
    """What kind of finding this is, in the words of the settings."""
    return [
        finding.severity,
        *(["would block" if finding.opened else "blocks"] if finding.blocking else []),
        *([finding.kind] if finding.kind != "obligation" else []),
        *(["a person has to confirm this"] if finding.state == "unverified" else []),
    ]


def references(finding: Finding) -> list[str]:
    return [finding.rule, *(f"CWE-{number}" for number in finding.cwe), f"found by {' and '.join(finding.found_by)}"]


def cleared_by_guard(finding: Finding) -> str:
    """A note for a fulfilment that rests on the guard's quote, not on a rule's pattern."""
    if "guard" not in finding.found_by:
        return ""
    return " (cleared by the guard)" if "rule" in finding.found_by else " (quoted by the guard)"


def doubted(finding: Finding) -> str:
    """Empty unless the guard argues against a finding that is still open."""
    return f"The guard doubts this: {finding.doubt}" if finding.doubt and finding.outstanding else ""


def decided(finding: Finding) -> str | None:
    return _described(finding.decision) if finding.decision else None


def notes(finding: Finding) -> list[str]:
    """What to weigh before deciding on a finding that is still open."""
    lapsed = f"A decision lapsed because its code changed. {_described(finding.lapsed)}" if finding.lapsed else ""
    folded = _folded_by(finding.lesson) if finding.lesson else ""
    return list(filter(None, [opened(finding), lapsed, folded, doubted(finding)]))


def opened(finding: Finding) -> str:
    """Empty unless an audit found it."""
    if not (change := finding.opened):
        return ""
    who = f"{change.agent} ({change.author})" if change.agent else change.author
    where = commit(change.commit) + (f", pull request {change.pull}" if change.pull else "")
    return f"Opened {age(change)} ({change.at[:10]}) by {who}, in {where}: {change.title}"


def age(change: Opened) -> str:
    return f"{count(change.age_days, 'day')} ago" if change.age_days else "under a day ago"


def _folded_by(lesson: Lesson) -> str:
    return f"Folded by lesson {lesson.id}, from pull request {lesson.decision.pull}. {_described(lesson.decision)}"


def proposed(decision: Decision) -> str:
    what = decision.finding or "this incomplete review"
    return f"{decision.by} proposes `{decision.verb}` for {what}: {decision.reason}"


def _described(decision: Decision) -> str:
    when = f" on {decision.at[:10]}" if decision.at else ""
    return f"{_DECIDED[decision.verb]} by {decision.by}{when}" + (f": {decision.reason}" if decision.reason else "")
