"""What comes of asking the guard to fix findings."""

from typing import Literal

from loose_ends.core.coverage import GuardUse
from loose_ends.core.finding import Evidence, Finding
from loose_ends.core.frozen import frozen


@frozen
class Replacement:
    """One run of a file's lines, and the lines that take its place, without their line ends."""

    path: str
    first: int
    last: int
    lines: tuple[str, ...]


@frozen
class Patch:
    data: bytes = b""  # for `git apply`, in the files' own encoding and line ends
    paths: tuple[str, ...] = ()
    quotes_secret: bool = False  # a line that it removes, or cannot do without as context, holds one
    replacement: Replacement | None = None  # the whole patch, where it is one run of lines that holds no secret


@frozen
class Fix:
    """Its words are redacted."""

    finding: Finding
    outcome: Literal["fixed", "none", "incomplete"]
    message: str  # what the patch does, or why there is none
    proof: Evidence | None = None  # the second review's quote
    attempts: int = 0
    unparsed: tuple[str, ...] = ()  # the patched files for whose syntax there is no parser


@frozen
class Fixes:
    """One patch makes all the fixes that were accepted."""

    fixes: tuple[Fix, ...]
    patch: Patch
    uses: tuple[GuardUse, ...] = ()  # of writing, and of each second review


class Refused(Exception):
    """A patch is not offered. The message is a sentence, for the guard's retry and for a person."""


def why_no_patch(finding: Finding) -> str | None:
    """None where a patch could fulfil it."""
    if not finding.owed:
        return f"It is already {finding.state}."
    if finding.created_by.path is None:
        return "It arose in the agent's log or its report, which no patch changes."
    if finding.state == "unverified":
        return "It is done where no pull request shows it, so a person has to confirm it."
    return None
