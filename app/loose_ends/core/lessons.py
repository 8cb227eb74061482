"""Which lessons bear on a finding, and which one folds it."""

import re
from posixpath import dirname

from loose_ends.core.finding import OTHER_RULE, Finding, Lesson
from loose_ends.core.settings import Config

_MOST_TOLD = 5
_NAME = re.compile(r"[^\W\d]\w{2,}")


def lessons_like(finding: Finding, config: Config) -> list[Lesson]:
    """The latest that were learned from like code. The guard is told these, and can cite no other."""
    if finding.rule in config.required:
        return []
    return [lesson for lesson in config.lessons if _is_like(lesson, finding)][-_MOST_TOLD:]


def folding_lesson(finding: Finding, config: Config) -> Lesson | None:
    """The very same code needs no opinion. Whether a reason holds for other code or another run is the guard's."""
    if finding.rule in config.required:
        return None
    like = (lesson for lesson in reversed(config.lessons) if _is_like(lesson, finding))
    return next((lesson for lesson in like if lesson.id == finding.cited_lesson or _is_same(lesson, finding)), None)


def _is_same(lesson: Lesson, finding: Finding) -> bool:
    return finding.created_by.path is not None and lesson.decision.fingerprint == finding.fingerprint


def _is_like(lesson: Lesson, finding: Finding) -> bool:
    """The same rule, and the same folder or mostly the same names."""
    then, now = lesson.origin, finding.created_by
    if lesson.rule != finding.rule or (lesson.rule == OTHER_RULE and lesson.cwe[:1] != finding.cwe[:1]):
        return False
    if _is_same(lesson, finding) or (then.path and now.path and dirname(then.path) == dirname(now.path)):
        return True
    old, new = (set(_NAME.findall(evidence.quote)) for evidence in (then, now))
    return 2 * len(old & new) > min(len(old), len(new))
