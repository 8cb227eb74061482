"""From what the model cites to evidence. Its text always comes from the source, and nobody's say-so fulfils."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, islice

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name, get_lexer_for_filename
from pygments.token import Comment, String, is_token_subtype
from pygments.util import ClassNotFound

from loose_ends.core.finding import Evidence, Finding, Kind, fingerprint_of
from loose_ends.core.limits import QUOTE_CHARACTERS
from loose_ends.core.placeholder import PLACEHOLDER
from loose_ends.core.settings import Config
from loose_ends.guard.log_view import deeds, only_reads
from loose_ends.guard.outline import definition_at
from loose_ends.guard.schemas import Citation
from loose_ends.guard.sources import LoggedStep, Side, Sources

_ONLY_TALK = re.compile(r"\s*(#.*|(echo|printf|git commit)\s[^|&;>`(]*)")
_ASKS_FOR = {
    "docs": re.compile(r"\b(docs?|document\w*|readme|changelog|runbook)\b", re.IGNORECASE),
    "test": re.compile(r"\btest", re.IGNORECASE),
}
_MARGIN = re.compile(r"^[ \t]*(?:\d*[-+]|(?:\d+[ \t]*[-+:|]?|[|$]|user:|agent:)(?=\s|$))", re.MULTILINE)
_HOLE = re.compile(rf"{PLACEHOLDER.pattern}|\[… \d+ characters left out …\]|…|\.\.\.")
_LONGEST_HOLE = 2500  # a signed token can be this long
_SHORTEST = 4
_MOST_MATCHES = 200
_LONGEST_LINE = 1000  # some lexers slow down badly on long lines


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


def placed_at(finding: Finding, origin: Evidence, sources: Sources) -> Finding:
    """The finding with this origin, and the fingerprint of the function or command there."""
    covered = origin.quote
    if step := sources.step(origin):
        covered = step.raw.command or step.raw.arguments
    elif origin.path and (definition := definition_of(origin, sources)):
        lines = sources.raw(origin.path, origin.side or "new")
        covered = "\n".join(lines[number] for number in definition[1])
    return replace(finding, created_by=origin, fingerprint=fingerprint_of(sources.for_digest(origin, covered)))


def definition_of(origin: Evidence, sources: Sources) -> tuple[str, range] | None:
    return definition_at(sources.raw(origin.path or "", origin.side or "new"), origin.line or 0)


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


def fulfilment_of(citation: Citation, finding: Finding, sources: Sources, config: Config) -> Evidence | None:
    if citation.source == "file":
        path = cited_path(citation, sources)
        return _in_code(citation, path, sources) if _can_fulfil(path, finding, sources, config) else None
    if citation.source == "step":
        steps = (step for step in nearest_steps(citation, sources) if _can_close(step, finding, sources))
        return next(filter(None, (_in_deeds(citation, step, sources) for step in steps)), None)
    # The user can ask to keep a thing, or vouch for what no pull request shows. A log's copy of the task is not theirs.
    if citation.source == "task" and (finding.created_by.log or finding.state == "unverified"):
        lines = (sources.change.task or "").split("\n")
        for span in find_quote(citation.quote, lines):
            return Evidence(source_text(lines[span.start : span.stop], citation, sources))
    return None


def _can_fulfil(path: str, finding: Finding, sources: Sources, config: Config) -> bool:
    """A document or a test counts only where that is the very thing owed."""
    role = "docs" if path.endswith((".txt", ".log")) else sources.roles.of(path)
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


def squeezed(text: str) -> str:
    return "".join(text.split())


def find_quote(quote: str, lines: Sequence[str]) -> list[range]:
    """The indexes of the lines that each occurrence covers."""
    bare = [squeezed(line) for line in lines]
    text, ends = "".join(bare), list(accumulate(map(len, bare)))
    for spelling in (quote, _MARGIN.sub("", quote)):
        # Text with "..." in it is tried whole first: that is also how JavaScript spreads.
        for fragments in ([spelling], _HOLE.split(spelling)):
            spans = islice(_spans([squeezed(it) for it in fragments if it.strip()], text), _MOST_MATCHES)
            if found := [range(bisect_right(ends, start), bisect_right(ends, end - 1) + 1) for start, end in spans]:
                return found
    return []


def _spans(fragments: list[str], text: str) -> Iterator[tuple[int, int]]:
    if sum(map(str.isalnum, "".join(fragments))) < _SHORTEST:
        return
    first, *rest = fragments
    start = text.find(first)
    while start >= 0:
        end = start + len(first)
        for fragment in rest:
            at = text.find(fragment, end, end + _LONGEST_HOLE + len(fragment))
            if at < 0:
                break
            end = at + len(fragment)
        else:
            # A later copy of the first fragment may stand closer to the rest.
            if not rest or text.find(first, start + 1, text.find(rest[0], start + len(first))) < 0:
                yield start, end
        start = text.find(first, start + 1)


def without_comments(path: str, lines: Sequence[str]) -> list[str]:
    """The same lines, with every comment blanked."""
    text = "\n".join(line[:_LONGEST_LINE] for line in lines) + "\n"
    kept = []
    for _, kind, value in _lexer(path).get_tokens_unprocessed(text):
        is_remark = is_token_subtype(kind, Comment) and not is_token_subtype(kind, Comment.Preproc)
        is_comment = is_remark or is_token_subtype(kind, String.Doc)
        kept.append("\n" * value.count("\n") if is_comment else value)
    return "".join(kept).split("\n")[: len(lines)]


def _lexer(path: str) -> Lexer:
    try:
        return get_lexer_for_filename(path)
    except ClassNotFound:
        return get_lexer_by_name("terraform")  # takes `#`, `//` and `/* */` alike
