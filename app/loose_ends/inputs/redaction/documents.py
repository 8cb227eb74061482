"""Redacts a whole log or ledger."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from loose_ends.core.agent_log import AgentLog, Edit, Step
from loose_ends.core.finding import Evidence, Finding
from loose_ends.core.ledger import Ledger
from loose_ends.inputs.redaction.redactor import Redactor

_Document = TypeVar("_Document")
_Rewrite = Callable[[str], str]


def redact_log(log: AgentLog, redactor: Redactor) -> AgentLog:
    return _redacted(log, _rewrite_log, redactor)


def redact_ledger(ledger: Ledger, redactor: Redactor) -> Ledger:
    return _redacted(ledger, _rewrite_ledger, redactor)


def _redacted(
    document: _Document, rewrite: Callable[[_Document, _Rewrite], _Document], redactor: Redactor
) -> _Document:
    """All texts are redacted together, so that what one of them shows to be a secret is hidden in each."""
    texts: dict[str, str] = {}
    rewrite(document, lambda text: texts.setdefault(text, text))
    redacted = dict(zip(texts, redactor.redact_all(list(texts)), strict=True))
    return rewrite(document, redacted.__getitem__)


def _rewrite_log(log: AgentLog, new: _Rewrite) -> AgentLog:
    return replace(
        log,
        task=log.task and new(log.task),
        steps=tuple(_rewrite_step(step, new) for step in log.steps),
        final_message=log.final_message and new(log.final_message),
    )


def _rewrite_step(step: Step, new: _Rewrite) -> Step:
    return replace(
        step,
        asked=new(step.asked),
        said=new(step.said),
        tool=new(step.tool),
        command=step.command and new(step.command),
        arguments=new(step.arguments),
        edits=tuple(Edit(new(edit.path), new(edit.old), new(edit.new), edit.deleted) for edit in step.edits),
        output=new(step.output),
        cwd=step.cwd and new(step.cwd),
        delegated=step.delegated and new(step.delegated),
    )


def _rewrite_ledger(ledger: Ledger, new: _Rewrite) -> Ledger:
    findings = tuple(_rewrite_finding(finding, new) for finding in ledger.findings)
    gaps = tuple(replace(gap, message=new(gap.message)) for gap in ledger.coverage.gaps)
    return replace(ledger, findings=findings, coverage=replace(ledger.coverage, gaps=gaps))


def _rewrite_finding(finding: Finding, new: _Rewrite) -> Finding:
    def quoted(evidence: Evidence) -> Evidence:
        return replace(evidence, quote=new(evidence.quote))

    return replace(
        finding,
        created_by=quoted(finding.created_by),
        fulfilled_by=finding.fulfilled_by and quoted(finding.fulfilled_by),
        related=tuple(map(quoted, finding.related)),
        subject=new(finding.subject),
        action=new(finding.action),
        risk=new(finding.risk),
        anchor=new(finding.anchor),
        argument=finding.argument and new(finding.argument),
        doubt=finding.doubt and new(finding.doubt),
    )
