"""Keeping a change within the number of lines that are reviewed."""

from collections.abc import Mapping

from loose_ends.core.coverage import Gap
from loose_ends.core.limits import DIFF_BYTES, DIFF_LINES, MB

TOO_MANY_LINES = f"It was not reviewed: the change is over the limit of {DIFF_LINES:,} lines."
TOO_MANY_BYTES = f"It was not reviewed: the change is over the limit of {DIFF_BYTES // MB} MB."


def past_limit(sizes: Mapping[str, int], limit: int, message: str) -> dict[str, Gap]:
    """A gap for each file that does not fit. The largest go first, so that padding cannot push a small file out."""
    gaps = {}
    total = sum(sizes.values())
    for path in sorted(sizes, key=sizes.__getitem__, reverse=True):
        if total <= limit:
            break
        total -= sizes[path]
        gaps[path] = Gap("too-large", message, path)
    return gaps
