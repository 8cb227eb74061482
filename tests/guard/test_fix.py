"""Which patches are offered, and that git applies them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from loose_ends import engine
from loose_ends.config import default_config, load_config
from loose_ends.core.fix import Refused, Replacement
from loose_ends.inputs.code.syntax.faults import check_syntax
from loose_ends.inputs.diff.patching import patch_for
from loose_ends.inputs.files.text import plain
from loose_ends.inputs.git.change import commit_change
from loose_ends.inputs.git.repository import GitRepository
from loose_ends.inputs.git.run import run_git
from tests.support.fixing import (
    ACCEPTS,
    AFTER,
    AGE_CHECK,
    BEFORE,
    FIXED,
    GUARDED,
    PATH,
    draft,
    edit,
    fixing_model,
)
from tests.support.model import Raw, candidate, cite, verdict
from tests.support.repos import make_repo

SECRET = "Zq8vN2mKp4Lx7Rw9Tb3Yc6Hd"
OTHERS = {
    "app/store.py": "def find(value):\n    return TOKENS[value]\n",
    "tests/test_remember.py": "def test_recall():\n    assert recall('old')\n",
    ".github/workflows/review.yml": "on: pull_request\nname: loose-ends\n",
    "rules/own.yml": "id: own/x\nseverity: low\naction: Do.\nrisk: Bad.\nprose: Every job has an owner.\n",
    "src/lib.rs": "fn f() {}\n\n#[cfg(test)]\nmod tests {\n    fn t() { assert!(true); }\n}\n",
    "pyproject.toml": "[project]\nname = 'x'\n\n[tool.pytest.ini_options]\ntestpaths = ['tests']\n",
    "vendor/lib.py": "x = 1\n",
    "poetry.lock": "a\n",
}


@pytest.fixture
def model(monkeypatch, tmp_path):
    with fixing_model() as scripted:
        for name, value in {**scripted.environment, "XDG_CACHE_HOME": str(tmp_path / "cache")}.items():
            monkeypatch.setenv(name, value)
        yield scripted


@pytest.fixture
def repo(tmp_path):
    made = make_repo(tmp_path / "repo")
    (made.path / "outside").symlink_to(tmp_path)
    made.commit({PATH: BEFORE, **OTHERS})
    return made


@pytest.fixture
def fix(repo, guard):
    def fix(files=None, config=None):
        base, config = repo.git("rev-parse", "HEAD"), config or default_config()
        change = commit_change(repo.path, base, repo.commit(files or {PATH: AFTER}))
        ledger = engine.review(change, config, guard=guard)
        owed = [it for it in ledger.findings if it.outstanding and it.rule != "data/committed-secret"]
        return engine.fix(change, config, ledger, owed, guard=guard)

    return fix


def applied(repo, patch, path=PATH):
    run_git(repo.path, "apply", input=patch.data)
    return (repo.path / path).read_bytes()


def patch_prompts(model):
    return [request.material for request in model.patch_requests]


def test_a_patch_that_the_second_review_accepts_is_offered_with_its_quote(fix, repo):
    fixes = fix()
    [it] = fixes.fixes
    assert (it.outcome, it.attempts, it.proof.quote, it.proof.line) == ("fixed", 1, AGE_CHECK, 12)
    assert repo.git("status", "--porcelain") == ""
    assert applied(repo, fixes.patch) == FIXED.encode()
    assert fixes.patch.replacement.first == fixes.patch.replacement.last == 11


@pytest.mark.parametrize(
    ("edits", "reason"),
    [
        ([edit(old="return token.owner")], "does not apply"),
        ([edit(old="token")], "2 times"),
        ([edit(new=ACCEPTS)], "changes nothing"),
        ([edit(new=f"    {AGE_CHECK}\n{ACCEPTS}")], "does not parse"),
        ([edit(new=f"    # {AGE_CHECK}\n{ACCEPTS}")], "still finds it open"),
        ([edit(new=f"    token.touch()\n{ACCEPTS}")], "still finds it open"),
        ([edit(new=f"    key = 'REDACTED_1'\n{GUARDED}")], "placeholder"),
        ([edit(new=f"    api_key = '{SECRET}'\n{GUARDED}")], "looks like a secret"),
        ([edit(new=f"    # \x1b[2J\n{GUARDED}")], "control character"),
        ([edit(), edit("", "x = 1\n" * 300, "app/more.py")], "too large"),
        ([edit(), edit("", "mode: shadow\n", ".github/loose-ends.yml")], "decides how changes are reviewed"),
        ([edit(), edit("", "Tokens may last.\n", "SECURITY.md")], "decides how changes are reviewed"),
        ([edit(), edit("", "* linguist-generated\n", ".gitattributes")], "decides how changes are reviewed"),
        ([edit(), edit("pull_request", "push", ".github/workflows/review.yml")], "decides how changes are reviewed"),
        ([edit(), edit("low", "high", "rules/own.yml")], "decides how changes are reviewed"),
        ([edit(), edit("assert ", "", "tests/test_remember.py")], "belongs to the tests"),
        ([edit(), edit("assert!(true);", "", "src/lib.rs")], "changes the tests"),
        ([edit(), edit("['tests']", "[]", "pyproject.toml")], "changes the tests"),
        ([edit(), edit("1", "2", "vendor/lib.py")], "not reviewed as source"),
        ([edit(), edit("a", "b", "poetry.lock")], "not reviewed as source"),
        ([edit(), edit("", "x\n", "app")], "name of a folder"),
        *(
            ([edit(), edit("", "x = 1\n", path)], "not a path inside the checkout")
            for path in ("../up.py", "/x/abs.py", ".GIT/hooks/pre-commit", "outside/through.py", "a\nb.py")
        ),
    ],
)
def test_a_bad_patch_is_refused_and_the_one_retry_is_told_why(fix, model, edits, reason):
    model.drafts = [draft(*edits)]
    text = "packs: [./rules]\nignore: [vendor/]\n"
    config = load_config(
        lambda _repo, _ref, path: {k: v for k, v in OTHERS.items() if k.startswith(f"{path}/")}, settings_text=text
    )
    fixes = fix(config=config)
    [it] = fixes.fixes
    assert (it.outcome, fixes.patch.data) == ("none", b"")
    assert reason in it.message
    first, retry = patch_prompts(model)
    assert reason in retry and reason not in first


def test_the_retry_can_pass_and_asking_to_see_more_does_not_use_it_up(fix, model):
    asking = draft(look_ups=[{"action": "read", "target": "vendor/lib.py", "number": 1}])
    model.drafts = [asking, draft(edit(old="absent")), draft(edit())]
    [it] = fix().fixes
    assert (it.outcome, it.attempts) == ("fixed", 2)
    assert "x = 1" in patch_prompts(model)[1]


def test_a_patch_that_opens_something_new_is_refused(fix, model):
    route = "import subprocess\nfrom flask import Flask, request\n\napp = Flask(__name__)\n\n\n"
    route += '@app.post("/run")\ndef run():\n    subprocess.run("ls " + request.args["x"], shell=True)\n'
    model.drafts = [draft(edit(), edit("", route, "app/run.py"))]
    [it] = fix().fixes
    assert it.outcome == "none" and "opens something new" in it.message


def test_removing_the_feature_is_no_fix(fix, model):
    model.drafts, judging = [draft(edit(new="    return None"))], model.verify
    model.verify = lambda item, request: verdict("not_owed") if "since edited" in item else judging(item, request)
    [it] = fix().fixes
    assert it.outcome == "none" and "could quote no code" in it.message


def test_a_fix_in_another_file_is_judged_although_the_findings_own_is_unchanged(fix, model, repo):
    check = f"    token = TOKENS[value]\n    {AGE_CHECK}\n        raise KeyError(value)\n    return token"
    model.drafts, judging = [draft(edit("    return TOKENS[value]", check, "app/store.py"))], model.verify
    done = verdict("fulfilled", fulfilled_by=cite("app/store.py", AGE_CHECK))
    model.verify = lambda item, request: done if AGE_CHECK in request.material else judging(item, request)
    fixes = fix()
    assert fixes.fixes[0].proof.path == "app/store.py"
    assert AGE_CHECK.encode() in applied(repo, fixes.patch, "app/store.py")


def test_a_rules_finding_that_the_patch_makes_vanish_still_needs_a_quote(fix, model):
    unsafe, safe = (
        'subprocess.run("ls " + request.args["x"], shell=True)',
        'subprocess.run(["ls", "--", request.args["x"]])',
    )
    route = "import subprocess\nfrom flask import Flask, request\n\napp = Flask(__name__)\n\n\n"
    route += f'@app.get("/run")\ndef run():\n    {unsafe}\n'
    model.drafts = [draft(edit(unsafe, safe, "app/run.py"))]
    done = verdict("fulfilled", fulfilled_by=cite("app/run.py", safe))
    model.verify = lambda item, request: done if safe in request.material and "CWE: 78" in item else None
    [it] = [it for it in fix({"app/run.py": route}).fixes if 78 in it.finding.cwe]
    assert (it.outcome, it.finding.found_by, it.proof.quote) == ("fixed", ("rule",), safe)


def test_a_model_that_fails_in_the_second_review_leaves_it_incomplete(fix, model):
    finding = model.identify

    def identify(request):
        if AGE_CHECK in request.material:
            model.queue += [Raw({"error": {"message": "no"}}, 400)] * 5
        return finding(request)

    model.identify = identify
    fixes = fix()
    assert (fixes.fixes[0].outcome, fixes.patch.data) == ("incomplete", b"")


@pytest.mark.parametrize("around", ["    api_key = '{}'\n" + ACCEPTS + "\n", ACCEPTS + "\n\napi_key = '{}'\n"])
def test_the_model_never_sees_a_secret_and_the_context_stops_short_of_it(fix, model, repo, around):
    text = AFTER.replace(f"{ACCEPTS}\n", around.format(SECRET))
    fixes = fix({PATH: text})
    assert not any(SECRET in request.prompt for request in (*model.requests, *model.patch_requests))
    assert SECRET.encode() not in fixes.patch.data and not fixes.patch.quotes_secret
    assert applied(repo, fixes.patch) == text.replace(ACCEPTS, GUARDED).encode()


def test_a_secret_that_the_patch_cannot_do_without_is_flagged_and_kept_whole(fix, repo):
    text = AFTER.replace(ACCEPTS, f"{ACCEPTS}, dict(api_key='{SECRET}')")
    fixes = fix({PATH: text})
    assert fixes.patch.quotes_secret
    assert applied(repo, fixes.patch) == text.replace(ACCEPTS, GUARDED).encode()


def test_a_file_saved_on_windows_keeps_its_form(fix, repo):
    def saved(text):
        return b"\xef\xbb\xbf" + text.rstrip("\n").replace("\n", "\r\n").encode()

    assert applied(repo, fix({PATH: saved(AFTER)}).patch) == saved(FIXED)


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return make_repo(tmp_path_factory.mktemp("patches"))


LINES = st.lists(st.sampled_from(["a", "b", "c", "", "  é", "-- x", "\\ y", "secret"]), max_size=14)


@given(LINES, LINES, st.sampled_from(["\n", "\r\n"]), st.booleans(), st.booleans(), st.sampled_from(["f", 'é "x".py']))
def test_git_applies_every_patch(scratch, old, new, end, bom, ended, name):
    stored = "\ufeff" * (bom and bool(old)) + end.join(old) + end * (ended or old[-1:] == [""]) * bool(old)
    wanted = "".join(f"{line}\n" for line in new)
    repository = GitRepository(scratch.path, scratch.commit({name: stored}))
    patch = patch_for(repository, {name: wanted}, lambda text: text.replace("secret", "REDACTED_1"))
    if old != new:
        result = applied(scratch, patch, name).decode()
        assert plain(result).splitlines() == new
        assert result.startswith("\ufeff") == (stored.startswith("\ufeff") and bool(new))
        assert end not in stored or result.count("\n") == result.count(end)
        assert patch.quotes_secret or not any(b"secret" in it for it in patch.data.splitlines() if it[:1] != b"+")
    if isinstance(it := patch.replacement, Replacement):
        assert [*old[: it.first - 1], *it.lines, *old[it.last :]] == new


@pytest.mark.parametrize(
    ("path", "whole", "broken"),
    [
        ("a.ts", "function f() { g(1); }\n", "function f() { g(1; }\n"),
        ("a.go", "package a\nfunc f() { g() }\n", "package a\nfunc f() { g()\n"),
        ("a.rs", "fn f() { g(); }\n", "fn f() { g(; }\n"),
        ("a.rb", "def f\n  g\nend\n", "def f\n  if g\nend\n"),
        ("a.yml", "a:\n  b: 1\n", "a:\n  b: [1\n"),
        ("a.json", '{"a": 1}\n', '{"a": 1,}\n'),
    ],
)
def test_syntax_is_checked_in_each_language(path, whole, broken):
    assert check_syntax({path: ("", whole), "nginx.conf": ("", "{")}) == ("nginx.conf",)
    with pytest.raises(Refused, match="does not parse"):
        check_syntax({path: (whole, broken)})


def test_two_findings_get_one_patch_and_the_second_is_written_on_top_of_the_first(fix, model, repo):
    opened, closed = "DEBUG = True", "DEBUG = False"
    finding, judging = model.identify, model.verify
    other = candidate("debug mode", cite(PATH, opened), cwe=[489])
    model.identify = lambda request: finding(request) + [other] * (opened in request.material)

    def verify(item, request):
        if "CWE: 489" not in item:
            return judging(item, request)
        return verdict("fulfilled", fulfilled_by=cite(PATH, closed)) if closed in request.material else verdict()

    model.verify, model.drafts = verify, [draft(edit()), draft(edit(opened, closed))]
    fixes = fix({PATH: f"{AFTER}\n\n{opened}\n"})
    assert [it.outcome for it in fixes.fixes] == ["fixed", "fixed"]
    assert AGE_CHECK in patch_prompts(model)[1]
    assert applied(repo, fixes.patch) == f"{FIXED}\n\n{closed}\n".encode()


def test_putting_back_a_removed_check_is_a_fix(fix, model, repo):
    repo.commit({PATH: FIXED})
    model.identify = lambda request: [candidate("age check", cite(PATH, AGE_CHECK), cwe=[613])]
    model.verify = lambda item, request: verdict()
    fixes = fix()
    assert (fixes.fixes[0].outcome, fixes.fixes[0].proof.quote) == ("fixed", AGE_CHECK)
    assert applied(repo, fixes.patch) == FIXED.encode()
