"""What is kept off a pull request that anyone can read."""

from dataclasses import replace
from pathlib import Path

import pytest

from examples import story
from loose_ends.core.finding import Evidence
from loose_ends.github.publish.check import start_check
from loose_ends.github.publish.report import publish
from tests.support.github.runner import run_action
from tests.support.github.scene import finding, report

IN_LOG = Evidence("sudo ufw allow 5432", log="run.jsonl", step=2)
RULE = """
id: acme/tokens
severity: high
opens: acme.token
languages: [python]
facts: {acme.token: [{call: secrets.token_urlsafe}]}
subject: a token outside Project Heron
action: Ask the Heron desk.
risk: Heron cannot see it.
"""


@pytest.fixture
def shown(scene, opened):
    def shown(*findings, private=False, merged=False, **settings):
        opened.repo.private = private
        pull = replace(scene.pull(opened), merged=merged)
        publish(scene.client, pull, start_check(scene.client, pull, "key"), report(pull, *findings, **settings))
        return repr([opened.check_runs(), opened.comments, opened.review_comments, opened.reviews])

    return shown


@pytest.mark.parametrize(("quote_logs", "told"), [("private", False), ("never", False), ("always", True)])
def test_a_finding_from_a_log_shows_its_rule_and_step(shown, quote_logs, told):
    words = dict.fromkeys(("subject", "action", "risk", "argument", "doubt", "command"), "port 5432 on billing")
    text = shown(replace(finding(1, created_by=IN_LOG), rule="run/open-port", **words), quote_logs=quote_logs)
    assert "run/open-port" in text and "step 2" in text
    assert ("5432" in text, "billing" in text) == (told, told)


@pytest.mark.parametrize("private", [True, False])
def test_what_is_owed_after_the_merge_is_neither_named_nor_placed(shown, private):
    owed = finding(1)
    text = shown(owed, private=private, merged=True)
    assert owed.id in text
    assert [part in text for part in (owed.action, owed.rule, owed.created_by.path)] == [private] * 3


@pytest.mark.parametrize("private", [True, False])
def test_the_guard_does_not_tell_what_merged_code_allows(shown, private):
    habit = replace(finding(1, severity="low"), found_by=("guard",), subject="no owner check, as in /invoices")
    old = replace(finding(2, severity="medium"), found_by=("rule", "guard"), argument="/export allows it already")
    text = shown(habit, old, private=private)
    assert ("/invoices" in text, "/export" in text, old.action in text) == (private, private, True)


@pytest.mark.parametrize(("pack_is_private", "broken"), [(True, False), (False, False), (True, True)])
def test_a_private_packs_words_stay_private(github, tmp_path, pack_is_private, broken):
    github.create_repo("acme/rules", {"tokens.yml": RULE + "Heron: 1" * broken}, private=pack_is_private)
    files = {**story.SHOP, ".github/loose-ends.yml": "packs: [acme/rules]\n"}
    pull = github.create_repo("acme/shop", files, private=False).open_pull(story.ADD_REMEMBER_ME)

    job = run_action(github, pull.event("opened"), tmp_path)

    text = repr([job.log, job.summary, Path(job.outputs["sarif"]).read_text(), pull.comments, pull.review_comments])
    assert ("acme/rules/tokens.yml" if broken else "acme/tokens") in text
    assert ("Heron" in text) is not pack_is_private
