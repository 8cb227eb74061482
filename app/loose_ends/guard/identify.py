"""The first question: what does this change oblige?"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain

from loose_ends.core.change import FileChange
from loose_ends.core.command_pattern import CommandPattern
from loose_ends.core.coverage import FileReader, Gap
from loose_ends.core.finding import OTHER_RULE, Evidence, Finding, fingerprint_of
from loose_ends.core.globs import path_matches
from loose_ends.core.limits import CWES_PER_FINDING
from loose_ends.core.rule import Rule
from loose_ends.core.settings import Config
from loose_ends.core.tuning import conduct_rules, tune
from loose_ends.guard.code_view import diff_view, excerpt
from loose_ends.guard.evidence import definition_of, origin_of, placed_at
from loose_ends.guard.items import Item
from loose_ends.guard.log_view import log_view
from loose_ends.guard.memory import News
from loose_ends.guard.models.calls import BYTES_PER_TOKEN, Calls, size
from loose_ends.guard.models.types import ModelError
from loose_ends.guard.prompt import (
    Block,
    clipped,
    framing,
    identify_instructions,
    joined,
    one_line,
    parts,
    place_of,
    prose_rules,
    short_instructions,
    short_question,
    side_by_side,
    those_that_fit,
    wrapped,
)
from loose_ends.guard.schemas import Candidate, Identified
from loose_ends.guard.short import MOST_FOUND, Duties
from loose_ends.guard.sources import Sources
from loose_ends.guard.tools import helper_in

_MOST_PARTS = 24
_LEAST_ROOM = 1500
_SMALL_CHANGE_BYTES = 5000  # up to here a change is shown with the code around it, and with its documents
_WEAKENED_TESTS_BYTES = 4000
_SWITCHES_OFF = re.compile(r"skip|xfail|\.only\b|\bx(it|describe)\b|@(Disabled|Ignore)|#\[ignore", re.IGNORECASE)
_HELPER_LINES = 40
_SHARE_OF_ALLOWANCE = 2 / 3  # the rest is kept for verifying
_RISKY = re.compile(
    r"auth|login|session|token|secret|passw|permission|admin|cookie|upload|webhook|route|middleware|exec|redirect"
    r"|request|policy|grant|crypt|sql|workflow",
    re.IGNORECASE,
)
_STEM = 5  # letters: "expiry" and "expires" are one word


@dataclass(frozen=True, slots=True)
class Identification:
    candidates: Sequence[Item] = ()
    revisit: frozenset[Item] = frozenset()  # known items that the model wants a second look at
    unread: tuple[Gap, ...] = ()
    dropped: int = 0  # candidates whose origin is not in this change
    shown: Mapping[str, FileReader] = field(default_factory=dict)


def identify(calls: Calls, sources: Sources, config: Config, news: News, known: Sequence[Item]) -> Identification:
    if not news.worth_asking:
        return Identification()
    listed = {f"K{number}": item for number, item in enumerate(_to_look_over(known, config), 1)}
    rules = prose_rules(config, (file.path for file in news.files))
    conduct = conduct_rules(config, sources.change, log=news.log)
    instructions = identify_instructions(rules, config, sources, code=bool(news.files), log=news.log, conduct=conduct)
    question = ""
    if calls.short:
        instructions, question = short_instructions(config, sources), short_question("identify").text
    room = calls.room(instructions + question)
    head = joined(chain(framing(sources, room), _known_findings(news, listed, sources, room // 8)))
    room -= size(head)
    if room < _LEAST_ROOM:
        raise ModelError("Its window is too small for the instructions. Raise LOOSE_ENDS_GUARD_CONTEXT_TOKENS.")
    every_part = list(parts(_material(sources, news, rules, room, conduct=bool(conduct)), room)) or [[]]
    asked = _affordable(every_part, size(instructions + head), calls.allowance())
    note = "\nThis is one part of the change. The others are asked about separately.\n" if len(every_part) > 1 else ""
    materials = [sources.redact(head + joined(part) + note + question) for part in every_part[:asked]]
    replies = side_by_side(lambda material: _ask(calls, instructions, material), materials)
    found = [_item_from(candidate, sources, config) for reply in replies for candidate in reply.candidates]
    unread = tuple(_unread(every_part[asked:]))
    if calls.short and any(len(reply.candidates) == MOST_FOUND for reply in replies):
        unread += (Gap("too-large", f"The guard listed {MOST_FOUND} things, which is all that one reply holds."),)
    return Identification(
        candidates=[item for item in found if item and _is_news(item.finding, news) and tune(item.finding, config)],
        revisit=frozenset(listed[label] for reply in replies for label in reply.revisit if label in listed),
        unread=unread,
        dropped=found.count(None),
        shown=_shown(every_part, asked, _tests_beside_source(news, rules)),
    )


def _ask(calls: Calls, instructions: str, material: str) -> Identified:
    if calls.short:
        return calls.ask(instructions, material, Duties).in_full()
    return calls.ask(instructions, material, Identified)


def _shown(every_part: Sequence[Sequence[Block]], asked: int, tests: Sequence[FileChange]) -> dict[str, FileReader]:
    cut = {block.path for part in every_part[asked:] for block in part}.union(test.path for test in tests)
    paths = (block.path for part in every_part[:asked] for block in part if block.path)
    return {path: "guard-in-part" if path in cut else "guard" for path in paths}


def _tests_beside_source(news: News, rules: Sequence[Rule]) -> list[FileChange]:
    has_source = any(file.role == "source" for file in news.files)
    scopes = [rule.paths for rule in rules if rule.paths]
    return [
        f for f in news.files if has_source and f.role == "test" and not any(path_matches(f.path, s) for s in scopes)
    ]


def _to_look_over(known: Sequence[Item], config: Config) -> Iterator[Item]:
    """What is verified only if this reading finds cause: earlier findings, and a rule's leads and fulfilments."""
    for item in known:
        if tune(item.finding, config) and (item.earlier or item.finding.lead or not item.finding.outstanding):
            yield item


