"""The `run` of a pattern, such as `tool open|unlock $_ $NAME --key $KEY > $FILE &`, taken apart."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from loose_ends.core.cues import words_of
from loose_ends.rules.log.expressions import Captures, each_match

CAPTURE = re.compile(r"\$([A-Z_][A-Z0-9_]*)")
_HOLE = re.compile(rf"(\*|{CAPTURE.pattern})")


@dataclass(frozen=True, slots=True)
class Term:
    """One word of a shape."""

    literals: frozenset[str] = frozenset()
    expressions: tuple[str, ...] = ()
    capture: str | None = None  # where it takes the whole word
    repeats: bool = False
    cue: tuple[tuple[str, ...], ...] = ()  # any word that it matches holds one of each group

    def match(self, word: str) -> Captures | None:
        if self.capture is not None:
            return {} if self.capture == "_" else {self.capture: word}
        if word.lower() in self.literals:
            return {}
        return next((found for expression in self.expressions for found in each_match(expression, word)), None)


@dataclass(frozen=True, slots=True)
class Flag:
    names: tuple[str, ...]
    value: Term | None = None
    optional: bool = False


@dataclass(frozen=True, slots=True)
class Shape:
    program: Term
    operands: tuple[Term, ...]
    flags: tuple[Flag, ...]
    writes: Term | None
    background: bool

    @property
    def cue(self) -> list[list[str]]:
        terms = [self.program, self.writes, *self.operands]
        # A short flag may be run together with others and with its value, so only long ones are sure to show.
        long_flags = [flag for flag in self.flags if not flag.optional and min(map(len, flag.names)) > 3]
        terms += (flag.value for flag in long_flags)
        groups = [group for term in terms if term for group in term.cue]
        groups += (group for flag in long_flags for group in _cue(flag.names))
        if self.writes:
            groups.append((">", "tee", "edit"))
        if self.background:
            groups.append(("&", "tmux", "screen", "exec"))
        return [list(group) for group in groups]


ANY_WORDS = Term(capture="_", repeats=True)


@lru_cache(maxsize=4096)
def parse_shape(run: str) -> Shape:
    words = run.split()[::-1]
    if not words:
        raise ValueError("`run` is empty")
    program = _term(words.pop())
    operands: list[Term] = []
    flags: list[Flag] = []
    writes, background = None, False
    while words:
        word = words.pop()
        if word == "&":
            background = True
        elif word in (">", ">>") and words:
            writes = _term(words.pop())
        elif word in ("|", "&&", "||", ";", ">", ">>"):
            raise ValueError(f"`{run}` has a stray `{word}`: a pattern is one command")
        elif re.match(r"\[?-+\w", word):
            flags.append(_flag(word, words))
        else:
            operands.append(_term(word))
    return Shape(program, tuple(operands), tuple(flags), writes, background)


def _flag(word: str, following: list[str]) -> Flag:
    """Takes the flag's value, if it has one, off `following`."""
    names, _, value = word.strip("[]").partition("=")
    if not value and not word.endswith("]") and following and not re.match(r"\[?-|[>&]", following[-1]):
        value = following.pop()
    optional = word.startswith("[")
    return Flag(tuple(names.split("|")), _term(value.rstrip("]") if optional else value) if value else None, optional)


def _term(word: str) -> Term:
    if word == "...":
        return ANY_WORDS
    if word.endswith("..."):
        return replace(_term(word[:-3]), repeats=True)
    if whole := CAPTURE.fullmatch(word):
        return Term(capture=whole[1])
    choices = word.split("|")
    return Term(
        literals=frozenset(choice.lower() for choice in choices if not _HOLE.search(choice)),
        expressions=tuple(_expression(choice) for choice in choices if _HOLE.search(choice)),
        cue=_cue(tuple(choices)),
    )


def _expression(choice: str) -> str:
    pieces = _HOLE.split(choice)
    holes = [".*" if name in (None, "_") else f"(?P<{name}>.+?)" for name in pieces[2::3]]
    return r"(?s)\A" + "".join(re.escape(t) + hole for t, hole in zip(pieces[::3], [*holes, ""], strict=True)) + r"\z"


def _cue(choices: tuple[str, ...]) -> tuple[tuple[str, ...], ...]:
    """The longest whole word of each choice, then the second longest, for as long as every choice has one."""
    whole = (re.sub(r"[A-Za-z]*\0[A-Za-z]*", " ", _HOLE.sub("\0", choice)) for choice in choices)
    return tuple(zip(*(sorted(words_of(text), key=len, reverse=True) for text in whole), strict=False))
