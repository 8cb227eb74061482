"""Which changed files the rules could read, and which nothing read."""

from collections.abc import Sequence
from dataclasses import replace

from loose_ends.core.change import Change
from loose_ends.core.coverage import Gap, Reach
from loose_ends.core.gaps import unread_gap
from loose_ends.core.globs import path_matches
from loose_ends.core.settings import Config
from loose_ends.core.tuning import active_rules
from loose_ends.inputs.code.languages import unparsed_language
from loose_ends.inputs.files.programs import natures
from loose_ends.rules import code

_CONTENT = "Documents, pictures, style sheets and data are not read as code."
_TESTS = "The rules do not read tests."


def survey(
    change: Change, config: Config, rules_gaps: Sequence[Gap], guards_gaps: Sequence[Gap] | None
) -> tuple[Reach, list[Gap]]:
    """The rules' gaps as they stand once the guard has had its turn. `guards_gaps` is None where there was no guard."""
    files = tuple(file for file in change.files if not path_matches(file.path, config.settings.ignore))
    sources = list(natures(replace(change, files=files)))
    tests = [file.path for file in files if file.role == "test"]
    content = [file.path for file, nature in sources if nature == "content"]
    programs = [it.path for it, nature in sources if nature == "program" and it.hunks and it.status != "deleted"]
    readable = code.readable(programs, active_rules(config), config.vocabulary)
    reach: Reach = "no-code"
    if tests or len(sources) > len(content):
        reach = "covered" if readable or not programs else "uncovered"
    if guards_gaps is not None:
        return reach, [_after_guard(gap, guards_gaps) for gap in rules_gaps]
    unread = dict.fromkeys(path for path in programs if path not in readable)
    return reach, [
        *(gap for gap in rules_gaps if gap.path not in unread),
        *(unread_gap(path, unparsed_language(path), config) for path in unread),
        *(Gap("not-code", _CONTENT, path) for path in (*content, *(it.path for it in files if it.role == "docs"))),
        *(Gap("not-code", _TESTS, path) for path in tests),
    ]


def _after_guard(gap: Gap, guards_gaps: Sequence[Gap]) -> Gap:
    """A file that the rules could not parse has still been read, if the guard read it."""
    missed = any(it.kind == "guard-failed" or it.path == gap.path for it in guards_gaps)
    if missed or not gap.incomplete or gap.path is None:
        return gap
    return Gap("not-covered", f"{gap.message} Only the guard read it.", gap.path)
