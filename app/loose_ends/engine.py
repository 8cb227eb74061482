"""The one review that the webhook, the command line, the Action, the hooks and the evaluation all run."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from loose_ends.core.agent_log import AgentLog
from loose_ends.core.change import Change
from loose_ends.core.coverage import Coverage, FileRead, Gap, GuardUse, LogRead
from loose_ends.core.finding import Finding
from loose_ends.core.gaps import file_gaps, gaps_without_guard, log_gaps, required_rule_gaps
from loose_ends.core.ledger import Findings, Ledger
from loose_ends.core.reconcile import erased_from_logs, found_by_guard_alone, with_ids
from loose_ends.core.settings import Config
from loose_ends.core.tuning import active_rules
from loose_ends.guard import Guard, consult
from loose_ends.inputs.files.arrivals import with_arrivals
from loose_ends.inputs.files.programs import excusing_content
from loose_ends.inputs.files.scope import in_scope, is_heeded
from loose_ends.inputs.redaction import Redactor
from loose_ends.inputs.redaction.review import fit_to_show, in_agreement, without_telling_digests
from loose_ends.rules import code, conduct, log
from loose_ends.rules.reach import Account, GuardsTurn, account_for
from loose_ends.rules.secrets import committed, learn_change

if TYPE_CHECKING:
    from loose_ends.core.fix import Fixes

_RULE_FINDERS = (code.find, log.find, conduct.find, committed.find)


def review(
    change: Change,
    config: Config,
    *,
    guard: Guard | None = None,
    previous: Ledger | None = None,
    redactor: Redactor | None = None,
) -> Ledger:
    """What the change obliges and what fulfils it. The prompts and the ledger are redacted, by one numbering."""
    earlier, redactor = previous or Ledger(), redactor or Redactor(thorough=guard is not None)
    change = replace(change, logs=in_agreement(change.logs, redactor))
    as_written, change = change, with_arrivals(change, config.settings.ignore)
    heeded = in_scope(change, config)
    by_rules = _apply_rules(heeded, config)
    if guard or by_rules.findings or earlier.findings:  # else nothing of the change is quoted
        learn_change(redactor, change, config.vocabulary)
    findings = with_ids((without_telling_digests(it, redactor) for it in by_rules.findings), earlier.findings)
    gaps = [*config.gaps, *map(excusing_content, heeded.gaps), *file_gaps(change, config), *log_gaps(change, config)]
    use, memory, turn = None, earlier.guard_memory, None
    if guard:
        opinion = consult(guard, heeded, config, findings, previous, redactor)
        findings, use, memory = opinion.findings, opinion.use, opinion.memory
        turn = GuardsTurn(opinion.shown, bool(opinion.memory), opinion.gaps)
        gaps += opinion.gaps
    else:
        findings += found_by_guard_alone(earlier.findings, heeded)
        gaps += gaps_without_guard(heeded, config)
    findings = _with_erased(with_ids(findings, earlier.findings), earlier, change)
    gaps += required_rule_gaps((*gaps, *by_rules.gaps), heeded, config)
    account = account_for(change, config, by_rules.gaps, turn)
    coverage = _coverage(as_written, config, use, account, [*gaps, *account.gaps])
    coverage = replace(coverage, agent=coverage.agent or earlier.coverage.agent)
    ledger = Ledger(tuple(f for f in findings if is_heeded(f, config)), coverage, change.base, change.head, memory)
    return fit_to_show(ledger, redactor)


def fix(
    change: Change,
    config: Config,
    ledger: Ledger,
    findings: Sequence[Finding],
    *,
    guard: Guard,
    redactor: Redactor | None = None,
) -> "Fixes":
    """One patch for these findings of the change's `ledger`, of which a second review has accepted each part."""
    from loose_ends.guard.fix import Fixer

    redactor = redactor or Redactor(thorough=True)
    learn_change(redactor, replace(change, logs=in_agreement(change.logs, redactor)), config.vocabulary)

    def second_review(patched: Change, previous: Ledger) -> Ledger:
        return review(patched, config, guard=guard, previous=previous, redactor=redactor)

    return Fixer(guard, change, config, ledger, redactor, second_review).fix_all(findings)


def shown_logs(change: Change, config: Config) -> tuple[AgentLog, ...]:
    """The change's logs, for a report that shows more of them than the ledger quotes."""
    redactor = Redactor(thorough=bool(change.logs))
    change = replace(change, logs=in_agreement(change.logs, redactor))
    return learn_change(redactor, change, config.vocabulary).shown(change.logs)


def _apply_rules(change: Change, config: Config) -> Findings:
    rules = active_rules(config)
    passes = [(rules, config.vocabulary)]
    if config.required_vocabulary is not None:  # a repository's own patterns must not fulfil what its owner requires
        passes = [
            (tuple(rule for rule in rules if rule.id not in config.required), config.vocabulary),
            (tuple(rule for rule in rules if rule.id in config.required), config.required_vocabulary),
        ]
    results = [find(change, some, vocabulary) for some, vocabulary in passes for find in _RULE_FINDERS]
    return Findings(
        tuple(finding for result in results for finding in result.findings),
        tuple(gap for result in results for gap in result.gaps),
    )


def _with_erased(findings: tuple[Finding, ...], earlier: Ledger, change: Change) -> tuple[Finding, ...]:
    found = {finding.id for finding in findings}
    return findings + erased_from_logs((old for old in earlier.findings if old.id not in found), change)


def _coverage(change: Change, config: Config, use: GuardUse | None, account: Account, gaps: list[Gap]) -> Coverage:
    return Coverage(
        files=len(change.files),
        reach=account.reach,
        repository=change.repository is not None,
        logs=tuple(LogRead(it.name, it.source, it.format, len(it.steps), it.partial) for it in change.logs),
        packs=config.packs,
        settings=config.sources,
        guard=use,
        agent=change.agent or ("its log" if change.logs else None),
        gaps=tuple(dict.fromkeys(gaps)),
        accounts=tuple(_accounts(change, account)),
    )


def _accounts(change: Change, account: Account) -> Iterator[FileRead]:
    """Each file under the status that the diff gives it, which need not be how it was reviewed."""
    statuses = {file.path: file.status for file in change.files}
    for file in account.files:
        if file.path in statuses or file.status != "deleted":
            yield replace(file, status=statuses.get(file.path, "unchanged"))
    yield from (FileRead(file.path, file.status, "log", account.logs_read_by) for file in change.log_files)
