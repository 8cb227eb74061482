"""What a report may say of a finding where it will be shown."""

from dataclasses import replace
from itertools import groupby

from loose_ends.core.finding import OTHER_RULE, Evidence, Finding, digest
from loose_ends.core.settle import Report
from loose_ends.reports.markup import Site

_RUN = 3  # words in a row that make a quotation; fewer only name a resource
_PUNCTUATION = "`'\"“”.,:;()"
_HOW_TO_SEE = "For the details, run `loose-ends review` yourself{}."
_MERGED = "already merged"


def report_for(report: Report, site: Site) -> Report:
    return replace(report, findings=tuple(finding_for(finding, site) for finding in report.findings))


def finding_for(finding: Finding, site: Site) -> Finding:
    if not site.show_logs:
        finding = _without_log_text(finding)
    if not site.public:
        return finding
    by_guard = "guard" in finding.found_by
    if site.merged and finding.state != "fulfilled":
        # Even its rule and its line would tell where to look.
        nowhere = replace(finding, rule=OTHER_RULE, cwe=(), created_by=Evidence("", log=_MERGED))
        return replace(_wordless(nowhere, "the code is merged"), subject="A loose end", fulfilled_by=None)
    if not site.show_logs and (finding.created_by.log or (by_guard and any(it.log for it in _cited(finding)))):
        return _wordless(finding, "it is about the agent's log", ", with `--log`")
    if finding.private:
        return _wordless(finding, "its rule is from a private pack")
    # Only a high finding has been shown to be new. The guard rates the rest by what merged code already allows.
    if finding.found_by == ("guard",) and finding.severity == "low" and finding.state != "fulfilled":
        return _wordless(finding, "it may concern code that is already merged")
    new = finding.severity == "high" and finding.owed
    related = finding.related if new or not by_guard else ()
    return replace(finding, argument=finding.argument if new else None, doubt=None, related=related)


def may_show_fix(finding: Finding, site: Site) -> bool:
    """A patch tells all that the finding's own words would, and is written from them."""
    retells_log = not site.show_logs and any(evidence.log for evidence in _cited(finding))
    return not retells_log and finding_for(finding, site).risk == finding.risk


def is_from_hidden_log(finding: Finding) -> bool:
    """Of a finding that `finding_for` gave."""
    return finding.created_by.log is not None and not finding.created_by.quote


def _wordless(finding: Finding, why: str, how: str = "") -> Finding:
    """Built anew from what may be shown, so that a field added later stays out."""
    return Finding(
        kind=finding.kind,
        state=finding.state,
        severity=finding.severity,
        rule=finding.rule,
        found_by=finding.found_by,
        subject=finding.rule,
        action=_HOW_TO_SEE.format(how),
        risk=f"Not shown on a public repository, because {why}.",
        created_by=finding.created_by,
        anchor=digest(finding.anchor),
        fingerprint=finding.fingerprint,
        cwe=finding.cwe,
        fulfilled_by=finding.fulfilled_by,
        lead=finding.lead,
        private=finding.private,
        id=finding.id,
        required=finding.required,
        shadow=finding.shadow,
        blocking=finding.blocking,
        decision=finding.decision,
        lapsed=finding.lapsed,
    )


def _cited(finding: Finding) -> list[Evidence]:
    return [evidence for evidence in (finding.created_by, finding.fulfilled_by, *finding.related) if evidence]


def _without_log_text(finding: Finding) -> Finding:
    """A finding's own sentences can repeat a command, its output or the task. The resource's name stays."""
    from_log = [evidence for evidence in _cited(finding) if evidence.log]
    if not from_log:
        return finding
    quoted = {run for evidence in from_log for run in _runs(evidence.quote.split())}
    return replace(
        finding,
        subject=_elided(finding.subject, quoted),
        action=_elided(finding.action, quoted),
        risk=_elided(finding.risk, quoted),
        created_by=_unquoted(finding.created_by),
        fulfilled_by=finding.fulfilled_by and _unquoted(finding.fulfilled_by),
        related=tuple(map(_unquoted, finding.related)),
        # These retell the log in other words.
        argument=None,
        doubt=None,
        command=None,
    )


def _unquoted(evidence: Evidence) -> Evidence:
    return replace(evidence, quote="") if evidence.log else evidence


def _elided(text: str, quoted: set[tuple[str, ...]]) -> str:
    words = text.split()
    hidden = {start + offset for start, run in enumerate(_runs(words)) if run in quoted for offset in range(_RUN)}
    stretches = groupby(enumerate(words), key=lambda numbered: numbered[0] in hidden)
    return " ".join("[…]" if is_hidden else " ".join(word for _, word in some) for is_hidden, some in stretches)


def _runs(words: list[str]) -> list[tuple[str, ...]]:
    bare = [word.strip(_PUNCTUATION) for word in words]
    return [tuple(bare[start : start + _RUN]) for start in range(len(bare) - _RUN + 1)]
