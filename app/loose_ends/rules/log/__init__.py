"""Log rules: replay the agent's commands, and follow each resource from what opened it to what closed it."""

from loose_ends.rules.log.finder import find, opening_cues
from loose_ends.rules.log.pattern import pattern_problem

__all__ = ["find", "opening_cues", "pattern_problem"]
