"""Learns the secrets of a pull request, and replaces each wherever it occurs."""

import base64
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import count
from threading import RLock
from urllib.parse import quote, unquote

from ahocorasick_rs import AhoCorasick, Implementation, MatchKind

from loose_ends.core.agent_log import AgentLog
from loose_ends.core.placeholder import PLACEHOLDER, PREFIX, is_numbered, numbered, tag_of, under_key
from loose_ends.inputs.redaction.documents import Document, rewritten, texts_of
from loose_ends.inputs.redaction.patterns import Span, secret_spans
from loose_ends.inputs.redaction.randomness import is_unguessable, random_values
from loose_ends.inputs.redaction.scanner import scan
from loose_ends.inputs.redaction.values import is_distinctive

_SHORTEST_KNOWN = 4
_UNMISTAKABLE = 12  # characters from which a secret counts even inside a longer word
_QUICK_TO_BUILD = Implementation.ContiguousNFA  # the default takes quadratic time over one long secret
_LINE = re.compile(r"[^\r\n]+")
# Ways to cut a text into the values that a tag could stand for.
_WORDS = tuple(
    re.compile(rf"""[^\s'"`{ends}]{{6,}}""") for ends in ("", "=:", r"\\=:;,@&()<>\[\]{}/", r"!-,./:-@\[-^{-~")
)


class Redactor:
    """One secret gets one placeholder for as long as this object lives. Lines are never added or removed.

    `known` are values to hide wherever they stand. `thorough` adds a secret scanner, which takes a moment to start.
    `key` is the one under which the service tags this repository's secrets.
    """

    def __init__(self, thorough: bool = False, known: Iterable[str] = (), key: bytes | None = None) -> None:
        self._thorough, self._key = thorough, key
        self._lock = RLock()
        self._numbers: dict[str, str] = {}  # by tag
        self._counter = count(1)
        self._met: set[str] = set()  # placeholders in text that was redacted before it came here
        self.values: dict[str, str] = {}  # by tag: those that one text has as a tag, and another in clear
        self._spans: dict[str, list[Span]] = {}  # of each text that has been learned
        self._everywhere: set[str] = set()
        self._search: AhoCorasick | None = None
        self.hide(known)

    def hide(self, secrets: Iterable[str]) -> None:
        """Wherever they stand, also as a URL or base64 spells them."""
        lines = {line.strip() for secret in secrets for line in _LINE.findall(_encodable(secret))}
        with self._lock:
            if new := {line for line in lines - self._everywhere if len(line) >= _SHORTEST_KNOWN}:
                self._everywhere |= {it for line in new if PREFIX not in line for it in _spellings(line)}
                self._search = None

    def learn(self, texts: Iterable[str]) -> None:
        """Notes the secrets in these texts, so that a later excerpt is redacted even without its context."""
        with self._lock:
            new = [text for text in dict.fromkeys(map(_encodable, texts)) if text not in self._spans]
            met = len(self._met)
            for text in new:
                self._spans[text] = list(secret_spans(text))
                self._met.update(under_key(it, self._key) for it in PLACEHOLDER.findall(text))
            self.hide(filter(is_distinctive, (text[start:end] for text in new for start, end in self._spans[text])))
            if self._thorough:
                self.hide(filter(is_distinctive, scan(new)))
            if new and not all(map(is_numbered, self._met)):
                self._recognise(new if len(self._met) == met else self._spans.keys())

    def learn_logs(self, logs: Sequence[AgentLog]) -> None:
        """In a log, a random value is a secret unless something shows it to be an id."""
        self.learn(texts_of(logs))
        self.hide(random_values(logs))

    def _recognise(self, texts: Collection[str]) -> None:
        """A value that another text has only as a tag is a secret, with nothing else to show it."""
        values = {text[start:end] for text in texts for start, end in self._spans[text]}
        values.update(word for text in texts for words in _WORDS for word in words.findall(text))
        found = {tag: value for value in values if (tag := tag_of(value, self._key)) in self._met}
        self.values.update(found)
        self.hide(filter(is_distinctive, found.values()))

    def redact(self, text: str) -> str:
        return self.redact_all([text])[0]

    def redact_all(self, texts: Sequence[str]) -> list[str]:
        """Also hides a secret in an earlier text where only a later one shows that it is a secret."""
        self.learn(texts)
        return [self._replaced(text, self._number) for text in texts]

    def shown(self, document: Document) -> Document:
        """For a model or a reader: with numbers."""
        return self._rewritten(document, self._number)

    def tagged(self, document: Document) -> Document:
        """For the service, to which a log is sent and which stores it under its key."""
        return self._rewritten(document, self._tag)

    def portable(self, document: Document) -> Document:
        """For anyone: with a tag where that cannot give the value away, and else with a number."""
        return self._rewritten(document, self._safe_tag)

    def _rewritten(self, document: Document, placeholder: Callable[[str], str]) -> Document:
        def in_name(secret: str) -> str:
            return placeholder(secret) if is_unguessable(secret) or PLACEHOLDER.fullmatch(secret) else secret

        self.learn(texts_of(document))
        return rewritten(document, lambda it: self._replaced(it, placeholder), lambda it: self._replaced(it, in_name))

    def _tag(self, secret: str) -> str:
        return under_key(secret, self._key) if PLACEHOLDER.fullmatch(secret) else tag_of(secret, self._key)

    def _safe_tag(self, secret: str) -> str:
        safe = self._key is not None or is_unguessable(secret) or PLACEHOLDER.fullmatch(secret)
        return self._tag(secret) if safe else self._number(secret)

    def _number(self, secret: str) -> str:
        if is_numbered(tag := self._tag(secret)):
            return tag
        while tag not in self._numbers:
            if (placeholder := numbered(next(self._counter))) not in self._met:
                self._numbers[tag] = placeholder
        return self._numbers[tag]

    def _replaced(self, original: str, placeholder: Callable[[str], str]) -> str:
        text = _encodable(original)
        with self._lock:
            earlier = [match.span() for match in PLACEHOLDER.finditer(text)]
            pieces, done = [], 0
            for start, end in _merged([*self._spans[text], *self._occurrences(text), *earlier]):
                pieces += [text[done:start], placeholder(text[start:end])]
                done = end
        return "".join([*pieces, text[done:]]) if pieces else original

    def _occurrences(self, text: str) -> Iterator[Span]:
        if not self._everywhere:
            return
        if self._search is None:
            self._search = AhoCorasick(self._everywhere, MatchKind.LeftmostLongest, implementation=_QUICK_TO_BUILD)
        for _, start, end in self._search.find_matches_as_indexes(text):
            # In `-pSECRET` and `\nSECRET`, the letter is no part of a word.
            joined = text[start - 1 : start].isalnum() and text[max(start - 2, 0)] not in "-\\"
            if end - start >= _UNMISTAKABLE or not (joined or text[end : end + 1].isalnum()):
                yield start, end


def _spellings(secret: str) -> set[str]:
    encoded = (base64.b64encode(text.encode()).decode() for text in (secret, f"{secret}\n"))
    return {secret, *filter(is_distinctive, (quote(secret, safe=""), unquote(secret), *encoded))}


def _merged(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start < merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged


def _encodable(text: str) -> str:
    """JSON can spell half of a surrogate pair, which native code refuses."""
    return text if text.isascii() else text.encode(errors="replace").decode()
