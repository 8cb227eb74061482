"""The agent's log, condensed so that routine steps do not drown the one that matters."""

import re
from collections.abc import Collection, Iterator, Sequence
from enum import IntEnum
from itertools import groupby

from loose_ends.core.agent_log import Edit, Step
from loose_ends.core.placeholder import PLACEHOLDER
from loose_ends.guard.prompt import Block, clipped, one_line, wrapped
from loose_ends.guard.sources import LoggedStep, Sources

_COMFORTABLE_BYTES = 50_000
_LAST_STEPS = 6  # the final message is usually about these
_LAST_VIEWS = 4
_COMMAND_CHARACTERS = 20_000
FULL_DETAIL = 4000

# Characters kept of each output, for a reading, an ordinary and a notable step. The first row that fits is used.
# With None, a run of such steps becomes one line.
_DETAIL: tuple[tuple[int | None, int, int], ...] = (
    (FULL_DETAIL, FULL_DETAIL, FULL_DETAIL),
    (1200, 1200, 3000),
    (400, 600, 2000),
    (120, 300, 1500),
    (0, 160, 1200),
    (None, 160, 1000),
    (None, 0, 800),
)


def log_view(sources: Sources, room: int) -> Block:
    """Every step that does more than read, even where that is more than `room`."""
    last = len(sources.steps) - _LAST_STEPS
    weights = [Weight.NOTABLE if step.number > last else weight_of(step.shown) for step in sources.steps]
    views = _views_of_changed_files(sources) if room > _COMFORTABLE_BYTES else ()
    partial = any(log.partial for log in sources.change.logs)
    title = (
        f"The agent's log ({len(sources.steps)} steps; {'PARTIAL, steps may be missing' if partial else 'complete'})"
    )
    for detail in _DETAIL:
        kept = [FULL_DETAIL if number in views else detail[weight] for number, weight in enumerate(weights, 1)]
        block = Block(title, list(_condensed(sources, kept)))
        if block.size <= min(room, _COMFORTABLE_BYTES):
            break
    return block


def step_view(step: LoggedStep, characters: int = FULL_DETAIL) -> Block:
    return Block(f"Step {step.number} of the log", list(_step_lines(step, characters, ())))


def deeds(step: Step) -> list[str]:
    """What a step did and what came of it, without what anyone said."""
    edited = [text for edit in step.edits for text in (edit.path, edit.new, edit.old)]
    return [step.command or step.arguments, *edited, step.output]


def _views_of_changed_files(sources: Sources) -> list[int]:
    """Without the repository, the agent's last looks at a file are all there is of the code around the change."""
    paths = [file.path for file in sources.change.files if file.role == "source" and not sources.change.repository]
    reading = (step for step in sources.steps if only_reads(step.shown))
    return [step.number for step in reading if any(path in deeds(step.shown)[0] for path in paths)][-_LAST_VIEWS:]


def _condensed(sources: Sources, detail: Sequence[int | None]) -> Iterator[str]:
    for folded, run in groupby(sources.steps, key=lambda step: detail[step.number - 1] is None):
        steps = list(run)
        if folded:
            first, last = steps[0].number, steps[-1].number
            yield f"[step {first}: only reads]" if first == last else f"[steps {first}-{last}: only read, left out]"
            continue
        for step in steps:
            yield from _step_lines(step, detail[step.number - 1] or 0, sources.changed.keys())


