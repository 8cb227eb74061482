"""The account of a change's files: what each was taken for, what read it, and which nothing read."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from loose_ends.core.change import Change, FileChange
from loose_ends.core.coverage import FileRead, FileReader, Gap, Reach, TakenFor
from loose_ends.core.frozen import frozen
from loose_ends.core.gaps import unread_gap
from loose_ends.core.globs import path_matches
from loose_ends.core.settings import Config
from loose_ends.core.tuning import active_rules
from loose_ends.inputs.code.languages import unparsed_language
from loose_ends.inputs.files.programs import Nature, natures
from loose_ends.rules import code

_CONTENT = "Documents, pictures, style sheets and data are not read as code."
_TESTS = "The rules do not read tests."
_TESTS_NOT_SHOWN = "Beside source, a test is read only where the change takes from it or switches it off."


@frozen
class GuardsTurn:
    shown: Mapping[str, FileReader]
    saw_logs: bool
    gaps: Sequence[Gap]

    def fell_short(self, path: str | None) -> bool:
        return any(gap.kind == "guard-failed" or gap.path == path for gap in self.gaps)


@frozen
class Account:
    reach: Reach
    files: tuple[FileRead, ...]
    logs_read_by: tuple[FileReader, ...]
    gaps: tuple[Gap, ...]  # the rules' own, as they stand once the guard has had its turn, and those of unread files


def account_for(change: Change, config: Config, rules_gaps: Sequence[Gap], guard: GuardsTurn | None) -> Account:
    heeded = tuple(file for file in change.files if not path_matches(file.path, config.settings.ignore))
    nature = {file.path: its for file, its in natures(replace(change, files=heeded))}
    kinds = {file.path: _taken_for(file, nature.get(file.path)) for file in heeded}
    written = [file for file in heeded if file.hunks and kinds[file.path] in ("program", "settings")]
    readable = code.readable(change, [file.path for file in written], active_rules(config), config.vocabulary)
    programs = [file.path for file in written if kinds[file.path] == "program" and file.status != "deleted"]
    reach: Reach = "no-code"
    if not {"program", "settings", "test"}.isdisjoint(kinds.values()):
        reach = "covered" if readable.intersection(programs) or not programs else "uncovered"
    shown = guard.shown if guard else {}
    missed = (path for path in programs if path not in readable and path not in shown)
    unread = dict.fromkeys(path for path in missed if not (guard and guard.fell_short(path)))
    gaps = (
        *(_after_guard(gap, guard) for gap in rules_gaps if gap.path not in unread),
        *(unread_gap(path, unparsed_language(path), config) for path in unread),
        *_not_code({path: kind for path, kind in kinds.items() if path not in shown}, guard),
    )
    by_rules = readable.difference(gap.path for gap in rules_gaps if gap.incomplete)

    def readers(path: str) -> Iterator[FileReader]:
        if path in by_rules:
            yield "rules"
        if path in shown:
            yield shown[path]

    files = (
        FileRead(file.path, file.status, kinds.get(file.path, "ignored"), tuple(readers(file.path)), file.why)
        for file in change.files
    )
    # The guard is shown a log in condensed form.
    saw_logs = guard and guard.saw_logs and not guard.fell_short(None)
    return Account(reach, tuple(files), ("rules", "guard-in-part") if saw_logs else ("rules",), gaps)


def _taken_for(file: FileChange, nature: Nature | None) -> TakenFor:
    if file.role == "source":
        return "data" if nature == "content" else nature or "program"
    return "document" if file.role == "docs" else file.role


def _not_code(kinds: Mapping[str, TakenFor], guard: GuardsTurn | None) -> Iterator[Gap]:
    tests = _TESTS_NOT_SHOWN if guard and guard.shown else _TESTS
    yield from (Gap("not-code", _CONTENT, path) for path, kind in kinds.items() if kind in ("data", "document"))
    yield from (Gap("not-code", tests, path) for path, kind in kinds.items() if kind == "test")


def _after_guard(gap: Gap, guard: GuardsTurn | None) -> Gap:
    """A file that the rules could not parse has still been read, if the guard read it."""
    if guard is None or not gap.incomplete or gap.path not in guard.shown or guard.fell_short(gap.path):
        return gap
    return Gap("not-covered", f"{gap.message} Only the guard read it.", gap.path)
