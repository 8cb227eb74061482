"""The report as GitHub shows it: the check run, the summary comment, inline comments and annotations."""

from collections.abc import Iterator, Sequence

from loose_ends.core.agent_log import AgentLog
from loose_ends.core.finding import Evidence, Finding
from loose_ends.core.fix import why_no_patch
from loose_ends.core.settle import Report
from loose_ends.reports import feedback, markup, wording
from loose_ends.reports.markup import Site
from loose_ends.reports.privacy import finding_for, report_for

# GitHub takes 65,535, counted in bytes; the rest is left for the publisher's heading and markers.
_SUMMARY_BYTES = 62_000
_ICON = {"high": "🔴", "medium": "🟡", "low": "🔵"}


def render(report: Report, logs: Sequence[AgentLog]) -> str:
    return f"## Loose Ends: {title(report)}\n\n{_summary(report, Site(), len(report.findings) + 50)}\n"


def title(report: Report) -> str:
    return "Skipped: not an agent's pull request" if report.conclusion == "skipped" else wording.headline(report)


def summary(report: Report, site: Site) -> str:
    """As much of the report as GitHub takes. Lists are shortened, and say so, until it fits."""
    if report.conclusion == "skipped":
        return "The settings say `review: agents`, and nothing points to an agent, so this was not reviewed."
    report = report_for(report, site)
    most = 200
    while len((body := _summary(report, site, most)).encode()) > _SUMMARY_BYTES and most:
        most = most * 2 // 3
    return body


def inline_comment(
    finding: Finding, report: Report, site: Site, *, takes_replies: bool = True, fix_url: str | None = None
) -> str:
    finding = finding_for(finding, site)
    if not finding.outstanding:
        mark = "⏳" if finding.state == "deferred" else "✅"
        return f"{mark} {_subject(finding)}: {_outcome(finding, report, site)}"
    verb = "confirm" if finding.state == "unverified" else "defer"
    how, rest = (
        ("reply", "reason") if takes_replies else ("write in the conversation, not here,", f"{finding.id} reason")
    )
    hint = f"To go on without a fix, {how} `/loose-ends waive {rest}` or `/loose-ends {verb} {rest}`."
    blocks = [_heading(finding), *_explanation(finding, report, site, finding.related)]
    if fix_url:
        blocks.append(f"🔧 [A fix]({fix_url}), checked by a second review.")
    elif report.read_by == "guard" and not why_no_patch(finding):
        hint += f" `/loose-ends fix {finding.id}` asks for a patch."
    return "\n\n".join([*blocks, f"<sub>{hint}</sub>"])


def annotation_message(finding: Finding, site: Site) -> str:
    """Plain text: GitHub renders no Markdown in an annotation."""
    finding = finding_for(finding, site)
    references = " · ".join([finding.id, *wording.references(finding)])
    return "\n\n".join(filter(None, [finding.action, f"Risk: {finding.risk}", *wording.notes(finding), references]))


def _summary(report: Report, site: Site, most: int) -> str:
    parts = wording.sections(report)
    blocks = [*_proposals(report, most), *_incomplete(report, site, most)]
    blocks += [f"> [!IMPORTANT]\n> {markup.text(warning)}" for warning in wording.budget_warnings(report.coverage)]
    for finding in parts.loose[:most]:
        evidence = (finding.created_by, *finding.related)
        blocks += [f"#### {_heading(finding)}", *_explanation(finding, report, site, evidence)]
    blocks += _cut(parts.loose, most)
    for heading, findings in (("Deferred", parts.deferred), ("Minor", parts.minor), ("Settled", parts.settled)):
        if findings:
            rows = "\n".join(_row(finding, report, site) for finding in findings[:most])
            blocks.append(markup.folded(f"{heading} ({len(findings)})", "\n\n".join([rows, *_cut(findings, most)])))
    if most and (to_paste := feedback.agent_feedback(report)):
        blocks.append(markup.folded(feedback.HEADING, markup.block(to_paste)))
    if parts.loose and site.repository_url:
        blocks.append(_how_to_go_on(parts.loose[0]))
    return "\n\n".join([*blocks, *_files(report, most), _coverage(report, most)])


def _files(report: Report, most: int) -> Iterator[str]:
    files = report.coverage.accounts
    rows = [
        f"- {markup.code(file.path)}: {wording.taken_for(file)}, read by {wording.readers(file)}"
        for file in files[:most]
    ]
    if left := len(files) - len(rows):
        rows.append(f"- …and {left:,} more. `loose-ends review --format json` lists them all.")
    if files:
        yield markup.folded(f"Files ({len(files):,})", "\n".join(rows))


