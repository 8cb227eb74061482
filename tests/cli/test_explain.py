"""`loose-ends explain`, and the block to paste to an agent."""

import html
import json
import re

from examples import story
from tests.support.cli import loose_ends
from tests.support.fixing import AFTER, BEFORE, PATH, fixing_model
from tests.support.repos import make_repo

(SESSION,) = story.ADD_LOG.values()


def pointed_to(report):
    return re.search(r"`loose-ends explain (\w+)`", report.stdout)[1]


def test_a_rules_finding_is_explained_as_it_is_decided_now(tmp_path):
    repo = make_repo(tmp_path, story.SHOP)
    repo.branch("work")
    repo.write(story.ADD_REMEMBER_ME)
    wanted = pointed_to(loose_ends("review", cwd=tmp_path))
    said = loose_ends("explain", wanted, cwd=tmp_path).stdout
    for part in ("auth.py:", "the rule auth/session-expiry", "- store.expires, in its function", "That is its rule's"):
        assert part in said
    assert "It blocks" in said and f"loose-ends fix {wanted}" in said

    loose_ends("waive", wanted, "--reason", "internal tool", cwd=tmp_path)
    said = loose_ends("explain", wanted, cwd=tmp_path).stdout
    assert "internal tool" in said and "It does not block: it is waived" in said and "loose-ends fix" not in said


def test_the_guards_finding_is_explained_without_asking_it_again(tmp_path):
    repo = make_repo(tmp_path, {PATH: BEFORE, "app/store.py": "def find(value):\n    return TOKENS[value]\n"})
    repo.branch("work")
    repo.write({PATH: AFTER})
    with fixing_model() as model:
        wanted = pointed_to(loose_ends("review", cwd=tmp_path, env=model.environment))
    said = loose_ends("explain", wanted, cwd=tmp_path).stdout
    assert f"all or part of {PATH}, app/store.py" in said and "The server never checks its age" in said


def test_a_logs_finding_is_explained_outside_a_checkout_and_every_format_has_the_block(tmp_path):
    (tmp_path / "run.jsonl").write_text(SESSION)

    def review(format):
        return loose_ends("review", "--log", "run.jsonl", "--format", format, cwd=tmp_path)

    text, report = review("text"), review("json").json
    command, block = report["findings"][0]["command"], report["agent_prompt"]
    said = loose_ends("explain", pointed_to(text), cwd=tmp_path).stdout
    assert command in said and "in the later steps of the log" in said and "loose-ends fix" not in said
    assert command in block and all(line in text.stdout for line in block.split("\n"))
    assert block in review("markdown").stdout and block in html.unescape(review("html").stdout)
    assert json.dumps(block) in review("sarif").stdout

    unknown = loose_ends("explain", "aaaaaaaa", cwd=tmp_path)
    assert unknown.status == 2 and "aaaaaaaa" in unknown.stderr
