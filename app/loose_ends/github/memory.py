"""What one run hands on to the next, kept out of sight at the end of the summary comment."""

import base64
import re
import zlib
from dataclasses import replace
from typing import Literal

from loose_ends.core.finding import Decision, Evidence, Finding
from loose_ends.core.ledger import Ledger
from loose_ends.core.limits import MB
from loose_ends.github.api.client import Reply
from loose_ends.github.publish.comments import Comment

_HIDDEN = re.compile(r"<!-- loose-ends memory ([\w+/=]+) -->\s*\Z")
_MOST_CHARACTERS = 60_000  # of a comment's 65,536
_MOST_UNPACKED = 16 * MB


class Memory(Reply):
    version: Literal[1] = 1
    ledger: Ledger | None = None
    decisions: tuple[Decision, ...] = ()
    handled: tuple[str, ...] = ()  # the keys of commands that have been carried out or refused


def recall(summary: Comment | None) -> Memory:
    """A memory that has been damaged is none, which reopens findings and never closes one."""
    hidden = _HIDDEN.search(summary.body) if summary else None
    if hidden is None:
        return Memory()
    try:
        return Memory.model_validate_json(zlib.decompressobj().decompress(base64.b64decode(hidden[1]), _MOST_UNPACKED))
    except (ValueError, zlib.error):
        return Memory()


def hide(memory: Memory, *, show_logs: bool) -> str:
    """Anyone who can read the comment can unpack this, so it holds no more of a log than the comment may."""
    ledger = memory.ledger
    if ledger and not show_logs:
        ledger = replace(ledger, findings=tuple(map(_without_log_text, ledger.findings)))
    packed = _packed(memory.model_copy(update={"ledger": ledger}))
    return packed if len(packed) <= _MOST_CHARACTERS else _packed(memory.model_copy(update={"ledger": None}))


def _packed(memory: Memory) -> str:
    return f"<!-- loose-ends memory {base64.b64encode(zlib.compress(memory.model_dump_json().encode())).decode()} -->"


def _without_log_text(finding: Finding) -> Finding:
    def unquoted(evidence: Evidence) -> Evidence:
        return replace(evidence, quote="") if evidence.log else evidence

    return replace(
        finding,
        created_by=unquoted(finding.created_by),
        fulfilled_by=finding.fulfilled_by and unquoted(finding.fulfilled_by),
        related=tuple(map(unquoted, finding.related)),
        argument=None,
        doubt=None,
    )
