"""`loose-ends rules` and `loose-ends config`, as an admin runs them."""

import jsonschema
import pytest
import yaml

from tests.support.cli import loose_ends
from tests.support.repos import make_repo

FILE = ".github/loose-ends.yml"
PACK = ".github/loose-ends/rules"
EXPORT = "def download():\n    return export_rows()\n"


@pytest.fixture
def repo(tmp_path):
    return make_repo(tmp_path / "shop", {"README.md": "A shop.\n"})


@pytest.fixture
def run(repo):
    return lambda *args, **options: loose_ends(*args, cwd=repo.path, **options)


def test_every_kind_of_new_rule_works_at_once(run):
    for kind in ("code", "log", "prose"):
        assert run("rules", "new", f"acme/{kind}", "--kind", kind).status == 0
    tested = run("rules", "test", "acme/*")
    assert tested.status == 0
    assert "2 rules passed, with 4 examples." in tested.stdout
    assert "acme/prose  skipped 2 examples: no guard model is set" in tested.stdout


def test_a_new_rule_overwrites_nothing_and_stays_in_its_pack(repo, run):
    repo.write({f"{PACK}/acme/audit.yml": "mine"})
    assert run("rules", "new", "acme/audit").status == 2
    assert (repo.path / PACK / "acme/audit.yml").read_text() == "mine"
    assert "cannot be an id" in run("rules", "new", "../../audit").stderr


def test_a_rule_without_examples_fails(repo, run):
    repo.write({"pack/a.yml": "{id: a/b, severity: low, opens: route, action: Act., risk: Harm.}"})
    tested = run("rules", "test", "pack")
    assert tested.status == 1
    assert "pack/a.yml:1: it has no open example." in tested.stdout


def test_list_and_guidelines_follow_the_settings(repo, run):
    repo.write({FILE: "rules: {auth/jwt-expiry: off, access/upload-limit: high, 'run/*': shadow}"})
    rules = {rule["id"]: rule for rule in run("rules", "list", "--format", "json").json["rules"]}
    ids = ("auth/jwt-expiry", "access/upload-limit", "run/open-port")
    assert [rules[rule_id]["standing"] for rule_id in ids] == ["off", "blocks", "shadow"]
    guidelines = run("rules", "guidelines").stdout
    assert [rules[rule_id]["title"] in guidelines for rule_id in ids] == [False, True, False]


def test_show_prints_a_rule_that_can_be_copied_or_a_fact(run):
    assert yaml.safe_load(run("rules", "show", "auth/session-expiry").stdout)["cwe"] == [613]
    assert "# flask (python)" in run("rules", "show", "route").stdout
    missing = run("rules", "show", "auth/sesion-expiry")
    assert (missing.status, "Did you mean `auth/session-expiry`?" in missing.stderr) == (2, True)


def test_replay_counts_each_rule_in_a_bare_repository(repo, run, tmp_path):
    run("rules", "new", "acme/audit")
    repo.commit({FILE: f"packs: [./{PACK}]\nmode: shadow\nfail_on: medium"}, "Add a pack")
    repo.commit({"a.py": EXPORT, "b.py": EXPORT}, "Export twice")
    repo.commit({"c.py": EXPORT.replace("return", "audit.record()\n    return")}, "Export with care")
    repo.git("clone", "--quiet", "--bare", ".", tmp_path / "bare.git")
    replayed = loose_ends("rules", "replay", tmp_path / "bare.git", "--format", "json").json
    assert replayed["rules"] == [
        {"rule": "acme/audit", "commits": 1, "flagged": 2, "blocking": 2, "low": 0, "settled": 1}
    ]
    assert (replayed["commits"], replayed["flagged"], replayed["blocked"]) == (4, 1, 1)
    assert "1 commit: 0 flagged" in run("rules", "replay", "-n", "1").stdout


