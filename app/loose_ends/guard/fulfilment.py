"""What counts as proof that something was done: code that runs, or a step that worked. Never anyone's say-so."""

import re
from collections.abc import Sequence

from loose_ends.core.finding import Evidence, Finding
from loose_ends.core.settings import Config
from loose_ends.guard.citations import cited_path, in_step, nearest_steps, source_text
from loose_ends.guard.comments import without_comments
from loose_ends.guard.log_view import deeds
from loose_ends.guard.quotes import find_quote
from loose_ends.guard.replies import Citation
from loose_ends.guard.sources import LoggedStep, Sources
from loose_ends.guard.step_weight import only_reads
from loose_ends.inputs.file_roles import role_by_name

_ONLY_TALK = re.compile(r"\s*(#.*|(echo|printf|git commit)\s[^|&;>`(]*)")
_ASKS_FOR = {
    "docs": re.compile(r"\b(docs?|document\w*|readme|changelog|runbook)\b", re.IGNORECASE),
    "test": re.compile(r"\btest", re.IGNORECASE),
}


def fulfilment_of(citation: Citation, finding: Finding, sources: Sources, config: Config) -> Evidence | None:
    if citation.source == "file":
        path = cited_path(citation, sources)
        return _in_code(citation, path, sources) if _can_fulfil(path, finding, config) else None
    if citation.source == "step":
        steps = (step for step in nearest_steps(citation, sources) if _can_close(step, finding, sources))
        return next(filter(None, (_in_deeds(citation, step, sources) for step in steps)), None)
    # The user can ask to keep a thing, or vouch for what no pull request shows. A log's copy of the task is not theirs.
    if citation.source == "task" and (finding.created_by.log or finding.state == "unverified"):
        lines = (sources.change.task or "").split("\n")
        for span in find_quote(citation.quote, lines):
            return Evidence(source_text(lines[span.start : span.stop], citation, sources))
    return None


def _can_fulfil(path: str, finding: Finding, config: Config) -> bool:
    """A document or a test counts only where that is the very thing owed."""
    role = "docs" if path.endswith((".txt", ".log")) else role_by_name(path)
    if role not in _ASKS_FOR:
        return True
    if finding.kind != "obligation":  # a skipped test can come back, and a claimed changelog entry be written
        return role == "test" or finding.found_by == ("guard",)
    return any(rule.id == finding.rule and _ASKS_FOR[role].search(rule.prose or "") for rule in config.rules)


def _in_code(citation: Citation, path: str, sources: Sources) -> Evidence | None:
    raw = sources.raw(path)
    numbers, lines = list(raw), list(raw.values())
    code = without_comments(path, lines)
    # The quote may take in a comment, as long as it holds a line's code too.
    spans = find_quote(citation.quote, code) or [
        span for span in find_quote(citation.quote, lines) if _holds_any(citation.quote, code[span.start : span.stop])
    ]
    if not spans:
        return None
    span = min(spans, key=lambda span: abs(numbers[span.start] - (citation.number or 0)))
    running = [index for index in span if code[index].strip()]
    return Evidence(source_text([lines[i] for i in running], citation, sources), path, numbers[running[0]], "new")


def _holds_any(quote: str, code: Sequence[str]) -> bool:
    return any(find_quote(line, quote.split("\n")) for line in code)


def _can_close(step: LoggedStep, finding: Finding, sources: Sources) -> bool:
    opened = sources.step(finding.created_by)
    if step.raw.ok is False or only_reads(step.raw) or (opened and step.number < opened.number):
        return False
    # Writing a clean-up down is not running it. But an edit can undo an edit, and can delete a file.
    only_writes = step.raw.command is None and step.raw.edits and not any(edit.deleted for edit in step.raw.edits)
    return not only_writes or finding.kind != "obligation" or bool(opened and opened.raw.edits)


def _in_deeds(citation: Citation, step: LoggedStep, sources: Sources) -> Evidence | None:
    commands = re.split(r"&&|\|\||[;\n]", step.raw.command or "")
    if any(_ONLY_TALK.fullmatch(command) and find_quote(citation.quote, [command]) for command in commands):
        return None
    return in_step(citation, step, deeds(step.raw), sources)
