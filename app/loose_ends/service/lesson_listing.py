"""Lessons as `loose-ends lessons` lists them, and as entries to commit in their place."""

import json
import re
from collections.abc import Sequence

import yaml

from loose_ends.config import default_config
from loose_ends.core.errors import InputError
from loose_ends.core.finding import Lesson
from loose_ends.inputs.code.languages import TEXT, language_of
from loose_ends.reports.json_report import lesson_as_json
from loose_ends.reports.wording import place
from loose_ends.service.store.lessons import lesson_of
from loose_ends.service.store.tables import LessonRow
from loose_ends.service.tabulating import table

_NAMED_HELPER = re.compile(r"`(@?[\w.]+)(?:\(.*?\))?`")
_SPECIAL_IN_GLOB = re.compile(r"[\\*?\[\]]")


def as_table(rows: Sequence[LessonRow]) -> str:
    def cells(row: LessonRow) -> tuple[str, ...]:
        decision, state = row.lesson.decision, f" (revoked by {row.revoked_by})" if row.revoked_at else ""
        source = f"{row.pull.repository.repo.full_name}{row.pull.label}"
        given = f"{decision.by}, {row.given_at:%Y-%m-%d}"
        return str(row.id), source, given, row.rule, place(row.lesson.origin), decision.reason + state

    return table(("Id", "From", "Given by", "Rule", "Place", "Reason"), [*map(cells, rows)]) if rows else "No lessons."


def as_json(rows: Sequence[LessonRow]) -> str:
    lessons = [
        {
            **lesson_as_json(lesson_of(row)),
            "repository": row.pull.repository.repo.full_name,
            "rule": row.rule,
            "place": place(row.lesson.origin),
            "revoked_at": row.revoked_at and f"{row.revoked_at:%Y-%m-%dT%H:%M:%SZ}",
            "revoked_by": row.revoked_by,
        }
        for row in rows
    ]
    return json.dumps({"version": 1, "lessons": lessons}, indent=2)


def as_given(lesson: Lesson) -> str:
    """For the settings. It waives the rule in the whole of that file, or for a log's finding everywhere."""
    path = lesson.origin.path
    paths = {"paths": ["/" + _SPECIAL_IN_GLOB.sub(r"\\\g<0>", path)]} if path else {}
    return _document(lesson, {"given": [{"rule": lesson.rule, **paths, "reason": lesson.decision.reason}]})


def as_vocabulary(lesson: Lesson, fact: str | None = None, pattern: str | None = None) -> str:
    """For a pack: the project's own helper or command shows the fact that fulfils the rule."""
    facts = [fact for rule in default_config().rules if rule.id == lesson.rule for fact in rule.fulfilled]
    if fact is None and len(facts) != 1:
        choices = f" Those that fulfil it are {', '.join(facts)}." if facts else ""
        raise InputError(f"Name the fact that fulfils {lesson.rule} with --fact.{choices}")
    path, named = lesson.origin.path, _NAMED_HELPER.search(lesson.decision.reason)
    if path and language_of(path) is TEXT:
        raise InputError(f"The rules do not read {path}, so a vocabulary cannot help. Print it as a `given`.")
    if not (pattern := pattern or (named[1] if named and path else None)):
        raise InputError(f"Name the {'helper' if path else 'command'} that does the job with --pattern.")
    entry = {"call": re.escape(pattern)} if path else {"run": pattern}
    languages = {"languages": [language_of(path).name]} if path else {}
    return _document(lesson, {**languages, "facts": {fact or facts[0]: [entry]}})


def _document(lesson: Lesson, data: object) -> str:
    source = f"# Lesson {lesson.id}, from {lesson.decision.by} on pull request {lesson.decision.pull}."
    return f"{source}\n{yaml.safe_dump(data, sort_keys=False, allow_unicode=True, width=120)}".rstrip()
