"""A pattern's `run`, such as `tool open $NAME --key $KEY > $FILE &`: taken apart, and matched against arguments."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice, product

from loose_ends.core.cues import words_of
from loose_ends.core.frozen import frozen
from loose_ends.rules.log.expressions import CAPTURE, Captures, each_match

_HOLE = re.compile(rf"(\*|{CAPTURE.pattern})")


@frozen
class Term:
    """One word of a shape."""

    literals: frozenset[str] = frozenset()
    expressions: tuple[str, ...] = ()
    capture: str | None = None  # where it takes the whole word
    repeats: bool = False
    cue: tuple[tuple[str, ...], ...] = ()  # any word that it matches holds one of each group

    def match(self, word: str) -> Captures | None:
        if self.capture is not None:
            # An empty word, such as an unset variable gives, names nothing.
            return {} if self.capture == "_" else {self.capture: word} if word else None
        if word.lower() in self.literals:
            return {}
        return next((found for expression in self.expressions for found in each_match(expression, word)), None)


@frozen
class Flag:
    names: tuple[str, ...]
    value: Term | None = None
    optional: bool = False


@frozen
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
            groups.append((">", "tee", "edit", "stdin", "cp", "rcat", "pipe", "sponge", "dd", "zstd", "tar"))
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


_WORD_LIMIT = 200


@frozen
class _Operand:
    word: str
    doubtful: bool = False  # it follows a flag that may take it as its value


@dataclass(slots=True)
class _Arguments:
    operands: list[_Operand] = field(default_factory=list)
    flags: dict[str, list[str]] = field(default_factory=dict)  # each use's value, or the word that followed


def match_arguments(shape: Shape, words: Sequence[str], options: Collection[str] | None) -> list[Captures]:
    """`options` are the program's flags that take a value, where a vocabulary lists them."""
    valued = {name for flag in shape.flags if flag.value for name in flag.names}.union(options or ())
    arguments = _split(words[:_WORD_LIMIT], valued, complete=options is not None)
    choices = [_match_flag(flag, arguments) for flag in shape.flags]
    choices.append(_match_operands(shape.operands, arguments.operands, set()))
    return combined(choices)


def combined(choices: Sequence[Sequence[Captures]]) -> list[Captures]:
    """Every way to take one from each list. Where two give the same capture, the earlier counts."""
    ways = islice(product(*reversed(choices)), _WORD_LIMIT)
    return [{name: value for part in way for name, value in part.items()} for way in ways]


def _split(words: Sequence[str], valued: Collection[str], *, complete: bool) -> _Arguments:
    arguments, pending, doubtful = _Arguments(), list(words)[::-1], False
    while pending:
        word = pending.pop()
        if word == "--":
            arguments.operands += map(_Operand, reversed(pending))
            break
        if not word.startswith("-") or word == "-":
            arguments.operands.append(_Operand(word, doubtful))
            doubtful = False
            continue
        *switches, (name, value) = _unbundled(word, valued)
        for switch, _ in switches:
            arguments.flags.setdefault(switch, []).append("")
        doubtful = value is None and name not in valued and not complete
        if value is None and pending and name in valued and not pending[-1].startswith("--"):
            value = pending.pop()
        arguments.flags.setdefault(name, []).append(value or "")
    return arguments


def _unbundled(word: str, valued: Collection[str]) -> list[tuple[str, str | None]]:
    """`-aGdocker` is `-a` and `-G docker`; but it is kept whole too, for programs with flags such as `-nodes`."""
    name, equals, value = word.partition("=")
    whole = (name, value if equals else None)
    if word.startswith("--") or name in valued or len(name) == 2:
        return [whole]
    letters: list[tuple[str, str | None]] = []
    for position, letter in enumerate(word[1:], start=2):
        if f"-{letter}" in valued:
            return [whole, *letters, (f"-{letter}", word[position:] or None)]
        letters.append((f"-{letter}", None))
    return [*letters, whole]


def _match_flag(flag: Flag, arguments: _Arguments) -> list[Captures]:
    values = [value for name in flag.names for value in arguments.flags.get(name, ())]
    if flag.value is None:
        return [{}] if values or flag.optional else []
    if flag.value.repeats:
        values = [piece for value in values for piece in value.split(",")]
    found = [captures for value in values if value and (captures := flag.value.match(value)) is not None]
    return (found if flag.value.repeats else found[:1]) or ([{}] if flag.optional else [])


def _match_operands(terms: Sequence[Term], words: Sequence[_Operand], failed: set[tuple[int, int]]) -> list[Captures]:
    """Operands left over at the end are allowed. `failed` keeps the search from trying anything twice."""
    if not terms:
        return [{}]
    if (len(terms), len(words)) in failed or not words:
        return [{}] if list(terms) == [ANY_WORDS] else []
    term, word = terms[0], words[0]
    if term.repeats and term != ANY_WORDS:
        return _match_repeated(terms, words)

    def take() -> list[Captures]:
        if term == ANY_WORDS:
            return _match_operands(terms[1:], words, failed)
        captures = term.match(word.word)
        return [] if captures is None else combined([[captures], _match_operands(terms[1:], words[1:], failed)])

    def skip() -> list[Captures]:
        return _match_operands(terms, words[1:], failed) if word.doubtful or term == ANY_WORDS else []

    # A capture would take anything, so it takes a doubtful word only if nothing else will do.
    found = (skip() or take()) if term.capture and term != ANY_WORDS else (take() or skip())
    if not found:
        failed.add((len(terms), len(words)))
    return found


def _match_repeated(terms: Sequence[Term], words: Sequence[_Operand]) -> list[Captures]:
    end = max(len(words) - len(terms) + 1, 0)
    each = [captures for word in words[:end] if (captures := terms[0].match(word.word)) is not None]
    return combined([each, _match_operands(terms[1:], words[end:], set())])
