"""The code patterns of all vocabularies, by language and fact."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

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
        self._patterns: dict[tuple[str, str], list[CodePattern]] = defaultdict(list)
        self._syntax: dict[str, dict[str, list[str]]] = defaultdict(dict)
        for language, fact, pattern in _entries(vocabulary):
            self._patterns[language, fact].append(pattern)
            if pattern.code:
                self._syntax[language][pattern.code] = _LITERAL_WORD.findall(pattern.code)
        self.facts = frozenset(fact for _, fact in self._patterns)

    def patterns(self, language: str, fact: str) -> Sequence[CodePattern]:
        return self._patterns.get((language, fact), ())

    def may_hold(self, fact: str, path: str, text: str, *, everywhere: bool = False) -> bool:
        """Whether a file is worth parsing for a fact."""
        return any(
            (pattern.everywhere or not everywhere)
            and (not pattern.keywords or any(word in text for word in pattern.keywords))
            and (not pattern.paths or path_matches(path, pattern.paths))
            for pattern in self.patterns(language_of(path, text).name, fact)
        )

    def may_be_everywhere(self, language: Language, fact: str) -> bool:
        """Whether an application's set-up, which may hold a server's settings, can show it for every request."""
        return any(pattern.everywhere for each in (language, TEXT) for pattern in self.patterns(each.name, fact))

    def syntax_patterns(self, language: Language, text: str) -> tuple[str, ...]:
        """The ast-grep patterns whose every word is in the file."""
        patterns = self._syntax[language.name].items()
        return tuple(code for code, words in patterns if all(word in text for word in words))


def _entries(vocabulary: Sequence[Vocabulary]) -> Iterator[tuple[str, str, CodePattern]]:
    for each in vocabulary:
        for fact, patterns in each.facts.items():
            for pattern in patterns:
                if isinstance(pattern, CodePattern):
                    languages = [TASK.name] if pattern.asked else each.languages or PROGRAMMING
                    yield from ((language, fact, pattern) for language in languages)
