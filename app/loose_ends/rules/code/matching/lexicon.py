"""The code patterns of all vocabularies, by language and fact."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from operator import is_

from ahocorasick_rs import AhoCorasick, Implementation

from loose_ends.core.code_pattern import CodePattern
from loose_ends.core.globs import path_matches
from loose_ends.core.rule import Vocabulary
from loose_ends.inputs.code.languages import TEXT, adapter, language_of
from loose_ends.inputs.code.syntax.language import Language

TASK = Language("", {})  # of what the user asked for
_QUICK_TO_BUILD = Implementation.ContiguousNFA
_GIVEN_LATE = ("CONDITION", "FUNCTION", "PLACE")
_GROUP = re.compile(r"\(\?P?<(\w+)>")
_LITERAL_WORD = re.compile(r"(?<![$\w])[A-Za-z_]\w*")


class Index:
    """One language's patterns, by their fact and by the words that they need."""

    def __init__(self, entries: Iterable[tuple[str, CodePattern]]) -> None:
        self._entries = list(entries)
        self.facts: dict[str, list[CodePattern]] = {}
        self._late: dict[str | None, frozenset[str]] = {}
        self._always: list[int] = []
        self._needing: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))  # by selector and word
        for number, (fact, pattern) in enumerate(self._entries):
            self.facts.setdefault(fact, []).append(pattern)
            if "" in pattern.needs:
                self._always.append(number)
            else:
                needing = self._needing[pattern.selector[0]]
                for word in pattern.needs:
                    needing[word].append(number)

    def worth_trying(self, searched: Callable[[str], str]) -> dict[str, list[CodePattern]]:
        """By fact. `searched(selector)` is what that kind of pattern searches in a file, and it is read once."""
        numbers = set(self._always)
        for selector, search in self._searches.items():
            needing = self._needing[selector]
            for word in set(search.find_matches_as_strings(searched(selector), overlapping=True)):
                numbers.update(needing[word])
        facts = defaultdict(list)
        for number in sorted(numbers):
            fact, pattern = self._entries[number]
            facts[fact].append(pattern)
        return facts

    def late_captures(self, fact: str | None) -> frozenset[str]:
        """Those that a candidate for the fact may be given only as it is confirmed."""
        if fact not in self._late:
            names, facts = set(_GIVEN_LATE), [fact or ""]
            for each in facts:
                for pattern in self.facts.get(each, ()):
                    names.update(_GROUP.findall(" ".join(pattern.where.values())))
                    facts += [pattern.fact] if pattern.fact and pattern.fact not in facts else []
            self._late[fact] = frozenset(names)
        return self._late[fact]

    @cached_property
    def _searches(self) -> dict[str, AhoCorasick]:
        return {name: AhoCorasick(words, implementation=_QUICK_TO_BUILD) for name, words in self._needing.items()}


class Lexicon:
    def __init__(self, vocabulary: Sequence[Vocabulary]) -> None:
        self.vocabulary = vocabulary
        self.facts = frozenset(fact for each in vocabulary for fact in each.in_code)
        self._indexes: dict[str, Index] = {}  # only for the languages that are asked about
        self._syntax: dict[str, dict[str, list[str]]] = {}

    def patterns(self, language: str, fact: str) -> Sequence[CodePattern]:
        return self.index(language).facts.get(fact, ())

    def index(self, language: str) -> Index:
        if language not in self._indexes:
            self._indexes[language] = Index(_entries(self.vocabulary, language))
        return self._indexes[language]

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
            codes = (it.code for patterns in self.index(language.name).facts.values() for it in patterns if it.code)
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


def _entries(vocabulary: Sequence[Vocabulary], language: str) -> list[tuple[str, CodePattern]]:
    is_task = language == TASK.name
    return [
        (fact, pattern)
        for each in vocabulary
        if is_task or (language in each.languages if each.languages else adapter(language).is_program)
        for fact in each.in_code
        for pattern in each.facts[fact]
        if isinstance(pattern, CodePattern) and bool(pattern.asked) == is_task
    ]
