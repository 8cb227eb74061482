import pytest

from loose_ends.inputs.child import Child


@pytest.fixture(scope="session")
def child():
    process = Child()
    yield process
    Child.close(process)


@pytest.fixture
def shared_parser(child, monkeypatch):
    """One child process for hundreds of small reviews, where starting one for each would take most of the time."""
    monkeypatch.setattr(child, "close", lambda: None)
    monkeypatch.setattr("loose_ends.inputs.code.syntax.parser.Child", lambda: child)
