"""Numbers the secrets that are found, and replaces each wherever it occurs."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from ahocorasick_rs import AhoCorasick, Implementation, MatchKind

from loose_ends.inputs.redaction.patterns import Span, secret_spans
from loose_ends.inputs.redaction.scanner import scan
from loose_ends.inputs.redaction.values import PLACEHOLDER, is_distinctive

_SHORTEST_KNOWN = 4
_UNMISTAKABLE = 12  # characters from which a secret counts even inside a longer word
_QUICK_TO_BUILD = Implementation.ContiguousNFA  # the default takes quadratic time over one long secret
_LINE = re.compile(r"[^\r\n]+")


class Redactor:
    """One secret gets one placeholder, such as `REDACTED_1`, for as long as this object lives.

    A placeholder is a plain word, so redacted code, commands and URLs still parse. Lines are never added or removed.
    `known` are values to hide wherever they stand. `thorough` adds a secret scanner, which takes a moment to start.
    """

    def __init__(self, thorough: bool = False, known: Iterable[str] = ()) -> None:
        self._thorough = thorough
        self._placeholders: dict[str, str] = {}
        self._numbers = count(1)
        self._taken: set[str] = set()  # placeholders in text that was redacted before it came here
        self._everywhere: set[str] = set()
        self._search: AhoCorasick | None = None
        self._hide_everywhere(known)

    def redact(self, text: str) -> str:
        return self.redact_all([text])[0]

    def redact_all(self, texts: Sequence[str]) -> list[str]:
        """Also hides a secret in an earlier text where only a later one shows that it is a secret."""
        texts = [_encodable(text) for text in texts]
        found = self._find(texts)
        return [self._replace(text, spans) for text, spans in zip(texts, found, strict=True)]

    def learn(self, texts: Iterable[str]) -> None:
        """Notes the secrets in these texts, so that a later excerpt is redacted even without its context."""
        self._find([_encodable(text) for text in texts])

    def _find(self, texts: Sequence[str]) -> list[list[Span]]:
        found = [list(secret_spans(text)) for text in texts]
        for text, spans in zip(texts, found, strict=True):
            self._taken.update(PLACEHOLDER.findall(text))
            self._hide_everywhere(filter(is_distinctive, (text[start:end] for start, end in spans)))
        if self._thorough:
            self._hide_everywhere(filter(is_distinctive, scan(texts)))
        return found

    def _hide_everywhere(self, secrets: Iterable[str]) -> None:
        lines = {line.strip() for secret in secrets for line in _LINE.findall(_encodable(secret))}
        if new := {line for line in lines if len(line) >= _SHORTEST_KNOWN and line not in self._everywhere}:
            self._everywhere |= new
            self._search = None

    def _occurrences(self, text: str) -> Iterator[Span]:
        if not self._everywhere:
            return
        if self._search is None:
            self._search = AhoCorasick(self._everywhere, MatchKind.LeftmostLongest, implementation=_QUICK_TO_BUILD)
        for _, start, end in self._search.find_matches_as_indexes(text):
            if end - start >= _UNMISTAKABLE or not (text[start - 1 : start].isalnum() or text[end : end + 1].isalnum()):
                yield start, end

    def _replace(self, text: str, spans: list[Span]) -> str:
        pieces, done = [], 0
        for start, end in _merged([*spans, *self._occurrences(text)]):
            pieces += [text[done:start], self._placeholder(text[start:end])]
            done = end
        return "".join([*pieces, text[done:]])

    def _placeholder(self, secret: str) -> str:
        while secret not in self._placeholders:
            if (placeholder := f"REDACTED_{next(self._numbers)}") not in self._taken:
                self._placeholders[secret] = placeholder
        return self._placeholders[secret]


def _merged(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged


def _encodable(text: str) -> str:
    """JSON can spell half of a surrogate pair, which native code refuses."""
    return text if text.isascii() else text.encode(errors="replace").decode()
