"""A repository's settings over its owner's, and the packs that they name."""

import pytest

from loose_ends.config import SettingsError, files_at, load_config, load_despite_errors
from loose_ends.core.errors import InputError
from loose_ends.core.settle import settle
from loose_ends.engine import review
from loose_ends.inputs.memory_change import change_between
from loose_ends.inputs.memory_repository import MemoryRepository

FILE = ".github/loose-ends.yml"
RULE = """\
id: acme/audit
severity: medium
facts:
  acme.export: [{call: export_rows}]
  acme.audit: [{call: audit}]
opens: acme.export
fulfilled: {acme.audit: function}
action: Audit it.
risk: No trace.
"""
EXPORT = change_between({}, {"src/views.py": "def download():\n    shrug()\n    return export_rows()\n"})


def reader(own=None, owner=None, files=None):
    repositories = {
        (None, None): {**({} if own is None else {FILE: own}), **(files or {})},
        ("acme/.github", None): {"rules/audit.yml": RULE, **({} if owner is None else {FILE: owner})},
        ("acme/packs", "v2"): {"web/audit.yml": RULE, ".github/workflows/ci.yml": "on: push", ".lint.yml": "a: b"},
        ("acme/packs", None): {"audit.yaml": RULE},
    }
    return lambda repo, ref, path: files_at(MemoryRepository(repositories.get((repo, ref), {})), path)


def config(own=None, owner=None, files=None):
    return load_config(reader(own, owner, files), repo="acme/shop")


def report(config):
    return settle(review(EXPORT, config), config)


def notes(config):
    return "\n".join(gap.message for gap in config.gaps)


def test_a_key_replaces_the_owners_and_rules_merge_by_id():
    loaded = config(
        own="ignore: [b]\nrules: {auth/jwt-expiry: low}\npacks:\n",
        owner="ignore: [a]\nfail_on: low\nrules: {auth/jwt-expiry: off, guard/other: low}",
    )
    assert (loaded.settings.ignore, loaded.settings.fail_on, loaded.packs) == (("b",), "low", ("default",))
    assert loaded.settings.rules == {"auth/jwt-expiry": "low", "guard/other": "low"}
    assert loaded.sources == (f"acme/.github/{FILE}", FILE)


def test_a_locked_key_keeps_the_owners_value_and_says_so():
    loaded = config(own="\nmode: advise\nrules: {guard/other: off}\nlocked: []", owner="locked: [mode, rules]")
    assert (loaded.settings.mode, loaded.settings.rules, loaded.settings.locked) == ("enforce", {}, ("mode", "rules"))
    assert f"{FILE}:2: `mode` is ignored: it is locked by acme/.github/{FILE}:1." in notes(loaded)


def test_only_the_owner_can_require():
    loaded = config(own="required: [default]")
    assert not loaded.required
    assert "`required` is ignored" in notes(loaded)


def test_the_owners_repository_is_held_to_its_own_file():
    loaded = load_config(reader(own="required: ['auth/*']"), repo="acme/.github")
    assert "auth/jwt-expiry" in loaded.required
    assert loaded.gaps == ()


@pytest.mark.parametrize(
    "pack", ["./rules", "./rules/", "./rules/audit.yml", "acme/packs@v2", "acme/packs/web@v2", "acme/packs"]
)
def test_where_a_pack_can_be(pack):
    assert [rule.id for rule in config(f"packs: [{pack}]", files={"rules/audit.yml": RULE}).rules] == ["acme/audit"]


@pytest.mark.parametrize(
    "owner",
    [
        "required: [./rules]",
        "required: [acme/packs@v2]",
        "required: [acme/packs]",
        "packs: [./rules]\nrequired: [acme/audit]",
        "packs: [default, ./rules]\nrequired: ['acme/*']",
    ],
)
def test_ways_to_require(owner):
    assert config("packs: []", owner).required == {"acme/audit"}


WEAKENINGS = {
    "advise": ("mode: advise", {}),
    "shadow": ("mode: shadow", {}),
    "agents only": ("review: agents", {}),
    "nothing blocks": ("block: []", {}),
    "off": ("rules: {acme/audit: off}", {}),
    "all on trial": ("rules: {'*': shadow}", {}),
    "given": ("given: [{rule: '*', reason: trust us}]", {}),
    "ignore": ("ignore: ['*']", {}),
    "no packs": ("packs: []", {}),
    "unrequired": ("required: []\nlocked: []", {}),
    "same folder": ("packs: [./rules]", {"rules/audit.yml": RULE.replace("export_rows", "never")}),
    "same id": ("packs: [./own]", {"own/a.yml": RULE.replace("call: audit", "call: shrug")}),
    "vocabulary": ("packs: [./own]", {"own/a.yml": "facts: {acme.audit: [{call: shrug}]}"}),
    "broken file": ("mode: [", {}),
    "broken pack": ("packs: [./own]", {"own/a.yml": "id: ["}),
}


@pytest.mark.parametrize(("own", "files"), WEAKENINGS.values(), ids=WEAKENINGS)
def test_a_repository_cannot_weaken_a_required_rule(own, files):
    outcome = report(load_despite_errors(reader(own, "required: [./rules]", files), repo="acme/shop"))
    assert outcome.conclusion == "failure"
    assert [finding.rule for finding in outcome.findings if finding.blocking] == ["acme/audit"]


def test_a_repositorys_vocabulary_fulfils_a_rule_that_is_not_required():
    files = {"own/a.yml": "facts: {acme.audit: [{call: shrug}]}"}
    outcome = report(config("packs: [acme/packs@v2, ./own]", "required: [auth/jwt-expiry]", files))
    assert [(finding.rule, finding.state) for finding in outcome.findings] == [("acme/audit", "fulfilled")]


