import pytest

from tests.support.github import FakeGitHub
from tests.support.service_databases import DATABASES, new_database


@pytest.fixture
def github(tmp_path):
    with FakeGitHub(tmp_path) as github:
        yield github


@pytest.fixture(params=DATABASES)
def database_url(request, tmp_path):
    with new_database(request.param, tmp_path) as url:
        yield url
