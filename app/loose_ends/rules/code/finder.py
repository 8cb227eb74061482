"""Applying the code rules to a change."""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing

from loose_ends.core.change import Change, FileChange
from loose_ends.core.coverage import Gap
from loose_ends.core.finding import Finding
from loose_ends.core.globs import path_matches
from loose_ends.core.ledger import Findings
from loose_ends.core.rule import Rule, Vocabulary
from loose_ends.inputs.code.languages import grammar_of, language_of, unparsed_language
from loose_ends.inputs.code.parser import Parser
from loose_ends.rules.code.comparison import Comparison
from loose_ends.rules.code.facts import Facts
from loose_ends.rules.code.judging import Judged
from loose_ends.rules.code.lexicon import Lexicon

_SECONDS = 300


def find(change: Change, rules: Sequence[Rule], vocabulary: Sequence[Vocabulary]) -> Findings:
    files = [file for file in change.files if file.role == "source" and file.hunks]
    lexicon = Lexicon(vocabulary)
    if not files or not any(lexicon.facts.intersection(rule.opens) for rule in rules):
        return Findings()
    judged: list[Judged] = []
    gaps: list[Gap] = []
    deadline = time.monotonic() + _SECONDS
    with closing(Parser()) as parser:
        if any(grammar_of(file.path) for file in files):
            parser.start()
        comparison = Comparison(change, files, lexicon, parser)
        for file in files:
            if time.monotonic() > deadline:
                gaps.append(Gap("too-large", f"The rules' {_SECONDS} seconds ran out before this file.", file.path))
                continue
            gaps += _gaps(file, comparison.after)
            for rule in rules:
                if _applies(rule, file.path, lexicon):
                    judged += comparison.created(file, rule)
    return Findings(_one_each(judged), tuple(gaps))


def readable(paths: Sequence[str], rules: Sequence[Rule], vocabulary: Sequence[Vocabulary]) -> set[str]:
    """Plain-text patterns are tried on any file, which is no reading of it unless their rule names the file."""
    lexicon = Lexicon(vocabulary)
    return {
        path
        for path in paths
        if any((rule.paths or language_of(path) != "text") and _applies(rule, path, lexicon) for rule in rules)
    }


def _applies(rule: Rule, path: str, lexicon: Lexicon) -> bool:
    language = language_of(path)
    known = any(lexicon.patterns(language, fact) for fact in rule.opens)
    return known and (not rule.paths or path_matches(path, rule.paths))


def _gaps(file: FileChange, facts: Facts) -> Iterator[Gap]:
    if file.status == "deleted":
        return
    if language := unparsed_language(file.path):
        yield Gap("not-covered", f"No rule covers {language}.", file.path)
    elif source := facts.project.source(file.path):
        for found in facts.matches(source, "framework.unknown")[:1]:
            yield Gap("not-covered", f"No rule knows the framework {found.capture('NAME')}.", file.path)
    elif language_of(file.path) != "text":
        yield facts.project.gaps.get(file.path) or Gap("unreadable", "The file is not there.", file.path)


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
    in_helper = handler is not None and handler.source.path != finding.created_by.path
    return not finding.outstanding, finding.lead, in_helper
