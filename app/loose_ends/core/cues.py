"""A quick test, with no parser, of whether a command could match any log pattern."""

import re
from collections.abc import Iterable, Sequence

# A pattern needs one word from each group. Lists of strings, so that a hook can keep them as JSON.
Cue = Sequence[Sequence[str]]
_WORD = re.compile("[a-z]+|>(?!&)|(?<![&>])&(?![&>])")  # a redirection and a background job count as words


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower().replace("\\n", " "))


class Cues:
    def __init__(self, cues: Iterable[Cue]) -> None:
        self._cues = list(cues)
        self._by_word: dict[str, list[int]] = {}
        for number, cue in enumerate(self._cues):
            # Long words are the rare ones.
            for word in max(cue, key=lambda group: min(map(len, group)), default=[""]):
                self._by_word.setdefault(word, []).append(number)

    def met_by(self, text: str) -> list[int]:
        """The positions of the cues that this text meets."""
        words = {"", *words_of(text)}
        likely = {number for word in words if word in self._by_word for number in self._by_word[word]}
        return [n for n in sorted(likely) if not any(words.isdisjoint(group) for group in self._cues[n])]