def test_the_owners_given_waives_a_required_rule():
    outcome = report(config(owner="required: [./rules]\ngiven: [{rule: acme/audit, paths: [src], reason: the proxy}]"))
    assert [finding.state for finding in outcome.findings if finding.rule == "acme/audit"] == ["waived"]


def test_a_repository_cannot_lower_the_role_for_required_rules():
    loaded = config("waivers: {role: write}", "waivers: {role: admin}\nrequired: [./rules]")
    assert loaded.settings.waivers.role == "admin"
    assert "`waivers` is ignored" in notes(loaded)
    assert config("waivers: {role: write}", "waivers: {role: admin}").settings.waivers.role == "write"


def test_a_packs_rule_replaces_a_built_in_one_unless_that_is_required():
    own, files = "packs: [./own, default]", {"own/a.yml": RULE.replace("acme/audit", "auth/jwt-expiry")}
    for owner, pack in (("", "./own"), ("required: [auth/jwt-expiry]", "default")):
        assert [rule.pack for rule in config(own, owner, files).rules if rule.id == "auth/jwt-expiry"] == [pack]


@pytest.mark.parametrize(
    "name", [".github/loose-ends.yaml", ".github/loose_ends.yml", ".github/LooseEnds.yml", ".loose-ends.yml"]
)
def test_a_near_miss_is_pointed_out(name):
    files = {name: "mode: advise", ".github/workflows/loose-ends.yml": "on: push"}
    assert notes(config(files=files)) == f"{name} is not read: settings belong in {FILE}."


def test_a_wildcard_that_matches_nothing_is_pointed_out():
    assert notes(config("rules: {'auht/*': off}")) == f"{FILE}:1: `auht/*` matches no rule."


@pytest.mark.parametrize(
    ("owner", "message"),
    [
        ("rules:\n  auth/sesion-expiry: off", ":2: unknown rule `auth/sesion-expiry`. Did you mean `auth/session-ex"),
        ("given:\n- {rule: auth/jwt, reason: r}", ":2: unknown rule `auth/jwt`. Did you mean `auth/jwt-"),
        ("required:\n- default\n- auth/jwt-expiri", ":3: unknown rule or pack `auth/jwt-expiri`. Did you mean"),
        ("locked: [fail-on]", ":1: unknown key `fail-on`. Did you mean `fail_on`?"),
        ("packs: [defualt]", ":1: unknown pack `defualt`. Did you mean `default`?"),
        ("packs: [.github/rules]", "Did you mean `./.github/rules`?"),
        ("packs: [./../x]", "must not hold `..`"),
        ("packs: [../x]", "must not hold `..`"),
        ("rules: {auth: off}", "unknown rule `auth`. Did you mean `auth/*`?"),
        ("packs: [acme/..]", "unknown pack"),
        ("packs: ['acme/packs@--upload-pack=x']", "unknown pack"),
        ("packs:\n- default\n- acme/packs@v9", ":3: no .yml file was found in the pack `acme/packs@v9`"),
        ("ignore: ['a\\']", "is not a path pattern"),
        ("ignore: [./vendor]", "Write `/vendor`."),
        ("agents: {body: ['']}", "an empty sign"),
        ("mode: advise\n---\nmode: shadow", ":3: a settings file holds one document"),
    ],
)
def test_faults_in_settings(owner, message):
    with pytest.raises(SettingsError) as raised:
        config(owner=owner)
    assert raised.value.file == f"acme/.github/{FILE}"
    assert message in str(raised.value)


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("opens: acme.export", "opens: acme.exports", ":6: unknown fact `acme.exports`. Did you mean `acme.export`?"),
        ("opens: acme.export\n", "", "needs either `opens`"),
        ("fulfilled:", "fulfiled:", ":7: unknown key `fulfiled`. Did you mean `fulfilled`?"),
        (": function}", ": funtion}", ":7: `acme.audit` has the unknown value `funtion`. Did you mean `function`?"),
        ("{call: audit}", "{cal: audit}", ":5: unknown key `cal`. Did you mean `call`?"),
        ("{call: audit}", r"{call: '(a)\1'}", ":5: `(a)\\1` is not an RE2 expression"),
        ("{call: audit}", "{run: audit}", ":7: `acme.audit` has no code pattern"),
        ("{call: audit}", "{code: 'a = 1; b = 2'}", ":5: `a = 1; b = 2` is not one piece of code"),
        ("risk: No trace.", "", ":1: `risk` is missing."),
        ("acme/audit", "acme audit", ":1: `acme audit` cannot be an id"),
        ("risk: No trace.\n", f"risk: No trace.\n---\n{RULE}", ":11: `acme/audit` is already defined at own/a.yml:1."),
    ],
)
def test_faults_in_a_pack(right, wrong, message):
    for _ in range(2):  # a fault is not remembered as a pass
        with pytest.raises(SettingsError) as raised:
            config("packs: [./own]", files={"own/a.yml": RULE.replace(right, wrong)})
        assert raised.value.file == "own/a.yml"
        assert message in str(raised.value)


def test_a_broken_file_makes_the_review_incomplete():
    outcome = report(load_despite_errors(reader("mode: enforce\nfail-on: low"), repo="acme/shop"))
    assert outcome.conclusion == "action_required"
    assert f"{FILE}:2: unknown key" in notes(outcome.coverage)


def test_a_passing_failure_to_read_is_not_blamed_on_the_settings():
    def read(repo, ref, path):
        raise InputError("GitHub is away.")

    with pytest.raises(InputError, match="away"):
        load_despite_errors(read, repo="acme/shop")
