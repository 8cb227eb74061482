"""A GitHub on loopback: real git repositories, the REST routes that we use, and GitHub's limits."""

from tests.support.github.events import Event
from tests.support.github.server import FakeGitHub

__all__ = ["Event", "FakeGitHub"]
