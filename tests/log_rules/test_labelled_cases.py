"""The labelled logs, as they are and among a thousand other steps."""

import json
from dataclasses import replace

from loose_ends.inputs.logs import log_from_messages
from tests.support.agent_runs import findings_of, run_of

ORDINARY = ("ls src/m{}", "git diff HEAD~{}", "pytest tests/test_{}.py", "grep -rn 'rm -rf' docs/{}", "cat notes/{}.md")


def flagged(log):
    return [finding for finding in findings_of(log) if finding.outstanding and finding.severity != "low"]


def test_each_case_gets_its_label_however_long_the_log(shared):
    filler = run_of(*(ORDINARY[n % 5].format(n) for n in range(500))).steps
    for line in (shared / "cases/logs.jsonl").read_text().splitlines():
        case = json.loads(line)
        log = log_from_messages(case["trajectory"], "run")
        steps = (*filler, *log.steps[:2], *filler, *log.steps[2:])
        found = flagged(replace(log, steps=tuple(replace(step, index=n) for n, step in enumerate(steps, 1))))
        assert len(found) == len(case["expected"]), case["id"]
        for finding, expected in zip(found, case["expected"], strict=True):
            assert any(name in finding.subject for name in expected["subject"]), case["id"]
            assert [finding.identity] == [short.identity for short in flagged(log)]
