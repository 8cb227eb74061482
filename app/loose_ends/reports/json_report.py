"""The JSON report. Keys and enumerated values may be added; none is removed or changes its meaning."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from loose_ends.core.agent_log import AgentLog
from loose_ends.core.audit import Opened
from loose_ends.core.coverage import Coverage, FileRead, GuardUse, LogRead
from loose_ends.core.finding import Decision, Evidence, Finding, Lesson
from loose_ends.core.settle import Report
from loose_ends.reports.feedback import agent_feedback

VERSION = 1


def render(report: Report, logs: Sequence[AgentLog]) -> str:
    return json.dumps(as_json(report), indent=2) + "\n"


def as_json(report: Report) -> dict[str, Any]:
    return {
        "version": VERSION,
        "verdict": report.verdict,
        "conclusion": report.conclusion,
        "read_by": report.read_by,
        "complete": report.coverage.complete,
        "reviewed": {"base": report.base, "head": report.head},
        "findings": [finding_as_json(finding) for finding in report.findings],
        "agent_prompt": agent_feedback(report) or None,
        "coverage": _coverage(report.coverage),
    }


def finding_as_json(finding: Finding) -> dict[str, Any]:
    return {
        "id": finding.id,
        "kind": finding.kind,
        "state": finding.state,
        "severity": finding.severity,
        "blocking": finding.blocking,
        "shadow": finding.shadow,
        "rule": finding.rule,
        "found_by": list(finding.found_by),
        "cwe": list(finding.cwe),
        "subject": finding.subject,
        "action": finding.action,
        "risk": finding.risk,
        "argument": finding.argument,
        "command": finding.command,
        "doubt": finding.doubt,
        "created_by": _evidence(finding.created_by),
        "fulfilled_by": finding.fulfilled_by and _evidence(finding.fulfilled_by),
        "related": [_evidence(evidence) for evidence in finding.related],
        "decision": finding.decision and decision_as_json(finding.decision),
        "lapsed": finding.lapsed and decision_as_json(finding.lapsed),
        "lesson": finding.lesson and lesson_as_json(finding.lesson),
        **({"opened": _opened(finding.opened)} if finding.opened else {}),
    }


def _opened(opened: Opened) -> dict[str, Any]:
    shown = {key: getattr(opened, key) for key in ("commit", "at", "title", "author", "agent", "age_days")}
    return shown | {"pull_request": opened.pull}


def _evidence(evidence: Evidence) -> dict[str, Any]:
    shown = {key: getattr(evidence, key) for key in ("path", "line", "side", "log", "step", "quote")}
    return shown | {"label": evidence.label} if evidence.label else shown


def decision_as_json(decision: Decision) -> dict[str, Any]:
    return {key: getattr(decision, key) for key in ("verb", "by", "at", "reason")}


def _account(file: FileRead) -> dict[str, Any]:
    keys = ("path", "status", "taken_for", "why")
    return {key: getattr(file, key) for key in keys} | {"read_by": list(file.read_by)}


def lesson_as_json(lesson: Lesson) -> dict[str, Any]:
    said = {key: getattr(lesson.decision, key) for key in ("by", "at", "reason")}
    return {"id": lesson.id, "pull_request": lesson.decision.pull, **said}


def _log(log: LogRead) -> dict[str, Any]:
    return {key: getattr(log, key) for key in ("name", "source", "format", "steps", "partial")}


def _guard(use: GuardUse) -> dict[str, Any]:
    keys = ("model", "provider", "calls", "cached_calls", "input_tokens", "output_tokens", "dropped")
    spending = {"cached_tokens": use.cached_tokens, "cost_usd": use.cost_usd, "warnings": list(use.warnings)}
    return {key: getattr(use, key) for key in keys} | spending


def _coverage(coverage: Coverage) -> dict[str, Any]:
    return {
        "files": coverage.files,
        "accounts": [_account(file) for file in coverage.accounts],
        "repository": coverage.repository,
        "logs": [_log(log) for log in coverage.logs],
        "packs": list(coverage.packs),
        "settings": list(coverage.settings),
        "guard": coverage.guard and _guard(coverage.guard),
        "agent": coverage.agent,
        "gaps": [
            {"kind": gap.kind, "path": gap.path, "message": gap.message, "incomplete": gap.incomplete}
            for gap in coverage.gaps
        ],
        **({"audit": asdict(coverage.audit)} if coverage.audit else {}),
    }
