"""The report as SARIF 2.1.0, for code scanning and editors."""

import json
from collections.abc import Sequence
from importlib.metadata import version
from typing import Any
from urllib.parse import quote

from loose_ends.core.agent_log import AgentLog
from loose_ends.core.coverage import Gap
from loose_ends.core.finding import SEVERITY_RANK, Evidence, Finding
from loose_ends.core.settle import Report
from loose_ends.reports import feedback, wording

_LEVEL = {"high": "error", "medium": "warning", "low": "note"}
_SECURITY_SEVERITY = {"high": "8.0", "medium": "5.0", "low": "2.0"}  # inside GitHub's bands of those names


def render(report: Report, logs: Sequence[AgentLog]) -> str:
    # Code scanning ignores `suppressions`. It closes an alert only when its result is gone.
    findings = [finding for finding in report.findings if finding.owed and not finding.shadow]
    gravest = {finding.rule: finding for finding in sorted(findings, key=lambda it: SEVERITY_RANK[it.severity])}
    rules = [_rule(gravest[rule]) for rule in sorted(gravest)]
    run = {
        "tool": {"driver": {"name": "Loose Ends", "version": version("loose-ends"), "rules": rules}},
        "invocations": [
            {
                "executionSuccessful": report.coverage.complete,
                "toolExecutionNotifications": [_notification(gap) for gap in report.coverage.gaps],
            }
        ],
        "properties": {
            "verdict": report.verdict,
            "readBy": report.read_by,
            "headline": wording.headline(report),
            "agentPrompt": feedback.agent_feedback(report),
        },
        "results": [_result(finding) for finding in findings],
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return json.dumps({"$schema": schema, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"


def _rule(example: Finding) -> dict[str, Any]:
    tags = ["security", *(f"external/cwe/cwe-{number}" for number in dict.fromkeys(example.cwe))]
    return {
        "id": example.rule,
        "shortDescription": {"text": example.rule},
        "defaultConfiguration": {"level": _LEVEL[example.severity]},
        "properties": {"tags": tags, "security-severity": _SECURITY_SEVERITY[example.severity]},
    }


def _result(finding: Finding) -> dict[str, Any]:
    result = {
        "ruleId": finding.rule,
        "level": _LEVEL[finding.severity],
        "message": _message(f"{finding.subject}: {finding.action} {finding.risk} {wording.doubted(finding)}".rstrip()),
        "locations": [_location(finding.created_by)],
        "relatedLocations": [{"id": number, **_location(it)} for number, it in enumerate(finding.related, 1)],
        # GitHub matches alerts by the first alone. Left to itself it hashes the line, which all steps of a log share.
        "partialFingerprints": {"primaryLocationLineHash": f"{finding.id}:1", "looseEndsFinding/v1": finding.id},
        "properties": {"kind": finding.kind, "state": finding.state, "blocking": finding.blocking},
    }
    if finding.state == "deferred":  # for editors
        result["suppressions"] = [{"kind": "external", "justification": wording.decided(finding) or finding.state}]
    return result


def _location(evidence: Evidence) -> dict[str, Any]:
    """Code scanning wants a file and a line for every result, so a step or a removed line points at its file's top."""
    in_file = evidence.line and evidence.side != "old"
    region = {"startLine": evidence.line, "snippet": {"text": evidence.quote}} if in_file else {"startLine": 1}
    uri = quote(evidence.path or evidence.log or "description", errors="replace")
    return {
        "physicalLocation": {"artifactLocation": {"uri": uri}, "region": region},
        "message": _message(f"{evidence.label or ''} {wording.place(evidence)}: {evidence.quote}".lstrip()),
    }


def _notification(gap: Gap) -> dict[str, Any]:
    sentence = f"{gap.path}: {gap.message}" if gap.path else gap.message
    return {"level": "error" if gap.incomplete else "note", "message": _message(sentence)}


def _message(text: str) -> dict[str, str]:
    """In a SARIF message, square brackets make a link."""
    return {"text": text.replace("\\", "\\\\").replace("[", "\\[").replace("]", "\\]")}
