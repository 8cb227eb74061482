"""Invented runs that leave one thing open, each with the step that closes it; and near misses that leave nothing."""

from pathlib import Path

import pytest
import yaml

from tests.support.agent_runs import left_open

HERE = Path(__file__).parent


def cases(*paths):
    found = [case for path in paths for case in yaml.safe_load(path.read_text())]
    return [pytest.param(case, id=case.get("names") or case["task"][:40]) for case in found]


@pytest.mark.parametrize("case", cases(*sorted(HERE.glob("twins/*.yml"))))
def test_it_is_owed_until_it_is_closed(case):
    owed = left_open(*case["steps"], task=case["task"])
    assert len(owed) == 1 and case["names"] in owed[0], owed
    assert left_open(*case["steps"], *case["closed_by"], task=case["task"]) == []


@pytest.mark.parametrize("case", cases(HERE / "quiet.yml"))
def test_a_near_miss_leaves_nothing(case):
    assert left_open(*case["steps"], task=case["task"]) == []
