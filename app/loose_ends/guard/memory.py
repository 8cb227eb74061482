"""What the guard has already examined, so that a push is asked only about what it changed."""

from collections.abc import Iterator, Mapping, Sequence

from loose_ends.core.agent_log import AgentLog
from loose_ends.core.change import Change, FileChange
from loose_ends.core.coverage import FileReader, Gap
from loose_ends.core.finding import Finding, digest
from loose_ends.core.frozen import frozen
from loose_ends.core.globs import path_matches
from loose_ends.core.settings import Config
from loose_ends.guard.items import Item
from loose_ends.guard.log_view import deeds, only_reads
from loose_ends.guard.prompt import prose_rules
from loose_ends.guard.sources import Sources
from loose_ends.inputs.files.programs import is_bulk

Memory = Mapping[str, str]

_VERSION = "2"  # of the prompts: after a change to them, everything is read again


@frozen
class News:
    """What the guard has not seen yet."""

    files: tuple[FileChange, ...]
    docs: tuple[FileChange, ...]  # shown where there is room, and never a reason to ask
    log: bool
    known_steps: frozenset[tuple[str, int]]  # by log and index
    follows_review: bool
    worth_asking: bool
    memory: Memory  # what there is to remember once all of this has been read


def has_substance(change: Change, config: Config) -> bool:
    """False where only documents or pictures changed, and the agent did nothing but read and edit them."""
    steps = (step for log in change.logs for step in log.steps)
    if change.files:
        steps = (step for step in steps if not only_reads(step) and (step.command or not step.edits))
    return bool(_reviewable(change, config)) or any(True for _ in steps)


def _memory_of(change: Change, config: Config, model: str) -> dict[str, str]:
    rules = [(rule.id, rule.prose, rule.paths) for rule in config.rules if rule.prose]
    settings = config.settings
    return {
        "setup": digest(_VERSION, model, repr((rules, settings.given, sorted(settings.rules.items()), config.context))),
        "account": digest(change.task or "", change.description or "", *(it.final_message or "" for it in change.logs)),
        **{f"file:{file.path}": _file_digest(file) for file in _reviewable(change, config)},
        **{f"log:{log.name}": f"{len(log.steps)}:{_steps_digest(log, len(log.steps))}" for log in change.logs},
    }


def news_since(before: Memory, change: Change, config: Config, model: str) -> News:
    now = _memory_of(change, config, model)
    # A file that has left the change may have held a protection that the others relied on.
    withdrawn = any(key.startswith("file:") and key not in now for key in before)
    known = before if before.get("setup") == now["setup"] and not withdrawn else {}
    differs = {key for key, value in now.items() if known.get(key) != value}
    return News(
        files=tuple(file for file in _reviewable(change, config) if f"file:{file.path}" in differs),
        docs=tuple(file for file in _heeded(change, config) if file.role == "docs" and f"file:{file.path}" not in now),
        log=any(f"log:{log.name}" in differs or "account" in differs for log in change.logs),
        known_steps=frozenset(step for log in change.logs for step in _known_steps(log, known)),
        follows_review=bool(known),
        worth_asking=bool(differs),
        memory=now,
    )


def remembered(news: News, findings: Mapping[Item, Finding], unread: Sequence[Gap], sources: Sources) -> Memory:
    """What went unread is left out, so that the next review reads it."""
    forgotten = {f"file:{gap.path}" for gap in unread}
    log_unread = any(gap.path is None for gap in unread)
    read = {k: v for k, v in news.memory.items() if k not in forgotten and not (log_unread and k.startswith("log:"))}
    return read | {_watch_key(it): _watch_digest(it, item.by_rule, sources) for item, it in findings.items()}


def memory_of_shown(shown: Mapping[str, FileReader], change: Change) -> Memory:
    """Source is shown whole or is a gap. Of tests and documents, only this tells."""
    return {_shown_key(file): shown[file.path] for file in change.files if file.path in shown and file.role != "source"}


def files_shown(memory: Memory, change: Change) -> dict[str, FileReader]:
    """The files that the guard was shown as they now are, in this review or in one that it remembers."""
    shown: dict[str, FileReader] = {}
    for file in change.files:
        if how := memory.get(_shown_key(file)):
            shown[file.path] = "guard" if how == "guard" else "guard-in-part"
        elif file.role == "source" and memory.get(f"file:{file.path}") == _file_digest(file):
            shown[file.path] = "guard"
    return shown


def _shown_key(file: FileChange) -> str:
    return f"shown:{digest(file.path, _file_digest(file))}"


def has_changed(finding: Finding, by_rule: Finding | None, memory: Memory, sources: Sources) -> bool:
    """Whether anything that the last verdict on the finding rested on has changed."""
    return memory.get(_watch_key(finding)) != _watch_digest(finding, by_rule, sources)


def without_verdict(memory: Memory, finding: Finding) -> Memory:
    """So that the next review judges it again."""
    return {key: value for key, value in memory.items() if key != _watch_key(finding)}


def _watch_key(finding: Finding) -> str:
    return f"finding:{finding.id or finding.identity}"


def _watch_digest(finding: Finding, by_rule: Finding | None, sources: Sources) -> str:
    cited = [finding.created_by, *filter(None, [finding.fulfilled_by]), *finding.related]
    texts = ["\n".join(sources.raw(path).values()) for path in sorted({it.path for it in cited if it.path})]
    if finding.created_by.path is None or finding.state == "unverified":
        texts += [_steps_digest(log, len(log.steps)) for log in sources.change.logs]
    return digest(*texts, *((by_rule.state, by_rule.severity) if by_rule else ()))


def _heeded(change: Change, config: Config) -> Iterator[FileChange]:
    """An ignored file reaches the guard only for a prose rule that the owner requires."""
    for file in change.files:
        ignored = path_matches(file.path, config.settings.ignore)
        if not ignored or any(rule.id in config.required for rule in prose_rules(config, [file.path])):
            yield file


def _reviewable(change: Change, config: Config) -> list[FileChange]:
    def named_by_rule(file: FileChange) -> bool:
        return file.role == "docs" and any(rule.paths for rule in prose_rules(config, [file.path]))

    files = (file for file in _heeded(change, config) if file.hunks and not is_bulk(file))
    return [file for file in files if file.role in ("source", "test") or named_by_rule(file)]


def _file_digest(file: FileChange) -> str:
    return digest(*(line.sign + line.text for line in file.lines() if line.sign != " "))


def _steps_digest(log: AgentLog, count: int) -> str:
    return digest(*(text for step in log.steps[:count] for text in deeds(step)))


def _known_steps(log: AgentLog, known: Memory) -> list[tuple[str, int]]:
    count, _, seen = known.get(f"log:{log.name}", "0:").partition(":")
    only_grew = seen == _steps_digest(log, int(count))
    return [(log.name, step.index) for step in log.steps[: int(count)]] if only_grew else []