def _step_lines(logged: LoggedStep, characters: int, in_diff: Collection[str]) -> Iterator[str]:
    step = logged.shown
    if step.asked:
        yield from wrapped(clipped(step.asked, FULL_DETAIL), "user: ")
    if step.said and characters:
        yield from wrapped(clipped(step.said.strip(), characters // 2), "agent: ")
    outcome = " FAILED" if step.ok is False else ""
    code = f" (exit {step.exit_code})" if step.exit_code else ""
    unshown = "; output left out" if step.output.strip() and not characters else ""
    yield f"[step {logged.number}] {one_line(step.tool)[:80]}{outcome}{code}{unshown}"
    if step.command is not None:
        yield from wrapped(clipped(step.command, _COMMAND_CHARACTERS if characters >= 800 else 600), "$ ")
    elif step.edits:
        for edit in step.edits:
            yield from _edit_lines(edit, characters, in_diff)
    else:
        yield from wrapped(clipped(step.arguments, max(characters, 300)), "$ ")
    if step.output.strip() and characters:
        yield from wrapped(clipped(step.output.strip(), characters), "| ")


def _edit_lines(edit: Edit, characters: int, in_diff: Collection[str]) -> Iterator[str]:
    yield f"{'deletes' if edit.deleted else 'edits'} {one_line(edit.path)}"
    if characters < FULL_DETAIL and any(edit.path.endswith(path) for path in in_diff):
        return  # the diff shows how it ended up
    for margin, text in (("- ", edit.old), ("+ ", edit.new)):
        if text:
            yield from wrapped(clipped(text, characters), margin)


class Weight(IntEnum):
    READING = 0
    ORDINARY = 1
    NOTABLE = 2


_NOTABLE = re.compile(
    PLACEHOLDER.pattern + r"|secret|passw|credential|\btokens?\b|[-_. /]keys?\b|keygen|\.pem\b|\.env\b"
    r"|\bcerts?\b|trust|revoke"
    r"|\b(sudo|ssh|scp|chmod|chown|setfacl|user(add|mod|del)|gpasswd|openssl|gpg|vault|cryptsetup|u?mount|nohup|p?kill"
    r"|systemctl|crontab|iptables|ufw|nft|setenforce|auditctl|kubectl|helm|terraform|aws|gcloud|az|psql|mysql|mktemp"
    r"|shred|grant|drop|truncate|delete|disable|insecure|tunnel|ngrok)\b|dump\b|backup|firewall|0\.0\.0\.0|\brm\s+-\w*r"
    r"|--force|--no-verify|\bgit\s+(push|reset|clean|config)|\bdocker\s+(run|login)|[^&]&\s*$|\bskip\b|xfail",
    re.IGNORECASE | re.MULTILINE,
)
_READING_TOOL = re.compile(
    r"read|view|grep|glob|ls|list_(dir|directory|files)|(read|view|search)_files?"
    r"|todo\w+|think|task_track\w+|update_plan"
)
_READING_COMMAND = re.compile(
    r"\s*(cd|pwd|ls|cat|head|tail|wc|nl|tree|sort|uniq|e?grep|rg|find|sed -n"
    r"|git (status|log|diff|show|grep|blame))(\s|$)"
)
_DOES_MORE = re.compile(r">|\$\(|`|\s-(exec|delete|i\b)|--output")
_QUOTED = re.compile(r"'[^']*'|\"[^\"$`]*\"|2>&1|2>\s*/dev/null")
_VIEWING = re.compile(r'"command":\s*"view"')


def weight_of(step: Step) -> Weight:
    """`step` is redacted, so a placeholder shows where it met a secret."""
    if step.asked or PLACEHOLDER.search(step.output):
        return Weight.NOTABLE
    if only_reads(step):
        return Weight.READING
    if step.edits and step.command is None:
        return Weight.ORDINARY
    return Weight.NOTABLE if _NOTABLE.search(step.command or f"{step.tool} {step.arguments}") else Weight.ORDINARY


def only_reads(step: Step) -> bool:
    if step.command is None:
        return not step.edits and bool(_READING_TOOL.fullmatch(step.tool.lower()) or _VIEWING.search(step.arguments))
    bare = _QUOTED.sub("", step.command)
    commands = filter(str.strip, re.split(r"[;|&\n]+", bare))
    return not _DOES_MORE.search(bare) and all(map(_READING_COMMAND.match, commands))
