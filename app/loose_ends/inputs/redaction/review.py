"""A review's way in and out: logs that agree on what a placeholder means, and a ledger that is safe to show."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from loose_ends.core.agent_log import AgentLog
from loose_ends.core.change import Change
from loose_ends.core.finding import Evidence, Finding, fingerprint_of
from loose_ends.core.ledger import Ledger
from loose_ends.core.limits import CWES_PER_FINDING, shortened
from loose_ends.core.placeholder import PLACEHOLDER, is_numbered, numbered
from loose_ends.inputs.redaction.documents import rewritten, texts_of
from loose_ends.inputs.redaction.redactor import Redactor


def texts_of_change(change: Change) -> list[str]:
    """Each file's changed lines stay together, since often only its neighbours show a line to be a secret."""
    files = ("\n".join(line.text for line in file.lines()) for file in change.files)
    return [*texts_of(change.logs), change.task or "", change.description or "", *files]


def in_agreement(logs: Sequence[AgentLog], redactor: Redactor) -> tuple[AgentLog, ...]:
    """Logs in which one value is one word, and two values are two, however each log was redacted.

    A tag gives way to its value where another log shows that. Numbers start again in each log, so they are told apart.
    """
    held = [dict.fromkeys(it for text in texts_of(log) for it in PLACEHOLDER.findall(text)) for log in logs if logs[1:]]
    if not any(held):
        return tuple(logs)
    redactor.learn(texts_of(logs))
    unused = (it for it in map(numbered, count(1)) if not any(it in placeholders for placeholders in held))
    agreed, taken = [], set[str]()
    for log, placeholders in zip(logs, held, strict=True):
        tags = {it: redactor.tagged(it) for it in placeholders if not is_numbered(it)}
        words = {it: redactor.values.get(tag, tag) for it, tag in tags.items()}
        words |= {it: next(unused) for it in placeholders if it in taken}
        taken.update(filter(is_numbered, placeholders))
        agreed.append(_with_words(log, words))
    return tuple(agreed)


def _with_words(log: AgentLog, words: dict[str, str]) -> AgentLog:
    def word(placeholder: re.Match[str]) -> str:
        return words.get(placeholder[0], placeholder[0])

    return rewritten(log, lambda text: PLACEHOLDER.sub(word, text))


def without_telling_digests(finding: Finding, redactor: Redactor) -> Finding:
    """A finding's id and fingerprint are hashes, against which a guess at a log's password could be tried."""
    if finding.created_by.log is None:
        return finding
    anchor, quote = redactor.portable((finding.anchor, finding.created_by.quote))
    if anchor != finding.anchor:
        return replace(finding, anchor=anchor, fingerprint=fingerprint_of(anchor))
    if quote != finding.created_by.quote and finding.fingerprint != fingerprint_of(anchor):
        return replace(finding, fingerprint=fingerprint_of(quote))
    return finding


def fit_to_show(ledger: Ledger, redactor: Redactor) -> Ledger:
    """Redacted first and shortened after, so that no secret is cut in half and missed."""
    redacted = redactor.shown(ledger)
    return replace(redacted, findings=tuple(map(_within_limits, redacted.findings)))


def _within_limits(finding: Finding) -> Finding:
    return replace(
        finding,
        cwe=finding.cwe[:CWES_PER_FINDING],
        command=finding.command if finding.owed and not PLACEHOLDER.search(finding.command or "") else None,
        created_by=_short_quote(finding.created_by),
        fulfilled_by=finding.fulfilled_by and _short_quote(finding.fulfilled_by),
        related=tuple(map(_short_quote, finding.related)),
    )


def _short_quote(evidence: Evidence) -> Evidence:
    return replace(evidence, quote=shortened(evidence.quote.strip()))
