"""Rails, Laravel, Spring and ASP.NET Core: `frameworks/*.txt`, in the form that `test_twins.py` describes.

A case is a pair of twins, or, where its name starts with `lead:`, something that may be protected from afar.
"""

from dataclasses import replace

import pytest

from loose_ends.config import default_config
from loose_ends.inputs.memory_change import change_between
from loose_ends.rules.code import find
from tests.code.test_twins import flagged, twins, versions

CONFIG = default_config()
CASES = list(twins("frameworks"))
TWINS = [case for case in CASES if " lead: " not in case.id]
pytestmark = pytest.mark.usefixtures("shared_parser")


def states(rule, before, after):
    rules = [replace(it, doubts={}) for it in CONFIG.rules if it.id == rule]  # here a sign-in is all that is sought
    found = find(change_between(before, after), rules, CONFIG.vocabulary)
    assert not [gap for gap in found.gaps if gap.incomplete], after
    return sorted("lead" if finding.lead else finding.state for finding in found.findings)


@pytest.mark.parametrize(("rule", "text"), TWINS)
def test_only_the_open_twin_is_flagged_and_the_closed_one_leaves_no_lead(rule, text):
    assert (flagged(*versions(text, "-")), flagged(*versions(text, "+"))) == ([rule], [])
    assert set(states(rule, *versions(text, "+"))) <= {"fulfilled"}


@pytest.mark.parametrize(("rule", "text"), [case for case in CASES if case not in TWINS])
def test_what_cannot_be_shown_is_neither_fulfilled_nor_a_block(rule, text):
    assert flagged(*versions(text, "+")) == []
    assert states(rule, *versions(text, "+")) == ["lead"]
