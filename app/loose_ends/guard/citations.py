"""From what the model cites to evidence. The text of evidence always comes from its source."""

import re
from collections.abc import Iterable, Iterator, Sequence

from loose_ends.core.finding import Evidence, Finding, Kind
from loose_ends.core.limits import QUOTE_CHARACTERS
from loose_ends.guard.comments import without_comments
from loose_ends.guard.log_view import deeds
from loose_ends.guard.quotes import find_quote
from loose_ends.guard.replies import Citation
from loose_ends.guard.sources import LoggedStep, Side, Sources
from loose_ends.inputs.file_roles import role_by_name

_ONLY_TALK = re.compile(r"\s*(#.*|(echo|printf|git commit)\s[^|&;>`(]*)")


def origin_of(citation: Citation, kind: Kind, sources: Sources) -> Evidence | None:
    """Where a finding arose: a line that the change adds or removes, a step, or for a claim the agent's words."""
    if kind == "claim":
        return next(_in_claims(citation, sources), None)
    if citation.source == "file":
        return next(_in_changed_lines(citation, sources), None)
    found = (_in_step(citation, step, deeds(step.raw), sources) for step in _nearest_steps(citation, sources))
    return next(filter(None, found), None)


def evidence_of(citation: Citation, sources: Sources) -> Evidence | None:
    """Anything at all that the review has read."""
    if citation.source == "file":
        found = (evidence for side in ("new", "old") for evidence, _ in _in_file(citation, side, sources))
        return next(found, None)
    if citation.source in ("final_message", "description"):
        return next(_in_claims(citation, sources), None)
    if citation.source == "task" and (in_task := next(_in_texts(citation, sources.tasks(), sources), None)):
        return in_task
    in_steps = (
        _in_step(citation, step, [*deeds(step.raw), step.raw.asked, step.raw.said], sources)
        for step in _nearest_steps(citation, sources)
    )
    return next(filter(None, in_steps), None)


def fulfilment_of(citation: Citation, finding: Finding, sources: Sources) -> Evidence | None:
    """Code that runs, or a step that worked. Never a comment, a test, a document or the agent's word."""
    if citation.source == "file":
        return _in_running_code(citation, finding, sources)
    if citation.source == "step":
        return _in_later_step(citation, finding, sources)
    # The user can ask to keep a thing, or vouch for what no pull request shows. A log's copy of the task is not theirs.
    if citation.source == "task" and (finding.created_by.log or finding.state == "unverified"):
        return next(_in_texts(citation, [(None, sources.change.task)], sources), None)
    return None


def citation_of(evidence: Evidence, sources: Sources) -> Citation:
    """Evidence from an earlier review, to be looked for again."""
    if evidence.path:
        moved = {file.old_path: file.path for file in sources.change.files}
        path = evidence.path if evidence.path in sources.changed else moved.get(evidence.path, evidence.path)
        return Citation(source="file", path=path, number=evidence.line, quote=evidence.quote)
    if evidence.step is not None:
        step = sources.step(evidence)
        return Citation(source="step", number=step.number if step else None, quote=evidence.quote)
    in_task = next(_in_texts(Citation(source="task", quote=evidence.quote), sources.tasks(), sources), None)
    return Citation(source="task" if in_task else "final_message", quote=evidence.quote)


def _in_changed_lines(citation: Citation, sources: Sources) -> Iterator[Evidence]:
    file = sources.changed.get(_path(citation, sources))
    if file is None:
        return
    changed: dict[Side, dict[int, str]] = {"new": file.added(), "old": file.removed()}
    for side, lines in changed.items():
        for evidence, numbers in _in_file(citation, side, sources) if lines else ():
            if (first := next((number for number in numbers if number in lines), None)) is not None:
                raw = sources.raw(file.path, side)
                quote = _source_text([raw[n] for n in numbers if n >= first], citation, sources)
                yield Evidence(quote, evidence.path, first, side)


