"""The texts of one review: raw for checking quotes, and redacted for showing to the model."""

from collections.abc import Iterable, Mapping
from typing import Literal

from loose_ends.core.agent_log import Step
from loose_ends.core.change import Change, FileChange
from loose_ends.core.finding import Evidence
from loose_ends.core.frozen import frozen
from loose_ends.core.limits import FILE_BYTES
from loose_ends.inputs.files.roles import Roles
from loose_ends.inputs.redaction import Redactor

Side = Literal["new", "old"]
Lines = Mapping[int, str]  # by line number, in order; with only a diff there are holes


@frozen
class LoggedStep:
    number: int  # counted through all logs, so that no prompt depends on what a log is called
    log: str
    raw: Step
    shown: Step


class Sources:
    def __init__(self, change: Change, redactor: Redactor) -> None:
        """`redactor` has learned the change's secrets."""
        self.change = change
        self.changed: Mapping[str, FileChange] = {file.path: file for file in change.files}
        self.roles = Roles(change.files)
        self._redactor = redactor
        self._raw: dict[tuple[str, Side], Lines] = {}
        self._shown: dict[tuple[str, Side], Lines] = {}
        pairs = [
            (log.name, raw, shown)
            for log in change.logs
            for raw, shown in zip(log.steps, redactor.shown(log).steps, strict=True)
        ]
        self.steps = [LoggedStep(number, *pair) for number, pair in enumerate(pairs, 1)]
        self.paths = frozenset(change.repository.paths() if change.repository else ()) | self.changed.keys()

    def redact(self, text: str) -> str:
        return self._redactor.redact(text)

    def for_digest(self, origin: Evidence, text: str) -> str:
        """A log's text is hashed without its secrets, or a guess at one could be tried against the hash."""
        return self._redactor.portable(text) if origin.log else text

    def raw(self, path: str, side: Side = "new") -> Lines:
        if (path, side) not in self._raw:
            self._raw[path, side] = self._read(path, side)
        return self._raw[path, side]

    def shown(self, path: str, side: Side = "new") -> Lines:
        """A file is redacted whole, because an excerpt can lack what marks a value as a secret."""
        if (path, side) not in self._shown:
            raw = self.raw(path, side)
            self._shown[path, side] = dict(zip(raw, self.redact("\n".join(raw.values())).split("\n"), strict=False))
        return self._shown[path, side]

    def step(self, evidence: Evidence) -> LoggedStep | None:
        if evidence.step is None:
            return None
        return next((it for it in self.steps if it.raw.index == evidence.step and it.log == evidence.log), None)

    def tasks(self) -> list[tuple[str | None, str]]:
        """Each task once, with the log that holds it. The user's own comes first."""
        given = self.change.task
        logged = {log.task: log.name for log in self.change.logs if log.task and log.task != given}
        return [*([(None, given)] if given else []), *((name, task) for task, name in logged.items())]

    def _read(self, path: str, side: Side) -> Lines:
        if path not in self.paths:
            return {}
        file = self.changed.get(path)
        repository = self.change.repository if side == "new" else self.change.before
        name = (file and side == "old" and file.old_path) or path
        text = repository.read(name) if repository else None
        lines: dict[int, str] = {}
        if isinstance(text, str) and 0 < len(text) <= FILE_BYTES:
            lines = dict(enumerate(text.removesuffix("\n").split("\n"), 1))
        return dict(sorted({**lines, **dict(_in_hunks(file, side))}.items())) if file else lines


def _in_hunks(file: FileChange, side: Side) -> Iterable[tuple[int, str]]:
    numbered = ((line.new if side == "new" else line.old, line.text) for line in file.lines())
    return ((number, text) for number, text in numbered if number is not None)
