"""What prompts are made of: the instructions, and titled blocks of material that are fitted into the window.

Every line of untrusted text stands behind a margin, so it cannot pass for one of our headings.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatchcase
from functools import cache
from typing import Literal, TypeVar

from loose_ends.core.change import FileChange
from loose_ends.core.finding import Evidence, Lesson
from loose_ends.core.frozen import frozen
from loose_ends.core.globs import path_matches
from loose_ends.core.rule import Rule
from loose_ends.core.settings import Config, Given
from loose_ends.core.shipped import shipped_folder
from loose_ends.core.tuning import active_rules
from loose_ends.guard.models.calls import size
from loose_ends.guard.sources import Sources

Asked = TypeVar("Asked")
Answer = TypeVar("Answer")

LINE_CHARACTERS = 500
_CALLS_AT_ONCE = 4
_BYTES_PER_LISTED_FILE = 80
_FILES_LISTED = 60


@frozen
class Block:
    title: str
    lines: Sequence[str]
    path: str | None = None

    @property
    def text(self) -> str:
        return "\n".join([f"## {one_line(self.title)}", *self.lines, "", ""])

    @property
    def size(self) -> int:
        return size(self.text)


def one_line(text: str) -> str:
    return " ".join(text.splitlines())


def wrapped(text: str, margin: str) -> list[str]:
    """`text` behind a margin. A long line goes on over further lines, so that a block can be split anywhere."""
    return [
        margin + line[start : start + LINE_CHARACTERS]
        for line in text.splitlines() or [""]
        for start in range(0, max(len(line), 1), LINE_CHARACTERS)
    ]


def clipped(text: str, characters: int) -> str:
    """The beginning and the end, with a note of what is missing between them."""
    if len(text) <= characters + 40:
        return text
    half = characters // 2
    return f"{text[:half]} [… {len(text) - 2 * half} characters left out …] {text[len(text) - half :]}"


def joined(blocks: Iterable[Block]) -> str:
    return "".join(block.text for block in blocks)


def pieces(block: Block, room: int) -> Iterator[Block]:
    """The block, in as many pieces as it takes for each to fit."""
    title, lines = block.title, list[str]()
    empty = used = Block(f"{title} (continued)", ()).size
    for line in block.lines:
        if lines and used + size(line) + 1 > room:
            yield Block(title, [*lines, "(goes on in another part)"], block.path)
            title, lines, used = f"{block.title} (continued)", [], empty
        lines.append(line)
        used += size(line) + 1
    yield Block(title, lines, block.path)


def parts(blocks: Iterable[Block], room: int) -> Iterator[list[Block]]:
    """All the blocks, in order, in groups that fit."""
    part, used = list[Block](), 0
    for piece in (piece for block in blocks for piece in pieces(block, room)):
        if part and used + piece.size > room:
            yield part
            part, used = [], 0
        part.append(piece)
        used += piece.size
    if part:
        yield part


def those_that_fit(blocks: Iterable[Block], room: int) -> list[Block]:
    """For context that is good to have. Earlier blocks are preferred."""
    taken = []
    for block in blocks:
        if block.size <= room:
            taken.append(block)
            room -= block.size
    return taken


def side_by_side(ask: Callable[[Asked], Answer], questions: Sequence[Asked]) -> list[Answer]:
    """The answers, in order. After a failure, no further question is sent."""
    if len(questions) <= 1:
        return [ask(question) for question in questions]
    with ThreadPoolExecutor(_CALLS_AT_ONCE) as pool:
        return list(pool.map(ask, questions))


def prose_rules(config: Config, paths: Iterable[str]) -> list[Rule]:
    """The house rules that apply to any of these paths, or to everything."""
    paths = list(paths)
    prose = (rule for rule in active_rules(config) if rule.is_house_rule)
    return [rule for rule in prose if not rule.paths or any(path_matches(path, rule.paths) for path in paths)]


def identify_instructions(
    rules: Sequence[Rule], config: Config, sources: Sources, *, code: bool, log: bool, conduct: Sequence[Rule]
) -> str:
    """What varies least comes first, and nothing of the change is in it, so that providers can cache it."""
    topics = [(code, _prompt("code")), (bool(conduct), _conduct(conduct)), (log, _prompt("log"))]
    told = [_prompt("common"), _prompt("identify"), *(text for wanted, text in topics if wanted)]
    return "\n".join([*told, *_project(config, sources), *_from_settings(rules, config)])


def short_instructions(config: Config, sources: Sources) -> str:
    return "\n".join([_prompt("short"), *_project(config, sources), *_from_settings((), config)])


def short_question(name: Literal["identify", "verify"]) -> Block:
    """It comes last, so that a server's cache of the log from one question serves the next."""
    return Block("The question", _prompt(f"short-{name}").strip().splitlines())


