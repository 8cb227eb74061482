"""Every code rule's own examples, edited in ways that should change nothing or should spoil the protection."""

import re

import pytest

from loose_ends.config import default_config
from loose_ends.inputs.memory_change import change_between
from loose_ends.rules.code import find
from tests.code import transformations as edits

CONFIG = default_config()
pytestmark = pytest.mark.usefixtures("shared_parser")


def examples(*groups):
    for rule in CONFIG.rules:
        for group in groups:
            for number, example in enumerate(getattr(rule.examples, group), 1):
                if rule.opens and any(edits.suffix(path) in edits.PROGRAMS for path in example.files):
                    yield pytest.param(rule, example, id=f"{rule.id} {group} {number}")


def findings(rule, before, files):
    found = find(change_between(before, {**before, **files}), [rule], CONFIG.vocabulary)
    assert not [gap for gap in found.gaps if gap.incomplete], files
    return found.findings


def result(rule, before, files):
    return sorted("lead" if finding.lead else finding.state for finding in findings(rule, before, files))


@pytest.mark.parametrize(("rule", "example"), list(examples("open", "unsure", "closed")))
def test_names_layout_and_decoys_change_no_result(rule, example):
    expected = result(rule, example.before, example.files)
    for edit in (edits.rename, edits.reformat, edits.add_decoy_words, edits.add_empty_helpers):
        files = edit(example.files)
        assert result(rule, edit(example.before), files) == expected, (edit.__name__, files)


def checks():
    """The closed examples of rules with guards, where an `if` is the protection."""
    for case in examples("closed"):
        rule, example = case.values
        is_ordered = "guards" in rule.fulfilled.values() or rule.about
        if is_ordered and any(
            re.search(r"^\s*if (?!check_password)", it, re.MULTILINE) for it in example.files.values()
        ):
            yield case


@pytest.mark.parametrize(("rule", "example"), list(checks()))
def test_a_check_may_be_extracted_but_not_delayed_sidelined_or_misdirected(rule, example):
    *_, finding = (it for it in findings(rule, example.before, example.files) if it.fulfilled_by)
    path, line = finding.fulfilled_by.path, finding.fulfilled_by.line
    check = edits.Check(example.files[path], edits.suffix(path), line)
    assert check.test, finding.fulfilled_by.quote

    def state(text):
        found = findings(rule, example.before, {**example.files, path: text})
        return [it.state for it in found if it.anchor == finding.anchor]

    if ":=" not in check.test:  # Go's `if x := …; test` has no test that could stand alone
        assert state(check.extracted()) == ["fulfilled"], check.extracted()
    spoiled = [check.only_logged()] if ":=" not in check.test else []
    if "guards" in rule.fulfilled.values():
        spoiled += [check.moved_to_the_end(), check.moved_beside()]
    if rule.about:
        spoiled.append(check.pointed_elsewhere())
    for text in spoiled:
        assert state(text) == ["open"], text