def _is_news(finding: Finding, news: News) -> bool:
    origin = finding.created_by
    if origin.path:
        return any(file.path == origin.path for file in (*news.files, *news.docs))
    return (origin.log, origin.step) not in news.known_steps


def _material(sources: Sources, news: News, rules: Sequence[Rule], room: int, *, conduct: bool) -> list[Block]:
    """The log, then the files with the riskiest first. Only a small change is worth the code around it."""
    log = [log_view(sources, room // 2 if news.files else room)] if news.log else []
    tests = _tests_beside_source(news, rules)
    files = sorted((f for f in news.files if f not in tests), key=lambda f: (f.role != "source", -_risk(f), f.path))
    views = [diff_view(sources, file, wide=False) for file in files]
    code = sum(view.size for view in views)
    free = room - code - sum(block.size for block in log)
    spare = min(free, _SMALL_CHANGE_BYTES - code)
    for position, file in enumerate(files):
        if spare > 0 and file.role == "source":
            wide = diff_view(sources, file, wide=True)
            if (growth := wide.size - views[position].size) <= spare:
                views[position], spare, free = wide, spare - growth, free - growth
    docs = those_that_fit((diff_view(sources, file, wide=False) for file in news.docs if spare > 0), spare)
    free -= sum(block.size for block in docs)
    weakened = filter(None, (_weakened(test, sources) for test in tests if conduct))
    return [*log, *views, *docs, *those_that_fit(weakened, min(free, _WEAKENED_TESTS_BYTES))]


def _weakened(test: FileChange, sources: Sources) -> Block | None:
    """A test obliges nothing. It matters where the change takes from it or switches it off."""
    hunks = tuple(
        hunk
        for hunk in test.hunks
        if any(line.sign == "-" or (line.sign == "+" and _SWITCHES_OFF.search(line.text)) for line in hunk.lines)
    )
    if not hunks or test.status != "modified":
        return None
    return excerpt(sources, test.path, {line.new for hunk in hunks for line in hunk.lines if line.new is not None})


def _risk(file: FileChange) -> int:
    """How many different telling words the file's name and its changed lines hold."""
    changed = "\n".join(line.text for line in file.lines() if line.sign != " ")
    return 2 * len(set(_RISKY.findall(file.path.lower()))) + len(set(_RISKY.findall(changed.lower())))


def _known_findings(news: News, listed: Mapping[str, Item], sources: Sources, room: int) -> Iterator[Block]:
    if news.follows_review:
        lines = ["Only the files that changed since then are shown."]
        if news.log and news.known_steps:
            lines.append(f"{len(news.known_steps)} steps of the log were reviewed then.")
        yield Block("There was an earlier review", lines)
    if not listed:
        return
    lines = [
        "Revisit a fulfilment that does not hold, a lead that may be real, and an open one that may now be closed."
    ]
    helpers: dict[str, set[int]] = {}
    for label, item in listed.items():
        finding = item.earlier or item.finding
        state = "lead" if finding.lead and finding.outstanding else finding.state
        lines.append(one_line(f"- {label} ({state}) {place_of(finding.created_by, sources)}: {finding.action}"))
        if proof := finding.fulfilled_by:
            lines += wrapped(clipped(sources.redact(proof.quote.strip()), 200), f"  by {place_of(proof, sources)} | ")
            for path, numbers in () if item.earlier else helper_in(proof, sources):
                helpers.setdefault(path, set()).update(sorted(numbers)[:_HELPER_LINES])
    known = next(parts([Block("Known findings", lines)], max(room, 1)))[0]
    yield known
    yield from those_that_fit(
        (excerpt(sources, *helper) for helper in helpers.items()), min(room - known.size, _SMALL_CHANGE_BYTES)
    )


def _affordable(every_part: Sequence[Sequence[Block]], overhead: int, allowance: float) -> int:
    tokens = 0
    for count, part in enumerate(every_part[:_MOST_PARTS]):
        tokens += (overhead + sum(block.size for block in part)) // BYTES_PER_TOKEN
        if count and tokens > allowance * _SHARE_OF_ALLOWANCE:
            return count
    return min(len(every_part), _MOST_PARTS)


def _unread(left_over: Sequence[Sequence[Block]]) -> Iterator[Gap]:
    for path in dict.fromkeys(block.path for part in left_over for block in part):
        what = "This file" if path else "The end of the agent's log"
        yield Gap("too-large", f"{what} did not fit in what the guard may read in one review.", path)


def _item_from(candidate: Candidate, sources: Sources, config: Config) -> Item | None:
    """None where its origin is not in this change."""
    origin = origin_of(candidate.origin, candidate.kind, sources)
    if origin is None:
        return None
    prose = next((rule for rule in prose_rules(config, [origin.path or ""]) if rule.id == candidate.rule), None)
    named = prose or next((rule for rule in config.rules if rule.needs and rule.id == candidate.rule), None)
    cwe = tuple(dict.fromkeys(number for number in candidate.cwe if number > 0))[:CWES_PER_FINDING]
    finding = Finding(
        kind=named.kind if named else candidate.kind,
        state="open",
        severity=prose.severity if prose else "medium",
        rule=named.id if named else _rule_for(candidate, origin, config),
        found_by=("guard",),
        subject=one_line(candidate.subject),
        action=one_line(candidate.action),
        risk=one_line(candidate.risk),
        created_by=origin,
        anchor=_anchor(candidate, origin, sources),
        fingerprint="",
        cwe=prose.cwe if prose else cwe,
    )
    return Item(by_guard=placed_at(finding, origin, sources), look_ups=[*candidate.look_ups])


def _anchor(candidate: Candidate, origin: Evidence, sources: Sources) -> str:
    """In code it avoids the model's wording, which differs from run to run."""
    if origin.path is None:
        return candidate.subject.lower()
    definition = definition_of(origin, sources)
    symbol = definition[0] if definition else fingerprint_of(sources.for_digest(origin, origin.quote))
    return f"{symbol}:{candidate.cwe[0] if candidate.cwe else candidate.topic}"


def _rule_for(candidate: Candidate, origin: Evidence, config: Config) -> str:
    """A rule of the same kind that shares a weakness, and a word of its name, with the candidate."""
    topic, wording = _stems(candidate.topic), _stems(f"{candidate.topic} {candidate.subject} {candidate.action}")
    log_facts = {
        fact
        for vocabulary in config.vocabulary
        for fact, patterns in vocabulary.facts.items()
        if any(isinstance(pattern, CommandPattern) for pattern in patterns)
    }

    def fits(rule: Rule) -> bool:
        if rule.is_house_rule or rule.kind != candidate.kind or not _name(rule) & wording:
            return False
        if rule.paths and not path_matches(origin.path or "", rule.paths):
            return False
        same_medium = log_facts.isdisjoint(rule.opens) == (origin.path is not None)
        return rule.kind != "obligation" or (same_medium and not set(rule.cwe).isdisjoint(candidate.cwe))

    def likeness(rule: Rule) -> tuple[int, bool, int]:
        described = _stems(f"{rule.id} {rule.title} {rule.action}")
        return len(_name(rule) & topic), bool(set(candidate.cwe[:1]) & set(rule.cwe)), len(described & wording)

    best = max(filter(fits, config.rules), key=likeness, default=None)
    return best.id if best and any(likeness(best)[:2]) else OTHER_RULE


def _name(rule: Rule) -> set[str]:
    return _stems(rule.id.rpartition("/")[2])


def _stems(text: str) -> set[str]:
    return {word[:_STEM] for word in re.findall(r"[a-z]{3,}", text.lower())} - {"the", "and", "claim", "false", "left"}
