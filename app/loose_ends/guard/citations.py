"""From what the model cites to evidence. The text of evidence always comes from its source."""

import re
from collections.abc import Iterable, Iterator, Sequence

from loose_ends.core.finding import Evidence, Kind
from loose_ends.core.limits import QUOTE_CHARACTERS
from loose_ends.guard.log_view import deeds
from loose_ends.guard.quotes import find_quote
from loose_ends.guard.replies import Citation
from loose_ends.guard.sources import LoggedStep, Side, Sources


def origin_of(citation: Citation, kind: Kind, sources: Sources) -> Evidence | None:
    """Where a finding arose: a line that the change adds or removes, a step, or for a claim the agent's words."""
    if kind == "claim":
        return next(_in_claims(citation, sources), None)
    if citation.source == "file":
        return next(_in_changed_lines(citation, sources), None)
    found = (in_step(citation, step, deeds(step.raw), sources) for step in nearest_steps(citation, sources))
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
        in_step(citation, step, [*deeds(step.raw), step.raw.asked, step.raw.said], sources)
        for step in nearest_steps(citation, sources)
    )
    return next(filter(None, in_steps), None)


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
    file = sources.changed.get(cited_path(citation, sources))
    if file is None:
        return
    changed: dict[Side, dict[int, str]] = {"new": file.added(), "old": file.removed()}
    for side, lines in changed.items():
        for evidence, numbers in _in_file(citation, side, sources) if lines else ():
            if (first := next((number for number in numbers if number in lines), None)) is not None:
                raw = sources.raw(file.path, side)
                quote = source_text([raw[n] for n in numbers if n >= first], citation, sources)
                yield Evidence(quote, evidence.path, first, side)


def _in_file(citation: Citation, side: Side, sources: Sources) -> list[tuple[Evidence, list[int]]]:
    """Each occurrence with its line numbers, nearest to the cited line first."""
    path = cited_path(citation, sources)
    raw = sources.raw(path, side)
    numbers = list(raw)
    covered = [numbers[span.start : span.stop] for span in find_quote(citation.quote, list(raw.values()))]
    covered.sort(key=lambda lines: abs(lines[0] - (citation.number or 0)))
    return [
        (Evidence(source_text([raw[n] for n in lines], citation, sources), path, lines[0], side), lines)
        for lines in covered
    ]


def cited_path(citation: Citation, sources: Sources) -> str:
    path = citation.path or ""
    return path if path in sources.paths else re.sub(r"^(\./|/|[ab]/)", "", path)


def nearest_steps(citation: Citation, sources: Sources) -> list[LoggedStep]:
    return sorted(sources.steps, key=lambda step: abs(step.number - (citation.number or 0)))


def in_step(citation: Citation, step: LoggedStep, texts: Iterable[str], sources: Sources) -> Evidence | None:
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
            yield Evidence(source_text(lines[span.start : span.stop], citation, sources), log=log)


def source_text(lines: Sequence[str], citation: Citation, sources: Sources) -> str:
    """Whole lines. Where a report would shorten them, from where the quote starts, and redacted before the cut."""
    text = "\n".join(lines).strip()
    if len(text) <= QUOTE_CHARACTERS:
        return text
    text = sources.redact(text)
    return text[max(text.find(citation.quote.strip()[:24]), 0) :]
