"""Applying the code rules to a change."""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace

from loose_ends.core.change import Change, FileChange
from loose_ends.core.coverage import Gap
from loose_ends.core.finding import Finding, fingerprint_of
from loose_ends.core.globs import path_matches
from loose_ends.core.ledger import Findings
from loose_ends.core.rule import Rule, Vocabulary
from loose_ends.inputs.code.hunks import shown_files
from loose_ends.inputs.code.languages import TEXT, grammar_of, language_of, unparsed_language
from loose_ends.inputs.code.source import Source
from loose_ends.inputs.code.syntax.language import Language
from loose_ends.inputs.code.syntax.parse import Job
from loose_ends.inputs.code.syntax.parser import Parser
from loose_ends.inputs.memory_repository import MemoryRepository
from loose_ends.rules.code.comparison import Comparison
from loose_ends.rules.code.facts import Facts
from loose_ends.rules.code.judging import Judged
from loose_ends.rules.code.matching.lexicon import Lexicon, lexicon_of

_SECONDS = 300


def find(change: Change, rules: Sequence[Rule], vocabulary: Sequence[Vocabulary]) -> Findings:
    files = [file for file in change.files if file.role == "source" and file.hunks]
    lexicon = lexicon_of(vocabulary)
    if not files or not any(lexicon.facts.intersection(rule.opens) for rule in rules):
        return Findings()
    judged: list[Judged] = []
    gaps: list[Gap] = []
    known: dict[Language, list[Rule]] = {}
    deadline = time.monotonic() + _SECONDS
    with closing(Parser()) as parser:
        for file in files[:1]:  # the child starts, and loads the grammars, while this process reads the files
            if grammar := grammar_of(file.path, language := language_of(file.path)):
                parser.submit(Job(language.name, grammar))
        comparison = Comparison(change, files, lexicon, parser)
        for file in files:
            if time.monotonic() > deadline:
                gaps.append(Gap("too-large", f"The rules' {_SECONDS} seconds ran out before this file.", file.path))
                continue
            gaps += _gaps(file, comparison.after, is_whole=change.repository is not None or file.status == "added")
            language = comparison.after.project.modules.language(file.path)
            if language not in known:
                known[language] = [rule for rule in rules if _knows(rule, language, lexicon)]
            for rule in known[language]:
                if _covers(rule, file.path):
                    judged += comparison.created(file, rule)
    return Findings(_gathered(_undeferred(_one_each(judged), rules), rules), tuple(gaps))


def readable(change: Change, paths: Sequence[str], rules: Sequence[Rule], vocabulary: Sequence[Vocabulary]) -> set[str]:
    """Plain-text patterns are tried on any file, which is no reading of it unless their rule names the file."""
    lexicon = lexicon_of(vocabulary)
    repository = change.repository or MemoryRepository(shown_files(change.files, "new"))
    texts = repository.read_many(path for path in paths if language_of(path) is TEXT)
    languages = {path: language_of(path, text if isinstance(text := texts.get(path), str) else "") for path in paths}
    return {
        path
        for path, language in languages.items()
        if any((rule.paths or language is not TEXT) and _applies(rule, path, language, lexicon) for rule in rules)
    }


def _applies(rule: Rule, path: str, language: Language, lexicon: Lexicon) -> bool:
    return _knows(rule, language, lexicon) and _covers(rule, path)


def _knows(rule: Rule, language: Language, lexicon: Lexicon) -> bool:
    return any(lexicon.patterns(language.name, fact) for fact in rule.opens)


def _covers(rule: Rule, path: str) -> bool:
    return not rule.paths or path_matches(path, rule.paths)


def _gaps(file: FileChange, facts: Facts, *, is_whole: bool) -> Iterator[Gap]:
    """Of a file that is not whole only the hunks are known, which no parser can be expected to read cleanly."""
    if file.status == "deleted":
        return
    if language := unparsed_language(file.path):
        yield Gap("not-covered", f"No rule covers {language}.", file.path)
    elif source := facts.project.source(file.path):
        for found in facts.matcher.all(source, "framework.unknown")[:1]:
            yield Gap("not-covered", f"No rule knows the framework {found.capture('NAME')}.", file.path)
        if is_whole and (line := _first_unread(file, source)):
            yield Gap(
                "unreadable", f"Its syntax could not be read at line {line}, which this change touches.", file.path
            )
    elif language_of(file.path) is not TEXT:
        yield facts.project.gaps.get(file.path) or Gap("unreadable", "The file is not there.", file.path)


def _first_unread(file: FileChange, source: Source) -> int | None:
    unread = {line for span in source.outline.unread for line in source.lines_of(span)}
    return min(unread & file.added().keys(), default=None) if unread else None


def _one_each(judged: list[Judged]) -> list[Judged]:
    """Of a rule's findings in one function or for one handler, the first that is surely owed."""
    chosen: list[Judged] = []
    taken: set[tuple[str, object]] = set()
    for finding, handler in sorted(judged, key=_precedence):
        things = {(finding.rule, thing) for thing in (finding.identity, handler) if thing}
        if not things & taken:
            chosen.append(Judged(finding, handler))
            taken |= things
    return chosen


def _undeferred(judged: list[Judged], rules: Sequence[Rule]) -> list[Finding]:
    """Without those of which another rule is sure, in the same function or, under `per: file`, the same file."""
    by_id = {rule.id: rule for rule in rules}
    places = [(it.finding.rule, it.finding.created_by.path, it.finding.anchor) for it in judged if _is_sure(it.finding)]
    said = {*places, *((rule, path, None) for rule, path, _ in places)}

    def defers(finding: Finding) -> bool:
        rule = by_id[finding.rule]
        anchor = None if rule.per == "file" else finding.anchor
        return any((other, finding.created_by.path, anchor) in said for other in rule.defers_to)

    return [it.finding for it in judged if not defers(it.finding)]


def _gathered(findings: list[Finding], rules: Sequence[Rule]) -> tuple[Finding, ...]:
    """Under `per: file`, the first that is owed speaks for the others, and a decision lasts while all of them do."""
    per_file = {rule.id for rule in rules if rule.per == "file"}
    groups: dict[object, list[Finding]] = defaultdict(list)
    for it in findings:
        groups[(it.rule, it.created_by.path, it.lead) if it.rule in per_file and it.outstanding else it].append(it)

    def joined(first: Finding, *others: Finding) -> Finding:
        also = (replace(other.created_by, label="Also at") for other in others)
        fingerprint = fingerprint_of("".join(sorted(it.fingerprint for it in (first, *others))))
        return replace(first, related=(*first.related, *also), fingerprint=fingerprint) if others else first

    return tuple(joined(*group) for group in groups.values())


def _is_sure(finding: Finding) -> bool:
    return finding.outstanding and not finding.lead


def _precedence(judged: Judged) -> tuple[bool, bool, bool]:
    finding, handler = judged
    in_helper = handler is not None and handler.source.path != finding.created_by.path
    return not finding.outstanding, finding.lead, in_helper
