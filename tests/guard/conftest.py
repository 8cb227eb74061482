import pytest

from loose_ends.guard import guard_from_environment
from tests.support.model import ScriptedModel


@pytest.fixture
def model(monkeypatch, tmp_path):
    """A scripted model that the environment points to, with an empty cache."""
    with ScriptedModel() as scripted:
        for name, value in {**scripted.environment, "XDG_CACHE_HOME": str(tmp_path / "cache")}.items():
            monkeypatch.setenv(name, value)
        yield scripted


@pytest.fixture
def guard(model):
    return guard_from_environment()
