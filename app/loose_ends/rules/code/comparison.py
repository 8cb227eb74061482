"""What this change creates, told from what was there before it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Literal

from loose_ends.core.change import Change, FileChange
from loose_ends.core.repository import Repository
from loose_ends.core.rule import Rule
from loose_ends.inputs.code.hunks import shown_files
from loose_ends.inputs.code.languages import language_of
from loose_ends.inputs.code.outline import Outline, Span
from loose_ends.inputs.code.project import Project
from loose_ends.inputs.code.source import Source
from loose_ends.inputs.code.syntax.parser import Parser
from loose_ends.inputs.files.roles import Roles
from loose_ends.inputs.memory_repository import MemoryRepository
from loose_ends.rules.code.facts import Facts
from loose_ends.rules.code.judging import Judged, Obligation, anchor_of, finding_of, obligation_at
from loose_ends.rules.code.matching.lexicon import Lexicon
from loose_ends.rules.code.matching.match import Match
from loose_ends.rules.code.matching.selectors import Selectors


class _Lines:
    """The lines that a change added to a file, or removed from it."""

    def __init__(self, lines: Mapping[int, str]) -> None:
        self.numbers = lines.keys()
        self.each = frozenset(map(_squeezed, lines.values()))
        self.squeezed = _squeezed("".join(lines.values()))
        self._touched: dict[tuple[Source, Span], bool] = {}

    def touch(self, match: Match) -> bool:
        if (key := (match.source, match.head)) not in self._touched:  # each rule asks about the same places
            self._touched[key] = not self.numbers.isdisjoint(match.source.lines_of(match.head))
        return self._touched[key]

    def hold(self, text: str | None) -> bool:
        return _squeezed(text or "") in self.squeezed


class Comparison:
    def __init__(self, change: Change, files: Sequence[FileChange], lexicon: Lexicon, parser: Parser) -> None:
        self._change = change
        self._files = files
        self._lexicon = lexicon
        self._parser = parser
        self._added = {file.path: _Lines(file.added()) for file in files}
        self._removed = {file.path: _Lines(file.removed()) for file in files}
        self._removed_from: dict[str, list[FileChange]] = defaultdict(list)  # by the line
        for file in files:
            for line in self._removed[file.path].each:
                self._removed_from[line].append(file)
        self._earlier: dict[tuple[str, str], dict[tuple[str, str], list[Match]]] = {}
        self._losses: dict[tuple[str, str], set[str | None]] = {}
        self._parsed: dict[tuple[str, str], Source] = {}
        self._selectors: dict[Source, Selectors] = {}
        self.after = self._facts(change.repository, "new")
        self.after.project.prepare(self._added)

    def created(self, file: FileChange, rule: Rule) -> Iterator[Judged]:
        if self._removed[file.path].numbers:
            yield from self._by_removing(file, rule)
        if file.status == "deleted" or not (source := self.after.project.source(file.path)):
            return
        for opening in _openings(self.after, source, rule, partial(self._may_be_new, file, rule)):
            if not (obligation := obligation_at(opening, rule, self.after)):
                continue
            added = self._added[file.path].touch(opening)
            is_ours = added if obligation.fulfilled_by else self._is_new(obligation, file)
            if is_ours:
                yield Judged(finding_of(obligation, self.after), obligation.handler)

    def _may_be_new(self, file: FileChange, rule: Rule, opening: Match) -> bool:
        """An old line too can come to owe something: a new value reaches it, or its protection is taken out."""
        added = self._added[file.path]
        if opening.pattern.removed or added.touch(opening):
            return not opening.pattern.removed
        if not {"value", "whole"}.isdisjoint(rule.when.values()):
            home = self.after.functions.home(opening.source, opening.span)
            if not added.numbers.isdisjoint(opening.source.lines_of(home)):
                return True
        losses = self._losses_in(file, rule)
        return bool(losses) and not self._is_other_route(opening, losses, added)

    def _is_other_route(self, opening: Match, losses: set[str | None], added: _Lines) -> bool:
        """What one route loses does not touch another that stays as it was."""
        functions, source = self.after.functions, opening.source
        if None in losses or not functions.routes_at(source, opening.span):
            return False
        lines = source.lines_of(functions.home(source, opening.span))
        return functions.label(opening) not in losses and added.numbers.isdisjoint(lines)

    def _losses_in(self, file: FileChange, rule: Rule) -> set[str | None]:
        """The routes that protections were taken out of. None is any other place, or a route that hands requests on."""

        def route_of(match: Match) -> str | None:
            functions, source = self._before.functions, match.source
            home = functions.region(source, functions.home(source, match.span))
            is_route = functions.routes_at(source, match.span) and not self._before.refusals.endings.passes(home)
            return (functions.label(match) or None) if is_route else None

        def is_gone(match: Match) -> bool:
            return self._removed[file.path].touch(match) and not self._added[file.path].hold(match.capture("MATCH"))

        if (file.path, rule.id) not in self._losses:
            old = self._old(file) if self._removed[file.path].numbers else None
            gone = (found for fact in rule.fulfilled if old for found in self._before.matcher.among(old, fact, is_gone))
            self._losses[file.path, rule.id] = set(map(route_of, gone))
        return self._losses[file.path, rule.id]

    def _is_new(self, obligation: Obligation, file: FileChange) -> bool:
        """Not if the same thing was open before the change, here or where its line was moved from."""
        rule, opening = obligation.rule, obligation.opening
        anchor, line = anchor_of(opening, rule, self.after), _squeezed(opening.line)
        asked = [(file, "anchor", anchor), *((other, "line", line) for other in self._removed_from.get(line, ()))]
        for other, kind, key in asked:
            for candidate in self._openings_before(other, rule).get((kind, key), ()):
                earlier = self._before.matcher.confirm(candidate)
                owed = earlier and obligation_at(earlier, rule, self._before)
                if owed and not owed.fulfilled_by and (obligation.proof or not owed.proof):
                    return False
        return True

    def _openings_before(self, file: FileChange, rule: Rule) -> dict[tuple[str, str], list[Match]]:
        """The candidates in the old file, by their anchor and, where it was removed, by their line."""
        if (file.path, rule.id) not in self._earlier:
            index = self._earlier[file.path, rule.id] = defaultdict(list)
            if old := self._old(file):
                for found in (it for fact in rule.opens for it in self._before.matcher.candidates(old, fact).items):
                    index["anchor", anchor_of(found, rule, self._before)].append(found)
                    if self._removed[file.path].touch(found):
                        index["line", _squeezed(found.line)].append(found)
        return self._earlier[file.path, rule.id]

    def _by_removing(self, file: FileChange, rule: Rule) -> Iterator[Judged]:
        def is_gone(match: Match) -> bool:
            if not match.pattern.removed or not self._removed[file.path].touch(match):
                return False
            return not any(added.hold(match.capture("VALUE")) for added in self._added.values())

        removed = self._removed[file.path]
        language = self.after.project.modules.language(file.path).name
        patterns = (p for fact in rule.opens for p in self._lexicon.patterns(language, fact) if p.removed)
        likely = any(not p.keywords or any(map(removed.hold, p.keywords)) for p in patterns)
        old = self._old(file) if likely else None
        for opening in _openings(self._before, old, rule, is_gone) if old else ():
            if obligation := obligation_at(opening, replace(rule, fulfilled={}), self._before):
                proof = self._fulfilment_now(opening, file, rule)
                finding = finding_of(replace(obligation, proof=proof), self._before)
                yield Judged(replace(finding, created_by=replace(finding.created_by, path=file.path)))

    def _fulfilment_now(self, removed: Match, file: FileChange, rule: Rule) -> Match | None:
        """A removed line has no place in the new file, so the search starts from all of it."""
        source = self.after.project.source(file.path) or Source(file.path, "", Outline(), language_of(file.path))
        words = {name: removed.capture(name) or "" for name in rule.same}
        origin = Match(source, source.whole, source.whole, removed.pattern, words=words)
        return self.after.first(rule.fulfilled, origin, rule.same)

    def _old(self, file: FileChange) -> Source | None:
        return None if file.status == "added" else self._before.project.source(file.old_path or file.path)

    @cached_property
    def _before(self) -> Facts:
        return self._facts(self._change.before, "old")

    def _facts(self, repository: Repository | None, side: Literal["old", "new"]) -> Facts:
        repository = repository or MemoryRepository(shown_files(self._files, side))
        project = Project(
            repository, self._parser, self._lexicon.syntax_patterns, Roles(self._change.files), self._parsed
        )
        tasks = (self._change.task, *(log.task for log in self._change.logs))
        return Facts(project, self._lexicon, self._selectors, list(self._added), "\n".join(filter(None, tasks)))


def _openings(facts: Facts, source: Source, rule: Rule, wanted: Callable[[Match], bool]) -> Iterator[Match]:
    return (found for fact in rule.opens for found in facts.matcher.among(source, fact, wanted))


def _squeezed(text: str) -> str:
    return "".join(text.split())