def test_replay_does_not_take_a_shallow_clones_edge_for_new_work(repo, tmp_path):
    repo.commit({"a.py": EXPORT})
    repo.commit({"b.py": "pass\n"})
    repo.git("clone", "--quiet", "--depth=2", repo.path.as_uri(), tmp_path / "shallow")
    assert loose_ends("rules", "replay", tmp_path / "shallow", "--format", "json").json["commits"] == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_show_gives_each_value_its_origin(repo, run, encoding):
    repo.write({FILE: "# ours\r\nguard: off\r\nrules:\r\n  guard/other: low\r\n".encode(encoding)})
    shown = {
        row["key"]: (row["value"], row["origin"]) for row in run("config", "show", "--format", "json").json["settings"]
    }
    assert shown["guard"] == ("off", f"{FILE}:2")
    assert shown["rules.guard/other"] == ("low", f"{FILE}:4")
    assert shown["mode"] == ("enforce", "default")


def test_check_reads_the_edit_and_a_review_reads_the_base(repo, run):
    repo.branch("work")
    repo.commit({FILE: "mode: advise\nfail-on: low\n"})
    checked = run("config", "check")
    assert checked.status == 2
    assert f"{FILE}:2: unknown key `fail-on`. Did you mean `fail_on`?" in checked.stderr
    gaps = run("review", "--format", "json").json["coverage"]["gaps"]
    assert ("settings-changed", FILE) in [(gap["kind"], gap["path"]) for gap in gaps]


def test_check_knows_the_owners_repository(tmp_path):
    owner = make_repo(tmp_path / ".github", {FILE: "required: [auth/jwt-expiry]"})
    checked = loose_ends("config", "check", owner.path)
    assert (checked.stderr, "1 required" in checked.stdout) == ("", True)


def test_the_schema_agrees_with_the_loader(run):
    validator = jsonschema.Draft7Validator(run("config", "schema").json)
    for good in ("", "guard: off\nrules: {a/b: off}\nignore: vendor", "given: [{rule: a/b, reason: r}]"):
        assert validator.is_valid(yaml.safe_load(good))
    for bad in ("fail-on: low", "mode: off", "given: [{rule: a/b}]", "waivers: {role: read}"):
        assert not validator.is_valid(yaml.safe_load(bad))


def test_settings_and_packs_are_validated_once_and_again_when_they_change(tmp_path):
    rule = "id: acme/a\nseverity: high\naction: Act.\nrisk: Harm.\nprose: Be careful.\n"
    repo = make_repo(tmp_path / "repo", {FILE: f"packs: [default, ./{PACK}]\n", f"{PACK}/a.yml": rule})
    env = {"XDG_CACHE_HOME": str(tmp_path / "cache"), "PYTHONPROFILEIMPORTTIME": "1"}

    def review():
        return loose_ends("review", repo.path, "--base", "HEAD", env=env)

    assert ["pydantic" in review().stderr for _ in range(2)] == [True, False]
    (repo.path / PACK / "a.yml").write_text(rule.replace("high", "hihg"))
    repo.commit()
    assert f"{PACK}/a.yml:2: `severity` has the unknown value `hihg`. Did you mean `high`?" in review().stderr


def test_the_cache_cannot_name_a_function_to_run(run, tmp_path):
    env = {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    listed = run("rules", "list", env=env).stdout
    for file in (tmp_path / "cache").rglob("*.pickle"):
        file.write_bytes(file.read_bytes()[:24] + f"cos\nmkdir\n(V{tmp_path / 'made'}\ntR.".encode())
    assert (run("rules", "list", env=env).stdout, (tmp_path / "made").exists()) == (listed, False)


def test_a_damaged_or_unwritable_cache_changes_nothing(run, tmp_path):
    cache = tmp_path / "cache"
    listed = run("rules", "list", env={"XDG_CACHE_HOME": str(cache)}).stdout
    kept = list(cache.rglob("*.pickle"))
    assert kept
    for file in kept:
        file.write_bytes(file.read_bytes()[:100])
    assert run("rules", "list", env={"XDG_CACHE_HOME": str(cache)}).stdout == listed
    assert run("rules", "list", env={"XDG_CACHE_HOME": str(kept[0])}).stdout == listed
