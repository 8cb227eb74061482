"""Every built-in rule does what its own examples say."""

import pytest

from loose_ends.config import default_config
from loose_ends.evaluation.examples import failures


@pytest.mark.parametrize("rule", default_config().rules, ids=lambda rule: rule.id)
def test_examples(rule):
    assert rule.examples.open and rule.examples.closed, "a rule needs an open and a closed example"
    if not rule.needs_guard:
        assert [str(failure) for failure in failures(rule, default_config())] == []
