"""The code patterns of all vocabularies, by language and fact."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from functools import cached_property
from operator import is_

from loose_ends.core.code_pattern import CodePattern
from loose_ends.core.globs import path_matches
from loose_ends.core.rule import Vocabulary
from loose_ends.inputs.code.languages import PROGRAMMING, TEXT, language_of
from loose_ends.inputs.code.syntax.language import Language

TASK = Language()  # of what the user asked for
_LITERAL_WORD = re.compile(r"(?<![$\w])[A-Za-z_]\w*")


class Lexicon:
    def __init__(self, vocabulary: Sequence[Vocabulary]) -> None:
        self.vocabulary = vocabulary
        self._patterns: dict[str, dict[str, list[CodePattern]]] = {}  # only for the languages that are asked about
        self._syntax: dict[str, dict[str, list[str]]] = {}

    @cached_property
    def facts(self) -> frozenset[str]:
        return frozenset(
            fact
            for each in self.vocabulary
            for fact, patterns in each.facts.items()
            if any(isinstance(pattern, CodePattern) for pattern in patterns)
        )

    def patterns(self, language: str, fact: str) -> Sequence[CodePattern]:
        return self._facts_in(language).get(fact, ())

    def _facts_in(self, language: str) -> dict[str, list[CodePattern]]:
        if language not in self._patterns:
            facts = defaultdict(list)
            for fact, pattern in _entries(self.vocabulary, language):
                facts[fact].append(pattern)
            self._patterns[language] = facts  # only once it is whole, as threads share it
        return self._patterns[language]

    def may_hold(self, fact: str, path: str, text: str, *, everywhere: bool = False) -> bool:
        """Whether a file is worth parsing for a fact."""
        return any(
            (pattern.everywhere or not everywhere)
            and (not pattern.keywords or any(map(text.__contains__, pattern.keywords)))
            and (not pattern.paths or path_matches(path, pattern.paths))
            for pattern in self.patterns(language_of(path, text).name, fact)
        )

    def may_be_everywhere(self, language: Language, fact: str) -> bool:
        """Whether an application's set-up, which may hold a server's settings, can show it for every request."""
        return any(pattern.everywhere for each in (language, TEXT) for pattern in self.patterns(each.name, fact))

    def syntax_patterns(self, language: Language, text: str) -> tuple[str, ...]:
        """The ast-grep patterns whose every word is in the file."""
        if language.name not in self._syntax:
            codes = (it.code for patterns in self._facts_in(language.name).values() for it in patterns if it.code)
            self._syntax[language.name] = {code: _LITERAL_WORD.findall(code) for code in codes}
        patterns = self._syntax[language.name].items()
        return tuple(code for code, words in patterns if all(map(text.__contains__, words)))


_LATEST: deque[Lexicon] = deque(maxlen=4)


def lexicon_of(vocabulary: Sequence[Vocabulary]) -> Lexicon:
    """Most reviews have the very vocabularies of the one before."""
    for known in tuple(_LATEST):
        if len(known.vocabulary) == len(vocabulary) and all(map(is_, known.vocabulary, vocabulary)):
            return known
    _LATEST.append(lexicon := Lexicon(tuple(vocabulary)))
    return lexicon


def _entries(vocabulary: Sequence[Vocabulary], language: str) -> Iterator[tuple[str, CodePattern]]:
    is_task = language == TASK.name
    for each in vocabulary:
        for fact, patterns in each.facts.items() if is_task or language in (each.languages or PROGRAMMING) else ():
            yield from ((fact, it) for it in patterns if isinstance(it, CodePattern) and bool(it.asked) == is_task)
