"""One change, with its protection written in many ways: those that work, and those that only seem to.

In `variants/*.txt`, `=== rule name` starts a change and `--- path` one of its files, in which `<>` marks a gap.
`--> state text` fills the gaps, which ` <> ` separates, and gives the state of the rule's last finding. Further lines
continue the text. `fulfilled:WORD` says that the line which is cited holds that word.
"""

import re
import textwrap

import pytest

from loose_ends.config import default_config
from loose_ends.inputs.memory_change import change_between
from loose_ends.rules.code import find
from tests.code.test_twins import twins, versions

CONFIG = default_config()
pytestmark = pytest.mark.usefixtures("shared_parser")


def filled(template, text):
    pieces = iter(it.strip(" ") for it in re.split(r"(?<![^ ])<>(?![^ ])", text.rstrip("\n")))

    def piece(gap):
        indent = gap[1] or ""
        return textwrap.indent(next(pieces, ""), indent)

    return re.sub(r"(?m)(^[ \t]*)?<>", piece, template)


def variants():
    for case in twins("variants"):
        rule, text = case.values
        template, *others = re.split(r"(?m)^--> ", text)
        for variant in others:
            expected, gaps = re.fullmatch(r"(?s)(\S+) ?(.*)", variant).groups()
            yield pytest.param(rule, filled(template, gaps), expected, id=f"{case.id}: {' '.join(gaps.split())}")


@pytest.mark.parametrize(("rule", "text", "expected"), list(variants()))
def test_only_a_protection_that_works_fulfils(rule, text, expected):
    found = find(change_between(*versions(text, "+")), [it for it in CONFIG.rules if it.id == rule], CONFIG.vocabulary)
    assert not [gap for gap in found.gaps if gap.incomplete], text
    last = max(found.findings, key=lambda it: (it.created_by.path, it.created_by.line), default=None)
    state, _, cited = expected.partition(":")
    assert ("none" if last is None else "lead" if last.lead else last.state) == state, last and last.fulfilled_by
    assert not cited or cited in last.fulfilled_by.quote
