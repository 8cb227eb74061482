"""Making a ledger's quotes safe to store and to show."""

from collections.abc import Iterator
from dataclasses import replace

from loose_ends.core.change import Change
from loose_ends.core.finding import Evidence, Finding
from loose_ends.core.ledger import Ledger
from loose_ends.core.limits import CWES_PER_FINDING, shortened
from loose_ends.inputs.redaction import Redactor, redact_ledger


def fit_to_show(ledger: Ledger, change: Change, redactor: Redactor) -> Ledger:
    """Redacted first and shortened after, so that no secret is cut in half and missed."""
    redactor.learn(_cited_texts(ledger, change))
    redacted = redact_ledger(ledger, redactor)
    return replace(redacted, findings=tuple(map(_within_limits, redacted.findings)))


def _cited_texts(ledger: Ledger, change: Change) -> Iterator[str]:
    """What surrounds each quote: often only that shows a quoted value to be a secret."""
    cited = [evidence for f in ledger.findings for evidence in (f.created_by, f.fulfilled_by, *f.related) if evidence]
    paths = {evidence.path for evidence in cited}
    steps = {(evidence.log, evidence.step) for evidence in cited}
    yield from ("\n".join(line.text for line in file.lines()) for file in change.files if file.path in paths)
    for log in change.logs:
        for step in log.steps:
            if (log.name, step.index) in steps:
                yield from (step.command or step.arguments, step.output)


def _within_limits(finding: Finding) -> Finding:
    return replace(
        finding,
        cwe=finding.cwe[:CWES_PER_FINDING],
        created_by=_short_quote(finding.created_by),
        fulfilled_by=finding.fulfilled_by and _short_quote(finding.fulfilled_by),
        related=tuple(map(_short_quote, finding.related)),
    )


def _short_quote(evidence: Evidence) -> Evidence:
    return replace(evidence, quote=shortened(evidence.quote.strip()))
