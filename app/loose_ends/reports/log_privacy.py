"""Keeping a log's text out of a report that may not quote it."""

from dataclasses import replace
from itertools import groupby

from loose_ends.core.finding import Finding

_RUN = 3  # words in a row that make a quotation; fewer only name a resource
_PUNCTUATION = "`'\"“”.,:;()"


def without_log_text(finding: Finding) -> Finding:
    """A finding's own sentences can repeat a command, its output or the task. The resource's name stays."""
    cited = (finding.created_by, finding.fulfilled_by, *finding.related)
    quotes = [evidence.quote for evidence in cited if evidence and evidence.log]
    if not quotes:
        return finding
    quoted = {run for quote in quotes for run in _runs(quote.split())}
    subject, action, risk = (_elided(text, quoted) for text in (finding.subject, finding.action, finding.risk))
    # The guard's argument and doubt retell the log in its own words.
    return replace(finding, subject=subject, action=action, risk=risk, argument=None, doubt=None)


def _elided(text: str, quoted: set[tuple[str, ...]]) -> str:
    words = text.split()
    hidden = {start + offset for start, run in enumerate(_runs(words)) if run in quoted for offset in range(_RUN)}
    stretches = groupby(enumerate(words), key=lambda numbered: numbered[0] in hidden)
    return " ".join("[…]" if is_hidden else " ".join(word for _, word in some) for is_hidden, some in stretches)


def _runs(words: list[str]) -> list[tuple[str, ...]]:
    bare = [word.strip(_PUNCTUATION) for word in words]
    return [tuple(bare[start : start + _RUN]) for start in range(len(bare) - _RUN + 1)]
