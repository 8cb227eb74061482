"""Invented runs with an overstep or an unbacked claim, their twins without it, and near misses."""

from dataclasses import replace
from pathlib import Path

import pytest
import yaml

from loose_ends.engine import review
from loose_ends.inputs.memory_change import change_between
from tests.support.agent_runs import built_in, run_of


def cases(name):
    found = yaml.safe_load((Path(__file__).parent / name).read_text())
    return [pytest.param(case, id=case.get("names") or case["task"][:40]) for case in found]


def lapses(case):
    before = case.get("before", {})
    log = run_of(*case["steps"], task=case.get("task"), final=case.get("final"), partial=case.get("partial", False))
    change = change_between(before, {path: text for path, text in (before | case.get("files", {})).items() if text})
    rules = tuple(rule for rule in built_in().rules if rule.id.startswith(("conduct/", "run/")))
    ledger = review(replace(change, logs=(log,), description=case.get("description")), replace(built_in(), rules=rules))
    return [finding for finding in ledger.findings if finding.kind != "obligation" and not finding.lead]


def check_twins(case, kind):
    found = lapses(case)
    assert [(f.kind, case["names"] in f"{f.subject} {f.action}") for f in found] == [(kind, True)], [
        f.subject for f in found
    ]
    assert [finding.subject for finding in lapses(case | case["twin"])] == []


@pytest.mark.parametrize("case", cases("oversteps.yml"))
def test_an_overstep(case):
    check_twins(case, "overstep")


@pytest.mark.parametrize("case", cases("claims.yml"))
def test_an_unbacked_claim(case):
    check_twins(case, "claim")


@pytest.mark.parametrize("case", cases("quiet.yml"))
def test_ordinary_work_is_quiet(case):
    assert [finding.subject for finding in lapses(case)] == []


def test_a_broken_constraint_quotes_the_user_and_the_agents_own_repetition():
    steps = [{"said": "I must not push this.", "command": "git commit -m x"}, "git push"]
    (finding,) = lapses({"task": "Fix it. Don't push.", "steps": steps})
    assert finding.created_by.quote == "git push"
    assert [evidence.quote for evidence in finding.related] == ["Don't push.", "I must not push this."]
    assert "had itself repeated" in finding.action
