"""Oversteps and unbacked claims that no command pattern can express."""

from loose_ends.rules.conduct.finder import find

__all__ = ["find"]
