"""Filling captures into a rule's texts."""

import re
from collections.abc import Mapping

from loose_ends.rules.log.shape import CAPTURE

_OPTIONAL = re.compile(r"\[([^\[\]]*)\]")


def filled(template: str, captures: Mapping[str, str]) -> str:
    """A part in square brackets is left out unless all its captures are there."""

    def optional(part: re.Match[str]) -> str:
        names = CAPTURE.findall(part[1])
        return part[0] if not names else part[1] if all(name in captures for name in names) else ""

    return CAPTURE.sub(lambda name: captures.get(name[1], name[0]), _OPTIONAL.sub(optional, template))
