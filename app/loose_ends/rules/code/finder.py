"""The obligations that this change creates: those it opens, and those whose protection it takes away."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cached_property, partial
from typing import Literal

from loose_ends.core.change import Change, FileChange
from loose_ends.core.coverage import Gap
from loose_ends.core.finding import Finding
from loose_ends.core.globs import path_matches
from loose_ends.core.ledger import Findings
from loose_ends.core.repository import Repository
from loose_ends.core.rule import Rule, Vocabulary
from loose_ends.inputs.child import Child
from loose_ends.inputs.code.hunks import shown_files
from loose_ends.inputs.code.languages import grammar_of, language_of, unparsed_language
from loose_ends.inputs.code.project import Project
from loose_ends.inputs.code.source import Source
from loose_ends.inputs.memory_repository import MemoryRepository
from loose_ends.rules.code.facts import Facts
from loose_ends.rules.code.judging import Judged, Obligation, anchor_of, finding_of, obligation_at
from loose_ends.rules.code.lexicon import Lexicon
from loose_ends.rules.code.match import Match

_SECONDS = 300


def find(change: Change, rules: Sequence[Rule], vocabulary: Sequence[Vocabulary]) -> Findings:
    files = [file for file in change.files if file.role == "source" and file.hunks]
    lexicon = Lexicon(vocabulary)
    own_rules = [rule for rule in rules if lexicon.facts.intersection(rule.opens)]
    if not files or not own_rules:
        return Findings()
    findings: list[Judged] = []
    gaps: list[Gap] = []
    deadline = time.monotonic() + _SECONDS
    with closing(Child()) as child:
        review = _Review(change, files, lexicon, child)
        for file in files:
            if time.monotonic() > deadline:
                gaps.append(Gap("too-large", f"The rules' {_SECONDS} seconds ran out before this file.", file.path))
                continue
            gaps += review.gaps(file)
            for rule in own_rules:
                if not rule.paths or path_matches(file.path, rule.paths):
                    findings += review.findings(file, rule)
    return Findings(_one_each(findings), tuple(gaps))


class _Review:
    def __init__(self, change: Change, files: Sequence[FileChange], lexicon: Lexicon, child: Child) -> None:
        self._change = change
        self._files = files
        self._lexicon = lexicon
        self._child = child
        self._added = {file.path: file.added() for file in files}
        self._removed = {file.path: file.removed() for file in files}
        self._losses: dict[tuple[str, str], bool] = {}
        self._after = self._facts(change.repository, "new")
        self._after.project.texts(self._added)

    def gaps(self, file: FileChange) -> Iterator[Gap]:
        if file.status == "deleted":
            return
        if language := unparsed_language(file.path):
            yield Gap("not-covered", f"No rule covers {language}.", file.path)
        elif source := self._after.project.source(file.path):
            for found in self._after.matches(source, "framework.unknown")[:1]:
                yield Gap("not-covered", f"No rule knows the framework {found.capture('NAME')}.", file.path)
        elif grammar_of(file.path) or language_of(file.path) == "sql":
            yield Gap("unreadable", self._after.project.problems.get(file.path, "The file is not there."), file.path)

    def findings(self, file: FileChange, rule: Rule) -> Iterator[Judged]:
        yield from self._from_removed_lines(file, rule)
        if file.status == "deleted" or not (source := self._after.project.source(file.path)):
            return
        added = self._added[file.path]
        for opening in _openings(self._after, source, rule, lambda found: self._may_be_new(found, file, rule)):
            is_new = _touches(opening, added)
            obligation = obligation_at(opening, rule, self._after)
            if obligation and (is_new if obligation.fulfilled_by else not self._was_owed(obligation, file)):
                yield Judged(finding_of(obligation, self._after), obligation.handler)

    def _from_removed_lines(self, file: FileChange, rule: Rule) -> Iterator[Judged]:
        patterns = (p for fact in rule.opens for p in self._lexicon.patterns(language_of(file.path), fact))
        if not any(pattern.removed for pattern in patterns) or not (old := self._old_if_cut(file)):
            return
        removed = self._removed[file.path]
        for opening in _openings(
            self._before, old, rule, lambda found: found.pattern.removed and _touches(found, removed)
        ):
            if any(_squeezed(opening.capture("VALUE")) in text for text in self._added_text.values()):
                continue
            if obligation := obligation_at(opening, replace(rule, fulfilled={}), self._before):
                fulfilled_by = self._fulfilment_now(opening, file, rule)
                finding = finding_of(replace(obligation, fulfilled_by=fulfilled_by), self._before)
                yield Judged(replace(finding, created_by=replace(finding.created_by, path=file.path)))

    def _fulfilment_now(self, removed: Match, file: FileChange, rule: Rule) -> Match | None:
        """A removed line has no place in the new file, so the search starts from all of it."""
        if not (source := self._after.project.source(file.path)):
            return None
        words = {name: removed.capture(name) or "" for name in rule.same}
        origin = Match(source, source.whole, source.whole, removed.pattern, words=words)
        return self._after.first(rule.fulfilled, origin, rule.same)

    def _may_be_new(self, opening: Match, file: FileChange, rule: Rule) -> bool:
        """An old line too can come to owe something: a new value reaches it, or its protection is taken out."""
        added = self._added[file.path]
        if opening.pattern.removed or _touches(opening, added):
            return not opening.pattern.removed
        if "value" in rule.when.values():
            lines = opening.source.lines_of(self._after.functions.home(opening.source, opening.span))
            if any(line in added for line in lines):
                return True
        return self._loses_protection(file, rule)

    def _loses_protection(self, file: FileChange, rule: Rule) -> bool:
        if (file.path, rule.id) not in self._losses:
            old, removed = self._old_if_cut(file), self._removed[file.path]

            def is_gone(match: Match) -> bool:
                return _touches(match, removed) and _squeezed(match.capture("MATCH")) not in self._added_text[file.path]

            gone = (found for fact in rule.fulfilled if old for found in self._before.matches_among(old, fact, is_gone))
            self._losses[file.path, rule.id] = any(gone)
        return self._losses[file.path, rule.id]

    def _was_owed(self, obligation: Obligation, file: FileChange) -> bool:
        """Whether the same thing was open before the change, here or where its line was moved from."""
        rule, opening = obligation.rule, obligation.opening
        anchor, line = anchor_of(opening, rule, self._after), _head_line(opening)

        def is_same(other: FileChange, earlier: Match) -> bool:
            moved = _touches(earlier, self._removed[other.path]) and _head_line(earlier) == line
            return moved or (other is file and anchor_of(earlier, rule, self._before) == anchor)

        for other in (each for each in self._files if each is file or line in self._removed_text[each.path]):
            old = self._before.project.source(other.old_path or other.path) if other.status != "added" else None
            for earlier in _openings(self._before, old, rule, partial(is_same, other)) if old else ():
                if (owed := obligation_at(earlier, rule, self._before)) and not owed.fulfilled_by:
                    return True
        return False

    def _old_if_cut(self, file: FileChange) -> Source | None:
        return self._before.project.source(file.old_path or file.path) if self._removed[file.path] else None

    @cached_property
    def _before(self) -> Facts:
        return self._facts(self._change.before, "old")

    @cached_property
    def _added_text(self) -> dict[str, str]:
        return {path: _squeezed("".join(lines.values())) for path, lines in self._added.items()}

    @cached_property
    def _removed_text(self) -> dict[str, str]:
        return {path: _squeezed("".join(lines.values())) for path, lines in self._removed.items()}

    def _facts(self, repository: Repository | None, side: Literal["old", "new"]) -> Facts:
        repository = repository or MemoryRepository(shown_files(self._files, side))
        project = Project(repository, self._child, self._lexicon.syntax_patterns)
        tasks = (self._change.task, *(log.task for log in self._change.logs))
        return Facts(project, self._lexicon, [file.path for file in self._files], "\n".join(filter(None, tasks)))


def _openings(facts: Facts, source: Source, rule: Rule, wanted: Callable[[Match], bool]) -> Iterator[Match]:
    return (found for fact in rule.opens for found in facts.matches_among(source, fact, wanted))


def _squeezed(text: str | None) -> str:
    return "".join((text or "").split())


def _touches(match: Match, lines: dict[int, str]) -> bool:
    return any(line in lines for line in match.source.lines_of(match.head))


def _head_line(match: Match) -> str:
    source = match.source
    start, end = source.line_span(source.line_of(match.head.start))
    return _squeezed(source.text[start:end])


def _one_each(judged: list[Judged]) -> tuple[Finding, ...]:
    """Of a rule's findings in one function or for one handler, the first that is surely owed."""
    chosen: list[Finding] = []
    taken: set[tuple[str, object]] = set()
    for finding, handler in sorted(judged, key=_precedence):
        things = {(finding.rule, thing) for thing in (finding.identity, handler) if thing}
        if not things & taken:
            chosen.append(finding)
            taken |= things
    return tuple(chosen)


def _precedence(judged: Judged) -> tuple[bool, bool, bool]:
    finding, handler = judged
    return not finding.outstanding, finding.lead, handler is not None and handler.source.path != finding.created_by.path