def _heading(finding: Finding) -> str:
    return f"{_ICON[finding.severity]} {_subject(finding)} · {', '.join(wording.labels(finding))}"


def _subject(finding: Finding) -> str:
    return f"**{markup.text(finding.subject).strip()}**"


def _explanation(finding: Finding, report: Report, site: Site, evidence: Sequence[Evidence]) -> Iterator[str]:
    yield f"**Do:** {markup.text(finding.action)}<br>\n**Risk:** {markup.text(finding.risk)}"
    if finding.command:
        yield f"**Run:**\n{markup.block(finding.command)}"
    if finding.argument:
        yield f"**Why:** {markup.text(finding.argument)}"
    yield from map(markup.text, wording.notes(finding))
    for item in evidence:
        where = " ".join(filter(None, [markup.text(item.label or ""), markup.place(item, report, site)]))
        yield f"{where}\n{markup.block(item.quote)}" if markup.may_quote(item, site) else f"{where} (not quoted here)"
    yield f"<sub>{markup.code(finding.id)} · {markup.text(' · '.join(wording.references(finding)))}</sub>"


def _row(finding: Finding, report: Report, site: Site) -> str:
    where = markup.place(finding.created_by, report, site)
    return f"- {_subject(finding)} ({where}, {markup.code(finding.id)}): {_outcome(finding, report, site)}"


def _outcome(finding: Finding, report: Report, site: Site) -> str:
    if finding.state == "fulfilled" and (proof := finding.fulfilled_by):
        quote = f": {markup.code(proof.quote)}" if markup.may_quote(proof, site) else ""
        return f"Fulfilled at {markup.place(proof, report, site)}{quote}{wording.cleared_by_guard(finding)}"
    if finding.outstanding:
        return markup.text(" ".join([finding.action, *wording.notes(finding)]))
    return markup.text(wording.decided(finding) or "Fulfilled")


def _cut(findings: Sequence[Finding], most: int) -> list[str]:
    left = len(findings) - most
    return [f"…and {left:,} more that did not fit. `loose-ends review` lists them all."] if left > 0 else []


def _how_to_go_on(example: Finding) -> str:
    return (
        f"<sub>Push a fix, or comment `/loose-ends waive {example.id} reason`. "
        "Use `defer` to keep it for later, `confirm` if it was done elsewhere, or `wrong` for a false alarm.</sub>"
    )


def _proposals(report: Report, most: int) -> Iterator[str]:
    if report.proposals:
        lines = [f"> - {markup.text(wording.proposed(each))}" for each in report.proposals[:most]]
        lines += [f"> - …and {len(report.proposals) - most:,} more"] if len(report.proposals) > most else []
        heading = "> **Waiting for a click** on **Confirm proposal**, at the top of the Loose Ends check."
        yield "\n".join(["> [!NOTE]", heading, *lines])


def _incomplete(report: Report, site: Site, most: int) -> Iterator[str]:
    groups = [group for group in wording.gap_groups(report.coverage) if group.incomplete]
    if not groups:
        return
    lines = ["**Not everything was reviewed.**", *(f"- {_gap(group)}" for group in groups[: most + 1])]
    if len(groups) > most + 1:
        lines.append(f"- …and {len(groups) - most - 1:,} more")
    if accepted := report.accepted:
        lines += ["", markup.text(f"Accepted for this commit by {accepted.by}: {accepted.reason}")]
    elif site.repository_url:
        # Trying again mends a failure. It does nothing for a review that lacks only a guard.
        again = "" if report.coverage.undisturbed else "`/loose-ends review` to try again, or "
        lines += ["", f"Comment {again}`/loose-ends accept reason` to go on without it."]
    yield "\n".join(["> [!WARNING]", *(f"> {line}".rstrip() for line in lines)])


def _coverage(report: Report, most: int) -> str:
    coverage = report.coverage
    sentences = [f"Read: {markup.text(' · '.join(wording.what_was_read(report)[: most + 5]))}."]
    if coverage.agent:
        sentences.append(f"An agent's work, by {markup.text(coverage.agent)}.")
    sentences += [_gap(group) for group in wording.gap_groups(coverage) if not group.incomplete][: most + 5]
    return f"<sub>{' '.join(sentences)}</sub>"


def _gap(group: wording.GapGroup) -> str:
    paths = ", ".join(map(markup.code, group.paths)) + (f" and {group.more:,} more" if group.more else "")
    return f"{paths}: {markup.text(group.message)}" if paths else markup.text(group.message)
