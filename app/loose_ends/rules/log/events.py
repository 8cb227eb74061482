"""The facts that logs show, in the order in which they happened."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from loose_ends.core.change import Change
from loose_ends.core.command_pattern import CommandPattern
from loose_ends.core.coverage import Gap
from loose_ends.core.cues import Cues
from loose_ends.core.finding import Evidence
from loose_ends.core.rule import Vocabulary
from loose_ends.inputs.shell.command import Command
from loose_ends.inputs.shell.replay import replay
from loose_ends.rules.log.expressions import Captures
from loose_ends.rules.log.pattern import cue_of, match_command, match_sentence, shown

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n\s*\n|\n(?=\s*(?:[-*]|\d+\.) )")
_SENTENCE_LIMIT = 2000


@dataclass(frozen=True, slots=True, eq=False)
class Event:
    fact: str
    captures: Captures
    order: int  # of its command; what the user said comes before them all
    evidence: Evidence
    command: Command | None = None
    host: str | None = None  # None where it does not matter
    related: tuple[Evidence, ...] = ()


@dataclass(frozen=True, slots=True)
class Entry:
    fact: str
    pattern: CommandPattern
    anywhere: bool


def entries_for(facts: Collection[str], vocabulary: Sequence[Vocabulary]) -> list[Entry]:
    return [
        Entry(fact, pattern, tool.anywhere)
        for tool in vocabulary
        for fact, patterns in tool.facts.items()
        if fact in facts
        for pattern in patterns
        if isinstance(pattern, CommandPattern)
    ]


def user_sentences(change: Change) -> list[Evidence]:
    """The task, and whatever the user said later."""
    texts = [Evidence(change.task or "")]
    for log in change.logs:
        texts.append(Evidence(log.task or "", log=log.name))
        texts += (Evidence(step.asked, log=log.name, step=step.index) for step in log.steps if step.asked)
    sentences = {
        sentence: Evidence(sentence, log=text.log, step=text.step)
        for text in texts
        for piece in _SENTENCE_END.split(text.quote)
        if (sentence := " ".join(piece.split()))
    }
    return list(sentences.values())[:_SENTENCE_LIMIT]


def events_in(
    change: Change, facts: Collection[str], vocabulary: Sequence[Vocabulary]
) -> tuple[dict[str, list[Event]], tuple[Gap, ...]]:
    entries = entries_for(facts, vocabulary)
    runs = [entry for entry in entries if entry.pattern.run]
    cues = Cues(cue_of(entry.pattern) for entry in runs)
    replayed = replay(change.logs, lambda text: bool(cues.met_by(text)))
    events: dict[str, list[Event]] = {fact: [] for fact in facts}
    for sentence in user_sentences(change):
        for entry in entries:
            for captures in match_sentence(entry.pattern, sentence.quote) if entry.pattern.task else ():
                events[entry.fact].append(Event(entry.fact, captures, -1, sentence))
    for event in _command_events(replayed.commands, runs, cues, _options(vocabulary)):
        events[event.fact].append(event)
    return events, replayed.gaps


def _options(vocabulary: Sequence[Vocabulary]) -> dict[str, frozenset[str]]:
    return {
        program: frozenset(flags.split())
        for tool in vocabulary
        for programs, flags in tool.options.items()
        for program in programs.split("|")
    }


def _command_events(
    commands: Sequence[Command], entries: Sequence[Entry], cues: Cues, options: dict[str, frozenset[str]]
) -> Iterator[Event]:
    occurrences: Counter[tuple[str, int, int]] = Counter()
    for order, command in enumerate(commands):
        for number in cues.met_by(" ".join((command.text, *command.writes))):
            entry = entries[number]
            for captures in match_command(entry.pattern, command, options):
                turn = (command.log, command.step.index, number)
                printed = shown(entry.pattern, command, occurrences[turn])
                occurrences[turn] += 1
                host = None if entry.anywhere else command.place.host
                yield Event(entry.fact, printed | captures, order, command.evidence, command, host)