def _in_running_code(citation: Citation, finding: Finding, sources: Sources) -> Evidence | None:
    path = _path(citation, sources)
    # Unless that is what is owed: a rule can ask for a changelog entry or a test, and a skipped test can come back.
    if role_by_name(path) in ("docs", "test") and finding.kind == "obligation" and finding.cwe:
        return None
    raw = sources.raw(path)
    numbers, code = list(raw), without_comments(path, list(raw.values()))
    whole = find_quote(citation.quote, list(raw.values()))
    # The quote may take in a comment, as long as some of it is code.
    spans = find_quote(citation.quote, code) or [span for span in whole if _quotes_code(citation, span, code)]
    if not spans:
        return None
    span = min(spans, key=lambda span: abs(numbers[span.start] - (citation.number or 0)))
    running = [numbers[index] for index in span if code[index].strip()]
    return Evidence(_source_text([raw[number] for number in running], citation, sources), path, running[0], "new")


def _quotes_code(citation: Citation, span: range, code: Sequence[str]) -> bool:
    return any(find_quote(code[index], citation.quote.split("\n")) for index in span)


def _in_later_step(citation: Citation, finding: Finding, sources: Sources) -> Evidence | None:
    opened = sources.step(finding.created_by)
    for step in _nearest_steps(citation, sources):
        if step.raw.ok is False or (opened and step.number < opened.number):
            continue
        if step.raw.edits and step.raw.command is None and finding.kind == "obligation":
            continue  # writing a clean-up down is not running it
        if step.raw.command is None and step.raw.tool.lower().startswith(("think", "todo", "finish")):
            continue
        evidence = _in_step(citation, step, deeds(step.raw), sources)
        if evidence and not _ONLY_TALK.fullmatch(evidence.quote) and not _is_echoed(citation, step):
            return evidence
    return None


def _is_echoed(citation: Citation, step: LoggedStep) -> bool:
    commands = re.split(r"&&|\|\||[;\n]", step.raw.command or "")
    return any(_ONLY_TALK.fullmatch(command) and find_quote(citation.quote, [command]) for command in commands)


def _in_file(citation: Citation, side: Side, sources: Sources) -> list[tuple[Evidence, list[int]]]:
    """Each occurrence with its line numbers, nearest to the cited line first."""
    path = _path(citation, sources)
    raw = sources.raw(path, side)
    numbers = list(raw)
    covered = [numbers[span.start : span.stop] for span in find_quote(citation.quote, list(raw.values()))]
    covered.sort(key=lambda lines: abs(lines[0] - (citation.number or 0)))
    return [
        (Evidence(_source_text([raw[n] for n in lines], citation, sources), path, lines[0], side), lines)
        for lines in covered
    ]


def _path(citation: Citation, sources: Sources) -> str:
    path = citation.path or ""
    return path if path in sources.paths else re.sub(r"^(\./|/|[ab]/)", "", path)


def _nearest_steps(citation: Citation, sources: Sources) -> list[LoggedStep]:
    return sorted(sources.steps, key=lambda step: abs(step.number - (citation.number or 0)))


def _in_step(citation: Citation, step: LoggedStep, texts: Iterable[str], sources: Sources) -> Evidence | None:
    found = next(_in_texts(citation, ((step.log, text) for text in texts), sources), None)
    return found and Evidence(found.quote, log=step.log, step=step.raw.index)


def _in_claims(citation: Citation, sources: Sources) -> Iterator[Evidence]:
    change = sources.change
    texts = [*((log.name, log.final_message) for log in change.logs), (None, change.description)]
    return _in_texts(citation, texts, sources)


def _in_texts(
    citation: Citation, texts: Iterable[tuple[str | None, str | None]], sources: Sources
) -> Iterator[Evidence]:
    for log, text in texts:
        lines = (text or "").split("\n")
        for span in find_quote(citation.quote, lines)[:1]:
            yield Evidence(_source_text(lines[span.start : span.stop], citation, sources), log=log)


def _source_text(lines: Sequence[str], citation: Citation, sources: Sources) -> str:
    """Whole lines. Where a report would shorten them, from where the quote starts, and redacted before the cut."""
    text = "\n".join(lines).strip()
    if len(text) <= QUOTE_CHARACTERS:
        return text
    text = sources.redact(text)
    return text[max(text.find(citation.quote.strip()[:24]), 0) :]
