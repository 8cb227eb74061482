from contextlib import closing
from types import SimpleNamespace

import pytest

from loose_ends.inputs.child import Child


@pytest.fixture(scope="session")
def child():
    with closing(Child()) as process:
        yield process


@pytest.fixture
def shared_parser(child, monkeypatch):
    """One child process for hundreds of small reviews, where starting one for each would take most of the time."""
    kept_open = SimpleNamespace(start=child.start, run=child.run, close=lambda: None)
    monkeypatch.setattr("loose_ends.inputs.code.syntax.parser.Child", lambda: kept_open)
