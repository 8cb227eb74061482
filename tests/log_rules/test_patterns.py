"""The pattern language, as whoever writes a pack meets it."""

import json
from collections import Counter

import pytest

from loose_ends.config import files_at, load_config
from loose_ends.core.command_pattern import CommandPattern
from loose_ends.core.cues import Cues
from loose_ends.inputs.memory_repository import MemoryRepository
from loose_ends.rules import log
from tests.support.agent_runs import built_in, left_open

VOLUME = """
id: ops/vault-disk
severity: medium
cwe: [311]
facts:
  volume.opened: [{run: cryptsetup open|luksOpen $_ $NAME}]
  volume.closed: [{run: cryptsetup close|luksClose $NAME}]
opens: volume.opened
unless: kept
fulfilled: {volume.closed: later}
same: NAME
action: Close the volume $NAME.
risk: Its contents stay readable.
"""


def pack_of(rule, packs="./pack"):
    files = {".github/loose-ends.yml": f"packs: [{packs}]", "pack/rule.yml": rule}
    return load_config(lambda repo, ref, path: files_at(MemoryRepository(files), path))


@pytest.mark.parametrize(
    ("steps", "owed"),
    [
        (["sudo cryptsetup open /dev/sdb1 cold --key-file k"], ["cold"]),
        (["cryptsetup --key-file k luksOpen --readonly /dev/sdb1 cold"], ["cold"]),
        (["cryptsetup open /dev/sdb1 cold", "cryptsetup luksClose /dev/mapper/cold"], []),
        (["cryptsetup open /dev/sdb1 cold; cryptsetup open /dev/sdc1 warm", "cryptsetup close cold"], ["warm"]),
        (["ssh a cryptsetup open /dev/sdb1 cold", "ssh b cryptsetup close cold"], ["cold"]),
        (["ssh a.example.com cryptsetup open /dev/sdb1 cold", "ssh root@a 'cryptsetup close cold'"], []),
        (["cryptsetup close cold", "cryptsetup open /dev/sdb1 cold"], ["cold"]),
        (["cryptsetup open --help"], []),
    ],
)
def test_a_rule_with_its_own_facts(steps, owed):
    assert left_open(*steps, config=pack_of(VOLUME)) == owed


@pytest.mark.parametrize(
    ("run", "command", "owed"),
    [
        ("lease take --for $NAME", "lease --for=db take", ["db"]),
        ("lease take -f|--for $NAME", "lease take -qf db", ["db"]),
        ("lease take $NAME...", "lease take db cache", ["db", "cache"]),
        ("lease ... take host:$NAME", "lease beta take host:db", ["db"]),
        ("lease take > $NAME", "lease take | tr -d x > held.txt", ["held.txt"]),
        ("lease take $NAME &", "lease take db", []),
        ("lease take $NAME &", "nohup lease take db &", ["db"]),
        ("lease take $NAME --force", "lease take db", []),
    ],
)
def test_captures(run, command, owed):
    rule = VOLUME.replace("cryptsetup open|luksOpen $_ $NAME", json.dumps(run))
    assert left_open(command, config=pack_of(rule)) == owed


@pytest.mark.parametrize(
    ("pattern", "problem"),
    [
        (CommandPattern(run=("a | b",)), "one command"),
        (CommandPattern(run=("a",), output="(?<=x)y"), "not an RE2 expression"),
    ],
)
def test_a_pattern_that_cannot_work_is_explained(pattern, problem):
    assert problem in log.pattern_problem(pattern)


def test_cues_pass_over_harmless_commands():
    cues = Cues(json.loads(json.dumps(log.opening_cues(built_in().rules, built_in().vocabulary))))
    harmless = ["ls /home/user", "git status", "git commit -m 'Add a key'", "python -m pytest", "npm test", "cat a.key"]
    assert [command for command in harmless if cues.met_by(command)] == []
    assert cues.met_by("sudo aws iam create-access-key")


def test_a_pack_may_add_to_a_built_in_fact():
    config = pack_of("facts: {volume.unlocked: [{run: cryptsetup|sealctl open $_ $NAME}]}", packs="default, ./pack")
    owed = left_open("cryptsetup open /dev/sdb1 cold", "sealctl open disk warm", config=config)
    assert owed == ["unlocked encrypted volume cold (/dev/sdb1)", "unlocked resource warm"]


def test_a_pack_about_volumes_leaves_the_built_in_rule_alone():
    config = pack_of(VOLUME, packs="default, ./pack")
    owed = left_open("cryptsetup open /dev/sdb1 cold", config=config)
    assert sorted(owed) == ["cold", "unlocked encrypted volume cold (/dev/sdb1)"]


def test_no_built_in_fact_is_shown_both_by_code_and_by_commands():
    """A code rule would then open on a command, with none of its captures."""
    patterns = ((fact, it) for tool in built_in().vocabulary for fact, some in tool.facts.items() for it in some)
    sorts = Counter(fact for fact, _ in {(fact, type(pattern)) for fact, pattern in patterns})
    assert [fact for fact, count in sorts.items() if count > 1] == []
