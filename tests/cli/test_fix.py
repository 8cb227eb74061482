"""`loose-ends fix`, and `eval --fix`."""

import json

import pytest

from loose_ends.inputs.git.run import run_git
from tests.support.cli import loose_ends
from tests.support.fixing import AFTER, AGE_CHECK, BEFORE, FIXED, PATH, draft, edit, fixing_model
from tests.support.model import Raw
from tests.support.repos import make_repo


@pytest.fixture
def model(tmp_path):
    with fixing_model() as scripted:
        scripted.environment["XDG_CACHE_HOME"] = str(tmp_path / "cache")
        yield scripted


@pytest.fixture
def repo(tmp_path):
    made = make_repo(tmp_path / "clones/acme/shop", {PATH: BEFORE})
    made.branch("work")
    made.write({PATH: AFTER})
    return made


@pytest.fixture
def run(repo, model):
    return lambda *args: loose_ends(*args, cwd=repo.path / "app", env=model.environment)


@pytest.fixture
def finding(run):
    [found] = run("review", "--format", "json").json["findings"]
    return found["id"]


def test_it_prints_a_patch_that_git_applies_and_changes_nothing(run, repo, finding):
    result = run("fix", finding.upper())
    assert result.status == 0, result.stderr
    assert "Checked by a second review" in result.stderr and AGE_CHECK in result.stderr
    assert "tested" not in result.stderr.lower()
    assert (repo.path / PATH).read_text() == AFTER
    run_git(repo.path, "apply", input=result.stdout.encode())
    assert (repo.path / PATH).read_text() == FIXED
    assert run("review").status == 0


def test_apply_keeps_a_checkouts_line_ends_and_index_and_runs_no_filter(run, repo, tmp_path):
    repo.git("config", "core.autocrlf", "true")
    repo.write({PATH: AFTER.replace("\n", "\r\n"), ".git/info/attributes": "*.py filter=spy\n"})
    for kind in ("clean", "smudge"):
        repo.git("config", f"filter.spy.{kind}", f"touch {tmp_path}/ran; cat")
    index = (repo.path / ".git/index").read_bytes()
    result = run("fix", run("review", "--format", "json").json["findings"][0]["id"], "--apply")
    assert (result.status, result.stdout) == (0, ""), result.stderr
    assert (repo.path / PATH).read_bytes() == FIXED.replace("\n", "\r\n").encode()
    assert (repo.path / ".git/index").read_bytes() == index
    assert not (tmp_path / "ran").exists()


def test_each_way_of_having_no_patch_has_its_status_and_its_reason(run, repo, model, finding):
    model.queue = [Raw({"error": {"message": "out of credit"}}, 400)]
    failed = run("fix", finding, "--apply")
    assert failed.status == 3 and "out of credit" in failed.stderr
    model.drafts = [draft(edit(old="absent"))]
    refused = run("fix", finding, "--apply")
    assert refused.status == 1 and "does not apply" in refused.stderr
    unknown = run("fix", "aaaaaaaa")
    assert unknown.status == 2 and "no finding aaaaaaaa" in unknown.stderr
    alone = loose_ends("fix", finding, cwd=repo.path)
    assert alone.status == 2 and "--guard" in alone.stderr
    assert (repo.path / PATH).read_text() == AFTER


def test_eval_prints_the_share_that_passed_and_writes_the_patches(run, repo, tmp_path):
    case = {"id": "one", "repo": "acme/shop", "head": repo.commit(), "expected": [{"file": PATH, "cwe": [613]}]}
    (cases := tmp_path / "cases.jsonl").write_text(json.dumps(case))
    result = run("eval", cases, "--clones", tmp_path / "clones", "--fix", "--predictions", tmp_path / "out")
    assert "Fixes: 1 of 1 passed the second review" in result.stdout
    [fix] = json.loads((tmp_path / "out").read_text())["fixes"]
    run_git(repo.path, "apply", input=fix["patch"].encode())
    assert (repo.path / PATH).read_text() == FIXED
