"""One loopback GitHub, and one running service for each database, since starting them is the slow part."""

import itertools

import pytest

from examples import story
from tests.support.github import FakeGitHub
from tests.support.service import Service
from tests.support.service_databases import DATABASES, new_database

_numbers = itertools.count(1)


@pytest.fixture(scope="session")
def github(tmp_path_factory):
    with FakeGitHub(tmp_path_factory.mktemp("github")) as github:
        yield github
    assert github.rejected == []


@pytest.fixture(scope="session", params=DATABASES)
def database_kind(request):
    return request.param


@pytest.fixture(scope="session")
def service(github, database_kind, tmp_path_factory):
    """Rules alone. Tests that stop it or change its settings start their own, with `database_url`."""
    folder = tmp_path_factory.mktemp("service")
    with (
        new_database(database_kind, folder) as url,
        Service(github, folder, database_url=url, allowed_owners="Acme, rival") as service,
    ):
        yield service
    assert '"unexpected error"' not in service.output()


@pytest.fixture
def database_url(database_kind, tmp_path):
    with new_database(database_kind, tmp_path) as url:
        yield url


@pytest.fixture
def new_shop(github):
    def create(files=(), owner="acme", **options):
        return github.create_repo(f"{owner}/shop-{next(_numbers)}", {**story.SHOP, **dict(files)}, **options)

    return create


@pytest.fixture
def shop(new_shop):
    return new_shop()
