import pytest

from tests.support.github import FakeGitHub
from tests.support.github.scene import Scene


@pytest.fixture
def github(tmp_path):
    with FakeGitHub(tmp_path) as fake:
        yield fake
    assert fake.rejected == []


@pytest.fixture
def scene(github, tmp_path):
    return Scene(github, tmp_path)


@pytest.fixture
def repo(github):
    return github.create_repo("acme/shop", {"app.py": "print('shop')\n"})


@pytest.fixture
def opened(repo):
    """By `developer`, who may write. Lines 1 to 200 of app.py are new, and its old line 1 is gone."""
    return repo.open_pull({"app.py": "issue_token()\n" * 200})
