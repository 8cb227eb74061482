import pytest

from loose_ends.core.errors import InputError
from loose_ends.core.settings import Config
from loose_ends.local.checkout import find_base, require_checkout
from loose_ends.local.checkout_change import checkout_change
from tests.support.repos import Repo, make_repo


def change_in(path, base=None):
    checkout = require_checkout(path)
    with checkout_change(checkout, find_base(checkout, base), Config()) as change:
        return change


def added(path, base=None):
    return {file.path: list(file.added().values()) for file in change_in(path, base).files}


def clone(repo, to, *options):
    repo.git("clone", "--quiet", *options, repo.path.as_uri(), to)
    return Repo(to)


@pytest.fixture
def repo(tmp_path):
    repo = make_repo(tmp_path / "repo", {"app.py": "old\n", "lib/gone.py": "gone\n", ".gitignore": "*.log\n"})
    repo.branch("feature")
    repo.commit({"committed.py": "one\n"})
    return repo


def test_all_work_is_read_and_nothing_is_touched(repo):
    repo.write({"staged.py": "two\n"})
    repo.git("add", "staged.py")
    repo.write({"app.py": "new\n", "lib/né w.py": "four\n", "lib/gone.py": None, "debug.log": "x", "mine": "x"})
    repo.write({".git/info/exclude": "mine\n"})
    files = {file: file.read_bytes() for file in repo.path.rglob("*") if file.is_file()}
    expected = {"committed.py": ["one"], "staged.py": ["two"], "app.py": ["new"], "lib/né w.py": ["four"]}
    assert added(repo.path) == added(repo.path / "lib") == {**expected, "lib/gone.py": []}
    assert {file: file.read_bytes() for file in repo.path.rglob("*") if file.is_file()} == files


def test_the_head_says_whether_there_is_uncommitted_work(repo):
    head = repo.git("rev-parse", "HEAD")
    assert (change_in(repo.path).base, change_in(repo.path).head) == (repo.git("rev-parse", "main"), head)
    repo.write({"app.py": "new\n"})
    assert change_in(repo.path).head == f"{head}-dirty"


@pytest.mark.parametrize("base", [None, "main"])
def test_later_work_on_the_base_branch_is_not_part_of_the_change(repo, base):
    repo.git("switch", "main")
    repo.commit({"app.py": "theirs\n"})
    repo.git("switch", "feature")
    assert added(repo.path, base) == {"committed.py": ["one"]}


def test_before_the_first_commit_everything_is_new(tmp_path):
    make_repo(tmp_path).write({"app.py": "one\n"})
    assert added(tmp_path) == {"app.py": ["one"]}


def test_a_lone_branch_is_the_default_branch_whatever_its_name(tmp_path):
    repo = make_repo(tmp_path, {"app.py": "old\n"}, branch="production")
    repo.write({"app.py": "new\n"})
    assert added(tmp_path) == {"app.py": ["new"]}
    repo.branch("feature")
    with pytest.raises(InputError, match=r"no default branch.*--base"):
        added(tmp_path)


def test_unpushed_commits_on_the_default_branch_are_reviewed(repo, tmp_path):
    copy = clone(repo, tmp_path / "copy")
    copy.commit({"unpushed.py": "two\n"})
    assert added(copy.path) == {"unpushed.py": ["two"]}


def test_a_shallow_clone_says_what_it_lacks_and_takes_a_base(repo, tmp_path):
    repo.git("switch", "main")
    copy = clone(repo, tmp_path / "copy", "--depth=1", "--no-single-branch", "--branch=feature")
    with pytest.raises(InputError, match="shallow"):
        added(copy.path)
    assert added(copy.path, "main") == {"committed.py": ["one"]}


def test_a_partial_clone_names_the_file_that_it_lacks(repo, tmp_path):
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.commit({"app.py": "new\n", "lib/gone.py": None})
    copy = clone(repo, tmp_path / "copy", "--filter=blob:none")
    change = change_in(copy.path, "main")
    assert [(gap.kind, gap.path) for gap in change.gaps] == [("unreadable", "app.py"), ("unreadable", "lib/gone.py")]
    copy.git("diff", "origin/main")
    assert added(copy.path, "main")["app.py"] == ["new"]


def test_a_linked_work_tree_with_a_split_index(repo, tmp_path):
    repo.git("worktree", "add", "-b", "other", tmp_path / "linked", "main")
    linked = Repo(tmp_path / "linked")
    linked.git("update-index", "--split-index")
    linked.write({"app.py": "new\n"})
    assert added(linked.path) == {"app.py": ["new"]}


def test_files_outside_a_sparse_checkout_are_not_deleted(repo):
    repo.git("sparse-checkout", "set", "--sparse-index", "web")
    repo.write({"web/new.py": "two\n"})
    assert added(repo.path) == {"committed.py": ["one"], "web/new.py": ["two"]}


def test_a_file_and_a_folder_may_change_places(repo):
    repo.write({"app.py": None, "lib/gone.py": None})
    (repo.path / "lib").rmdir()
    repo.write({"app.py/main.py": "two\n", "lib": "three\n"})
    assert {"app.py/main.py": ["two"], "lib": ["three"]}.items() <= added(repo.path).items()


def test_a_repository_inside_the_checkout_is_listed(repo):
    make_repo(repo.path / "inner")
    assert [(gap.kind, gap.path) for gap in change_in(repo.path).gaps] == [("submodule", "inner")]


def test_nothing_that_the_repository_names_is_run_or_hides_code(repo, tmp_path):
    ran = tmp_path / "ran"
    for key in ("filter.x.clean", "diff.x.textconv", "diff.x.command", "diff.external", "core.fsmonitor"):
        repo.git("config", key, f"touch {ran}; cat")
    repo.write({".gitattributes": "* filter=x diff=x ident\n", "app.py": "$Id: login() $\n"})
    assert added(repo.path)["app.py"] == ["$Id: login() $"]
    assert not ran.exists()


def test_gits_variables_for_its_own_hooks_do_not_mislead(repo, tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_DIR", str(make_repo(tmp_path / "other").path / ".git"))
    assert added(repo.path) == {"committed.py": ["one"]}
