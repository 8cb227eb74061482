"""The obligations that this change creates: those it opens, and those whose protection it takes away."""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cached_property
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
        for opening in _openings(self._after, source, rule):
            is_new = _touches(opening, self._added[file.path])
            if not (is_new or self._may_have_changed(opening, file, rule)):
                continue
            obligation = obligation_at(opening, rule, self._after)
            if obligation and (is_new if obligation.fulfilled_by else not self._was_owed(obligation, file)):
                yield Judged(finding_of(obligation, self._after), obligation.handler)

    def _from_removed_lines(self, file: FileChange, rule: Rule) -> Iterator[Judged]:
        patterns = (p for fact in rule.opens for p in self._lexicon.patterns(language_of(file.path), fact))
        if not any(pattern.removed for pattern in patterns) or not (old := self._old_if_cut(file)):
            return
        for opening in _openings(self._before, old, rule, removed=True):
            if _touches(opening, self._removed[file.path]) and not self._is_added_again(opening):
                obligation = obligation_at(opening, replace(rule, fulfilled={}), self._before)
                if obligation:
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

    def _is_added_again(self, removed: Match) -> bool:
        return "".join((removed.capture("VALUE") or "").split()) in self._added_text

    def _may_have_changed(self, opening: Match, file: FileChange, rule: Rule) -> bool:
        """An old line can come to owe something: a new value reaches it, or its protection is taken out."""
        lines = opening.source.lines_of(self._after.functions.home(opening.source, opening.span))
        if "value" in rule.when.values() and any(line in self._added[file.path] for line in lines):
            return True
        if not (old := self._old_if_cut(file)):
            return False
        protections = (found for fact in rule.fulfilled for found in self._before.matches(old, fact))
        return any(_touches(found, self._removed[file.path]) for found in protections)

    def _was_owed(self, obligation: Obligation, file: FileChange) -> bool:
        """Whether the same thing was open before the change, here or where its line was moved from."""
        rule, opening = obligation.rule, obligation.opening
        anchor, head = anchor_of(opening, rule, self._after), _squeezed_head(opening)
        origins = [other for other in self._files if other is file or head in self._removed_text[other.path]]
        for other in origins:
            old = self._before.project.source(other.old_path or other.path) if other.status != "added" else None
            for earlier in _openings(self._before, old, rule) if old else ():
                moved = _touches(earlier, self._removed[other.path]) and _squeezed_head(earlier) == head
                if moved or (other is file and anchor_of(earlier, rule, self._before) == anchor):
                    owed = obligation_at(earlier, rule, self._before)
                    if owed and not owed.fulfilled_by:
                        return True
        return False

    def _old_if_cut(self, file: FileChange) -> Source | None:
        return self._before.project.source(file.old_path or file.path) if self._removed[file.path] else None

    @cached_property
    def _before(self) -> Facts:
        return self._facts(self._change.before, "old")

    @cached_property
    def _added_text(self) -> str:
        return "".join(word for lines in self._added.values() for line in lines.values() for word in line.split())

    @cached_property
    def _removed_text(self) -> dict[str, str]:
        return {path: "".join("".join(lines.values()).split()) for path, lines in self._removed.items()}

    def _facts(self, repository: Repository | None, side: Literal["old", "new"]) -> Facts:
        repository = repository or MemoryRepository(shown_files(self._files, side))
        project = Project(repository, self._child, self._lexicon.syntax_patterns)
        return Facts(project, self._lexicon, [file.path for file in self._files])


def _openings(facts: Facts, source: Source, rule: Rule, *, removed: bool = False) -> list[Match]:
    return [found for fact in rule.opens for found in facts.matches(source, fact) if found.pattern.removed == removed]


def _touches(match: Match, lines: dict[int, str]) -> bool:
    return any(line in lines for line in match.source.lines_of(match.head))


def _squeezed_head(match: Match) -> str:
    source = match.source
    start, end = source.line_span(source.line_of(match.head.start))
    return "".join(source.text[start:end].split())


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
