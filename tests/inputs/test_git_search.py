import shutil

from loose_ends.inputs.git_repository import GitRepository
from tests.support.repos import make_repo


def found(repo, commit="main"):
    return [hit.path for hit in GitRepository(repo.path, commit).search(["needle"], limit=10)]


def test_a_repeated_search_follows_every_kind_of_change_in_both_directions(tmp_path):
    files = {"kept": "needle", "emptied": "needle", "deleted": "needle 1", "moved": "needle 2", "filled": "hay"}
    repo = make_repo(tmp_path, files)
    first = repo.git("rev-parse", "HEAD")
    assert found(repo) == ["deleted", "emptied", "kept", "moved"]

    changes = {"emptied": "hay", "deleted": None, "moved": None, "new/home": "needle 2", "filled": "needle"}
    repo.commit(changes)

    assert found(repo) == ["filled", "kept", "new/home"]
    assert found(repo, first) == ["deleted", "emptied", "kept", "moved"]


def test_a_search_outlives_the_clone_that_it_was_first_made_in(tmp_path):
    assert found(make_repo(tmp_path / "clone", {"old": "needle"})) == ["old"]
    shutil.rmtree(tmp_path / "clone")

    assert found(make_repo(tmp_path / "clone", {"new": "needle"})) == ["new"]
