"""The first question: what does this change oblige?"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain

from loose_ends.core.change import FileChange
from loose_ends.core.coverage import Gap
from loose_ends.core.finding import Finding
from loose_ends.core.settings import Config
from loose_ends.guard.blocks import Block, joined, one_line, parts, those_that_fit
from loose_ends.guard.catalogue import prose_rules
from loose_ends.guard.code_view import diff_view
from loose_ends.guard.framing import framing
from loose_ends.guard.instructions import identify_instructions
from loose_ends.guard.log_view import log_view
from loose_ends.guard.memory import News
from loose_ends.guard.models.calls import BYTES_PER_TOKEN, Calls, size
from loose_ends.guard.models.types import ModelError
from loose_ends.guard.replies import Candidate, Identified
from loose_ends.guard.sources import Sources

_MOST_PARTS = 24
_LEAST_ROOM = 1500
_DOCS_BYTES = 8000
_SHARE_OF_ALLOWANCE = 2 / 3  # the rest is kept for verifying
_RISKY = re.compile(
    r"auth|login|session|token|secret|passw|permission|admin|cookie|upload|webhook|route|middleware|exec|redirect"
    r"|request|policy|grant|crypt|sql|workflow",
    re.IGNORECASE,
)


@dataclass(slots=True)
class Identification:
    candidates: list[Candidate] = field(default_factory=list)
    revisit: set[str] = field(default_factory=set)  # ids of earlier findings
    unread: list[Gap] = field(default_factory=list)


def identify(calls: Calls, sources: Sources, config: Config, news: News, earlier: Sequence[Finding]) -> Identification:
    rules = prose_rules(config, (file.path for file in news.files))
    instructions = identify_instructions(rules, config, code=bool(news.files), log=news.log)
    room = calls.room(instructions)
    head = joined(chain(framing(sources, room), _earlier_review(news, earlier, room)))
    room -= size(head)
    if room < _LEAST_ROOM:
        raise ModelError("Its window is too small for the instructions. Raise LOOSE_ENDS_GUARD_CONTEXT_TOKENS.")
    every_part = list(parts(_material(sources, news, room), room)) or [[]]
    asked = _affordable(every_part, size(instructions + head), calls.allowance())
    result = Identification(unread=list(_unread(every_part[asked:])))
    for number, part in enumerate(every_part[:asked], 1):
        place = f"This is part {number} of {len(every_part)}. The others are asked about separately.\n\n"
        material = (place if len(every_part) > 1 else "") + head + joined(part)
        reply = calls.ask(instructions, sources.redact(material), Identified)
        result.candidates += reply.candidates
        result.revisit.update(f.id for number, f in enumerate(earlier, 1) if f"E{number}" in reply.revisit)
    return result


def _material(sources: Sources, news: News, room: int) -> list[Block]:
    """The log, then the files with the riskiest first. Enclosing code gives way before the change is split."""
    log = [log_view(sources, room // 2 if news.files else room)] if news.log else []
    files = sorted(news.files, key=lambda file: (file.role != "source", -_risk(file), file.path))
    views = [diff_view(sources, file, wide=False) for file in files]
    spare = room - sum(block.size for block in [*log, *views])
    for position, file in enumerate(files):
        if spare > 0 and file.role == "source":
            wide = diff_view(sources, file, wide=True)
            if (growth := wide.size - views[position].size) <= spare:
                views[position], spare = wide, spare - growth
    docs = (diff_view(sources, file, wide=False) for file in news.docs)
    return [*log, *views, *those_that_fit(docs, min(spare, _DOCS_BYTES))]


def _risk(file: FileChange) -> int:
    """How many different telling words the file's name and its changed lines hold."""
    changed = "\n".join(line.text for line in file.lines() if line.sign != " ")
    return 2 * len(set(_RISKY.findall(file.path.lower()))) + len(set(_RISKY.findall(changed.lower())))


def _earlier_review(news: News, earlier: Sequence[Finding], room: int) -> Iterator[Block]:
    if not news.follows_review:
        return
    lines = ["Only the files that changed since then are shown."]
    if news.log and news.known_steps:
        lines.append(f"{len(news.known_steps)} steps of the log were reviewed then.")
    lines += [
        one_line(f"- E{number} ({f.state}) in {f.created_by.path or 'the log'}: {f.subject}. {f.action}")
        for number, f in enumerate(earlier, 1)
    ]
    yield next(parts([Block("An earlier review, and its findings", lines)], max(room // 8, 1)))[0]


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
