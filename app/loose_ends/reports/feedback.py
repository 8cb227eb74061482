"""What to tell the agent so that it closes its own loose ends."""

from loose_ends.core.finding import Finding
from loose_ends.core.settle import Report
from loose_ends.reports import wording
from loose_ends.reports.privacy import is_from_hidden_log

HEADING = "Paste this to the agent"
_MOST = 20


def agent_feedback(report: Report) -> str:
    """Empty where nothing is left. What arose in a log that may not be quoted stays out."""
    loose = [finding for finding in wording.sections(report).loose if not is_from_hidden_log(finding)]
    if not loose:
        return ""
    lines = [f"Loose Ends found {wording.count(len(loose), 'follow-up')} that your work left undone:", ""]
    lines += [_item(number, finding) for number, finding in enumerate(loose[:_MOST], 1)]
    if len(loose) > _MOST:
        lines.append(f"…and {len(loose) - _MOST} more; `loose-ends review` lists them all.")
    lines += ["", "Do each one, and touch nothing else. If one cannot or should not be done, tell the user why."]
    return "\n".join(lines)


def _item(number: int, finding: Finding) -> str:
    where = wording.place(finding.created_by)
    item = f"{number}. {finding.subject} ({where}): {finding.action} Risk: {finding.risk} {wording.doubted(finding)}"
    return " ".join(item.split()) + (f" This would close it: {finding.command}" if finding.command else "")
