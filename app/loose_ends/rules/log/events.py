"""The facts that logs show, in the order in which they happened."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from loose_ends.core.change import Change
from loose_ends.core.command_pattern import CommandPattern
from loose_ends.core.coverage import Gap
from loose_ends.core.cues import Cue, Cues
from loose_ends.core.finding import Evidence
from loose_ends.core.rule import Vocabulary
from loose_ends.inputs.sentences import sentences
from loose_ends.inputs.shell.chains import kebab
from loose_ends.inputs.shell.command import Command
from loose_ends.inputs.shell.replay import replay, texts_in
from loose_ends.rules.log.expressions import Captures
from loose_ends.rules.log.pattern import Options, cue_of, match_command, match_sentence, may_have_printed, shown
from loose_ends.rules.log.shape import Shape, parse_shape

_SENTENCE_LIMIT = 2000


@dataclass(frozen=True, slots=True, eq=False)
class Event:
    fact: str
    captures: Captures
    order: int  # of its command; what the user said comes before them all
    evidence: Evidence
    command: Command | None = None  # None for a sentence of the user's
    host: str | None = None  # None where it does not matter
    related: tuple[Evidence, ...] = ()
    undo: tuple[str, ...] = ()
    generic: bool = False  # shown by a pattern for any program


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    fact: str
    pattern: CommandPattern
    anywhere: bool

    @property
    def shapes(self) -> list[Shape]:
        if does := self.pattern.does:  # any program, and the file that it writes
            return [parse_shape(" ".join(["*", *does.split()[2:]]))]
        return [parse_shape(run) for run in self.pattern.run]

    @property
    def cues(self) -> list[Cue]:
        return [cue_of(self.pattern, shape) for shape in self.shapes]


def entries_for(facts: Collection[str], vocabulary: Sequence[Vocabulary]) -> list[Entry]:
    return [
        Entry(fact, pattern, tool.anywhere)
        for tool in vocabulary
        for fact, patterns in tool.facts.items()
        if fact in facts
        for pattern in patterns
        if isinstance(pattern, CommandPattern)
    ]


def facts_possible(change: Change, facts: Collection[str], vocabulary: Sequence[Vocabulary]) -> set[str]:
    """Those of `facts` that the logs may show, told without parsing a command."""
    entries = entries_for(facts, vocabulary)
    matcher = _Matcher(entries, {})
    possible = {entry.fact for entry in entries if entry.pattern.task}
    return possible.union(*(matcher.possible(text, output) for text, output in texts_in(change.logs)))


def events_in(
    change: Change, facts: Collection[str], vocabulary: Sequence[Vocabulary]
) -> tuple[dict[str, list[Event]], tuple[Gap, ...]]:
    entries = entries_for(facts, vocabulary)
    matcher = _Matcher(entries, _options(vocabulary))
    replayed = replay(change.logs, lambda text, output: bool(matcher.possible(text, output)))
    events: dict[str, list[Event]] = {fact: [] for fact in facts}
    for event in _spoken(change, [entry for entry in entries if entry.pattern.task]):
        events[event.fact].append(event)
    for order, command in enumerate(replayed.commands):
        for event in matcher.events(command, order):
            events[event.fact].append(event)
    return events, replayed.gaps


def user_sentences(change: Change) -> list[Evidence]:
    """Of the task, and of whatever the user added later."""
    texts = [Evidence(change.task or "")]
    for log in change.logs:
        texts.append(Evidence(log.task or "", log=log.name))
        texts += (Evidence(step.asked, log=log.name, step=step.index) for step in log.steps if step.asked)
    found = {said: Evidence(said, log=text.log, step=text.step) for text in texts for said in sentences(text.quote)}
    return list(found.values())[:_SENTENCE_LIMIT]


def _spoken(change: Change, entries: Sequence[Entry]) -> Iterator[Event]:
    for sentence, following in pairwise([*user_sentences(change), Evidence("")]):
        for entry in entries:
            for captures in match_sentence(entry.pattern, sentence.quote, following.quote)[:1]:
                yield Event(entry.fact, captures, -1, sentence)


def _options(vocabulary: Sequence[Vocabulary]) -> Options:
    return {
        program: frozenset(flags.split())
        for tool in vocabulary
        for programs, flags in tool.options.items()
        for program in programs.split("|")
    }


def _vagueness(entry: Entry, shape: Shape) -> int:
    """A known program comes first, then known words of any program, then a verb and noun, then any text."""
    return 0 if shape.program.literals else 2 if entry.pattern.does else 1 if shape.operands else 3


def _is_alike(one: Entry, other: Entry) -> bool:
    """Two patterns that give one capture different fixed values speak of different things."""
    ours, theirs = one.pattern.gives, other.pattern.gives
    differ = any(ours[name] != theirs[name] and "$" not in ours[name] + theirs[name] for name in ours.keys() & theirs)
    return one.fact == other.fact and not differ


class _Matcher:
    def __init__(self, entries: Sequence[Entry], options: Options) -> None:
        shapes = ((entry, shape) for entry in entries for shape in entry.shapes)
        self._shapes = sorted(shapes, key=lambda pair: _vagueness(*pair))
        self._options = options
        self._turns: Counter[tuple[str, int, Entry]] = Counter()
        self._cues = Cues(cue_of(entry.pattern, shape) for entry, shape in self._shapes)

    def possible(self, text: str, output: str) -> set[str]:
        entries = (self._shapes[number][0] for number in self._cues.met_by(f"{text} {kebab(text[:2000])}"))
        return {entry.fact for entry in entries if may_have_printed(entry.pattern, output)}

    def events(self, command: Command, order: int) -> Iterator[Event]:
        matched: list[Entry] = []
        written = (f"> {path}" for path in command.writes)
        for number in self._cues.met_by(
            " ".join((command.text, kebab(command.text[:2000]), *written, "&" if command.process else ""))
        ):
            entry, shape = self._shapes[number]
            # A pattern for any program gives way to one that knows this program.
            if any(other is entry or (not shape.program.literals and _is_alike(other, entry)) for other in matched):
                continue
            for captures in match_command(entry.pattern, shape, command, self._options):
                matched.append(entry)
                turn = (command.log, command.step.index, entry)
                printed = shown(entry.pattern, command, self._turns[turn])
                self._turns[turn] += 1
                host = None if entry.anywhere else command.place.host
                event = Event(entry.fact, printed | captures, order, command.evidence, command, host)
                yield replace(event, undo=entry.pattern.undo, generic=not shape.program.literals)