def _conduct(rules: Sequence[Rule]) -> str:
    lines = [f"- {rule.id} ({rule.kind}){_scope(rule.paths)}: {one_line(rule.prose or '').strip()}\n" for rule in rules]
    return _prompt("conduct") + "".join(lines)


def verify_instructions(rules: Sequence[Rule], config: Config, sources: Sources, *, required: bool) -> str:
    """A repository's own account of itself has no say in what its owner requires."""
    project = [] if required else _project(config, sources)
    return "\n".join([*map(_prompt, ["common", "verify", "severity"]), *project, *_from_settings(rules, config)])


def lesson_instructions(lessons: Sequence[Lesson], sources: Sources) -> str:
    def told(lesson: Lesson) -> Block:
        code, reason = (sources.redact(text) for text in (lesson.origin.quote, lesson.decision.reason))
        title = f"Lesson {lesson.id}, from {lesson.origin.path or 'a log'}"
        return Block(sources.redact(title), [*wrapped(code, "code | "), *wrapped(reason, "reason | ")])

    return "\n" + _prompt("lessons") + joined(map(told, lessons)) if lessons else ""


def _project(config: Config, sources: Sources) -> list[str]:
    files = [Block(path, wrapped(sources.redact(text.strip()), "| ")) for path, text in config.context.items()]
    return [_prompt("project") + joined(files)] if files else []


def _from_settings(rules: Sequence[Rule], config: Config) -> list[str]:
    sections = []
    if rules:
        lines = [f"- `{rule.id}`{_scope(rule.paths)}: {one_line(rule.prose or '').strip()}\n" for rule in rules]
        sections.append(_prompt("house-rules") + "".join(lines))
    if given := [it for it in config.settings.given if _may_be_told(it, config)]:
        lines = [f"- `{it.rule}`{_scope(it.paths)}: {one_line(it.reason)}\n" for it in given]
        sections.append(_prompt("given") + "".join(lines))
    return sections


def _may_be_told(given: Given, config: Config) -> bool:
    """Only the owner can excuse a rule that the owner requires."""
    return given.from_owner or not any(fnmatchcase(rule, given.rule) for rule in config.required)


def _scope(paths: Sequence[str]) -> str:
    return f" (in {', '.join(paths)})" if paths else ""


@cache
def _prompt(name: str) -> str:
    return (shipped_folder("prompts") / f"{name}.md").read_text("utf-8")


def framing(sources: Sources, room: int) -> list[Block]:
    """The task, the agent's own account, and what was read. It takes at most about a third of `room`."""
    change = sources.change
    tasks = [task.strip() for _, task in sources.tasks()]
    # A harness often wraps the user's task in instructions of its own.
    texts = [("The task", task) for task in tasks if not any(task in other and task != other for other in tasks)]
    texts += [("The pull request's description", change.description or "")]
    texts += [("The agent's final message", log.final_message or "") for log in change.logs]
    texts = [(title, text.strip()) for title, text in dict.fromkeys(texts) if text.strip()]
    share = room // 4 // max(len(texts), 1)
    blocks = [Block("What this review has", [_holdings(sources)])]
    blocks += [Block(title, wrapped(clipped(sources.redact(text), share), "| ")) for title, text in texts]
    if change.files:
        blocks.append(_file_list(change.files, min(room // 12 // _BYTES_PER_LISTED_FILE, _FILES_LISTED)))
    return blocks


def place_of(evidence: Evidence, sources: Sources) -> str:
    if evidence.path:
        return one_line(f"{evidence.path}, {'removed ' if evidence.side == 'old' else ''}line {evidence.line}")
    if step := sources.step(evidence):
        return f"step {step.number}"
    return "the final message or the description" if evidence.step is None else "a step that the log no longer shows"


def status_of(file: FileChange | None) -> str:
    if file is None:
        return "not changed"
    return f"renamed from {one_line(file.old_path)}" if file.old_path else file.status


def _file_list(files: Collection[FileChange], most: int) -> Block:
    lines = [f"- {one_line(file.path)} ({status_of(file)})" for file in list(files)[:most]]
    more = [f"and {len(files) - most} more"] if len(files) > most else []
    return Block("Every file that the change touches", lines + more)


def _holdings(sources: Sources) -> str:
    change = sources.change
    code = "A diff and its repository." if change.repository else "A diff only: the repository cannot be read."
    log = "The agent's log." if change.logs else "No log of the agent's steps."
    return f"{code if change.files else 'No diff.'} {log}"
