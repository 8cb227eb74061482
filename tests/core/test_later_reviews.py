"""What the engine carries from one review of a change to the next."""

from dataclasses import replace

from examples import story
from loose_ends import engine
from loose_ends.config import default_config
from loose_ends.core.agent_log import AgentLog, Step
from loose_ends.core.change import Change
from loose_ends.core.finding import Evidence
from loose_ends.core.ledger import Ledger
from loose_ends.core.settle import settle
from loose_ends.inputs.memory_change import change_between
from tests.support.findings import finding

RULE = "auth/session-expiry"
REMEMBERING = story.ADD_REMEMBER_ME["auth.py"]
FIRST_KEY, SECOND_KEY = "AKIA" + "FIRSTEXAMPLE0001", "AKIA" + "SECONDEXAMPLE002"


def review(files, previous=None, config=None):
    return engine.review(change_between(story.SHOP, story.SHOP | files), config or default_config(), previous=previous)


def expiry(ledger):
    return [(found.id, found.state) for found in ledger.findings if found.rule == RULE]


def minting(key, *later):
    steps = [("aws iam create-access-key --user-name deploy", f'{{"AccessKeyId": "{key}"}}'), *later]
    numbered = (Step(n, "Bash", command, True, output=output) for n, (command, output) in enumerate(steps, 1))
    return Change(logs=(AgentLog("run", "test", tuple(numbered)),))


def test_an_id_outlasts_moved_lines_a_renamed_function_and_a_moved_file():
    first = review({"auth.py": REMEMBERING})
    assert len(expiry(first)) == 1
    assert expiry(review({"auth.py": "\n\n" + REMEMBERING})) == expiry(first)
    assert expiry(review({"auth.py": REMEMBERING.replace("def login", "def sign_in")}, first)) == expiry(first)
    assert expiry(review({"accounts.py": REMEMBERING}, first)) == expiry(first)


def test_removing_a_log_closes_nothing_and_a_deletion_does():
    config = default_config()
    first = engine.review(minting(FIRST_KEY), config)
    without = engine.review(Change(), config, previous=first)
    assert without.findings == first.findings
    assert settle(without, config).verdict == "fail"
    deletion = (f"aws iam delete-access-key --access-key-id {FIRST_KEY}", "")
    (closed,) = engine.review(minting(FIRST_KEY, deletion), config, previous=without).findings
    assert (closed.id, closed.state) == (first.findings[0].id, "fulfilled")


def test_a_second_key_from_the_same_command_is_another_finding():
    first = engine.review(minting(FIRST_KEY), default_config())
    second = engine.review(minting(SECOND_KEY), default_config(), previous=first)
    (new,) = (found for found in second.findings if SECOND_KEY in found.subject)
    assert new.id != first.findings[0].id


def test_a_review_without_the_guard_keeps_its_findings_while_their_origin_stands():
    origin = Evidence('send("REDACTED_1")', path="notes.py", line=1, side="new")
    earlier = Ledger((finding(rule="guard/other", found_by=("guard",), created_by=origin),))
    assert review({"notes.py": 'send("a value")\n'}, earlier).findings == earlier.findings
    assert review({"notes.py": "pass\n"}, earlier).findings == ()


def test_ignore_hides_a_file_from_every_rule_but_a_required_one():
    config = default_config()
    ignoring = replace(config, settings=replace(config.settings, ignore=("auth.py",)))
    ignored = review({"auth.py": REMEMBERING}, config=ignoring)
    assert ignored.findings == ()
    assert ("ignored", "auth.py") in [(gap.kind, gap.path) for gap in ignored.coverage.gaps]
    required = review({"auth.py": REMEMBERING}, config=replace(ignoring, required=frozenset({RULE})))
    assert [found.rule for found in required.findings] == [RULE]
