"""Rules over source code. The engine knows scopes and a few structural facts; vocabularies know the frameworks."""

from loose_ends.rules.code.finder import find, readable
from loose_ends.rules.code.matching.problems import pattern_problem

__all__ = ["find", "pattern_problem", "readable"]
