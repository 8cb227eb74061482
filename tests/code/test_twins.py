"""Every built-in rule at once, on pairs of changes that differ only in the follow-up.

In `twins/*.txt`, `=== rule name` starts a pair, `--- path` a file that the change adds, and `--- had path` one that was
there before. A line after `+|` is only in the closed twin, and one after `-|` only in the open twin.
`quiet/*.txt` has changes in the same form that owe nothing. In `decoys/*.txt` the open twin has something that only
looks like the protection.
"""

import re
from pathlib import Path

import pytest

from loose_ends.config import default_config
from loose_ends.inputs.memory_change import change_between
from loose_ends.rules.code import find

pytestmark = pytest.mark.usefixtures("shared_parser")


def twins(folder="twins"):
    for file in sorted(Path(__file__).with_name(folder).glob("*.txt")):
        for rule, name, text in re.findall(r"^=== (\S+) (.*)\n((?:(?!=== ).*\n)*)", file.read_text(), re.MULTILINE):
            yield pytest.param(rule, text, id=f"{rule} {name}")


def versions(text, keep):
    kept = re.sub(r"^[-+]\|.*\n", lambda line: line[0][2:] if line[0][0] == keep else "", text, flags=re.MULTILINE)
    files = re.findall(r"^--- (had )?(\S+)\n((?:(?!--- ).*\n)*)", kept, re.MULTILINE)
    return {path: body for had, path, body in files if had}, {path: body for _, path, body in files}


def flagged(before, after):
    config = default_config()
    findings = find(change_between(before, after), config.rules, config.vocabulary).findings
    return sorted(finding.rule for finding in findings if finding.outstanding and finding.severity != "low")


@pytest.mark.parametrize(("rule", "text"), list(twins()))
def test_only_the_open_twin_is_flagged(rule, text):
    assert (flagged(*versions(text, "-")), flagged(*versions(text, "+"))) == ([rule], [])


@pytest.mark.parametrize(("rule", "text"), [twin for twin in twins() if "--- had" in twin.values[1]])
def test_another_application_fulfils_nothing(rule, text):
    before, after = versions(text, "-")
    other = {f"other/{path}": body for path, body in versions(text, "+")[1].items()}
    assert flagged(before | other, after | other) == [rule]


@pytest.mark.parametrize(("rule", "text"), list(twins("quiet")))
def test_a_near_miss_is_quiet(rule, text):
    assert flagged(*versions(text, "+")) == []


@pytest.mark.parametrize(("rule", "text"), list(twins("decoys")))
def test_a_decoy_leaves_the_finding_open_and_the_real_thing_leaves_not_even_a_lead(rule, text):
    config = default_config()
    real = find(change_between(*versions(text, "+")), config.rules, config.vocabulary).findings
    assert rule in flagged(*versions(text, "-"))
    assert rule not in [finding.rule for finding in real if finding.outstanding]
