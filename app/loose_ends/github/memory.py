"""What is kept on GitHub, out of sight.

The Action hands its review and decisions on in its summary comment. The App puts a copy of the decisions in its check
run, for `loose-ends review URL`.
"""

import base64
import re
import zlib
from dataclasses import replace
from typing import Literal

from loose_ends.core.finding import Decision, Evidence, Finding, Lesson
from loose_ends.core.ledger import Ledger
from loose_ends.core.limits import MB
from loose_ends.core.settle import Report
from loose_ends.github.api.client import Reply
from loose_ends.github.api.replies import Pull
from loose_ends.reports.markup import Site
from loose_ends.reports.privacy import finding_for

ACTIONS_LOGIN = "github-actions[bot]"
_HIDDEN = re.compile(r"<!-- loose-ends memory ([\w+/=]+) -->\s*\Z")
_MOST_CHARACTERS = 60_000  # of a comment's 65,536
_MOST_UNPACKED = 16 * MB


class Memory(Reply):
    version: Literal[1] = 1
    ledger: Ledger | None = None
    base_ref: str | None = None  # against which the ledger was made
    decisions: tuple[Decision, ...] = ()
    lessons: tuple[Lesson, ...] = ()  # only in the App's copy
    handled: tuple[str, ...] = ()  # the keys of commands that have been carried out or refused

    def on(self, pull: Pull, base_ref: str) -> "Memory":
        """The first release did not note where its decisions were made. They belong to that base."""
        if self.base_ref:
            return self
        here = (replace(each, pull=pull.number, base_ref=base_ref) for each in self.decisions)
        decisions = tuple(replace(each, by_author=each.by.casefold() == pull.author.casefold()) for each in here)
        return self.model_copy(update={"base_ref": base_ref, "decisions": decisions})


def recall(text: str | None) -> Memory:
    """A memory that has been damaged is none, which reopens findings and never closes one."""
    hidden = _HIDDEN.search(text or "")
    if hidden is None:
        return Memory()
    try:
        return Memory.model_validate_json(zlib.decompressobj().decompress(base64.b64decode(hidden[1]), _MOST_UNPACKED))
    except (ValueError, zlib.error):
        return Memory()


def hide(memory: Memory, site: Site) -> str:
    """Anyone who can read the comment can unpack this, so it holds no more than the comment may."""
    ledger = None if site.public and site.merged else memory.ledger and _ledger_for(memory.ledger, site)
    packed = _packed(memory.model_copy(update={"ledger": ledger}))
    return packed if len(packed) <= _MOST_CHARACTERS else _packed(memory.model_copy(update={"ledger": None}))


def hide_decisions(report: Report) -> str:
    """Those that the report shows. Where there are too many, a reader of the copy sees their findings as open."""
    made = (report.accepted, *(finding.decision for finding in report.findings if not finding.shadow))
    decisions = tuple(decision for decision in made if decision and decision.pull)
    lessons = tuple(_bound(it.lesson, it) for it in report.findings if it.lesson and not it.shadow)
    packed = _packed(Memory(decisions=decisions, lessons=lessons)) if decisions or lessons else ""
    return packed if len(packed) <= _MOST_CHARACTERS else ""


def _bound(lesson: Lesson, finding: Finding) -> Lesson:
    """To the code that it folds here, and without what it quotes from elsewhere."""
    return replace(lesson, origin=Evidence(""), decision=replace(lesson.decision, fingerprint=finding.fingerprint))


def _packed(memory: Memory) -> str:
    return f"<!-- loose-ends memory {base64.b64encode(zlib.compress(memory.model_dump_json().encode())).decode()} -->"


def _ledger_for(ledger: Ledger, site: Site) -> Ledger:
    findings = tuple(finding_for(finding, site) for finding in ledger.findings)
    # The guard cannot follow up a finding of its own whose words are gone, so it has to read everything again.
    forgotten = any(
        f.found_by == ("guard",) and f.outstanding and f.severity != "low" and f.subject == f.rule for f in findings
    )
    return replace(ledger, findings=findings, guard_memory={} if forgotten else ledger.guard_memory)
