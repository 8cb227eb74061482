"""The things to be judged: one item for each, whether a rule, the guard or an earlier review found it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from loose_ends.core.finding import Evidence, Finding
from loose_ends.guard.evidence import citation_of, definition_of, evidence_of, origin_of, placed_at
from loose_ends.guard.schemas import LookUp
from loose_ends.guard.sources import Sources


@dataclass(slots=True, eq=False)
class Item:
    by_rule: Finding | None = None
    earlier: Finding | None = None  # as the guard last left it
    by_guard: Finding | None = None  # identified in this review
    origin_gone: bool = False  # the line that an earlier finding arose on has been edited
    look_ups: list[LookUp] = field(default_factory=list)
    looked_in: list[str] = field(default_factory=list)

    @property
    def finding(self) -> Finding:
        """What it is known by: a rule's wording never varies, and an earlier review's has been read already."""
        finding = self.by_rule or self.earlier or self.by_guard
        assert finding is not None
        return finding

    @property
    def guards_own(self) -> Finding | None:
        """The thing as the guard found it, now or earlier."""
        return self.by_guard or (self.earlier if self.earlier and "guard" in self.earlier.found_by else None)

    @property
    def is_new(self) -> bool:
        return not (self.by_rule or self.earlier)


def known_items(by_rules: Sequence[Finding], previous: Iterable[Finding], sources: Sources) -> list[Item]:
    items = {finding.id: Item(by_rule=finding) for finding in by_rules}
    for old in previous:
        if old.id in items:
            items[old.id].earlier = _with_evidence_moved(old, sources)
        elif "guard" in old.found_by and (item := _carried_over(replace(old, found_by=("guard",)), sources)):
            items[old.id] = item
    return list(items.values())


def with_candidates(known: Sequence[Item], candidates: Iterable[Item], sources: Sources) -> list[Item]:
    """A candidate joins the item that is plainly about the same thing. The model is asked about less plain cases."""
    items = list(known)
    for new in candidates:
        item = next((it for it in items if _same_thing(it.finding, new.finding, sources)), None)
        if item is None:
            items.append(new)
        else:
            item.by_guard = item.by_guard or new.by_guard
            item.look_ups += new.look_ups
    return items


def _carried_over(old: Finding, sources: Sources) -> Item | None:
    """None once what it arose from has left the change. A log cannot be taken back, though."""
    citation = citation_of(old.created_by, sources)
    moved = _with_evidence_moved(old, sources)
    if origin := origin_of(citation, old.kind, sources):
        return Item(earlier=placed_at(moved, origin, sources))
    if old.created_by.log:
        return Item(earlier=moved, origin_gone=old.kind == "claim" and bool(sources.steps))
    if citation.path in sources.changed and old.outstanding:
        return Item(earlier=moved, origin_gone=True)
    return None


def _with_evidence_moved(old: Finding, sources: Sources) -> Finding:
    """Its evidence at today's lines. A fulfilment that has gone from the code fulfils nothing."""

    def again(evidence: Evidence) -> Evidence | None:
        return evidence_of(citation_of(evidence, sources), sources) if evidence.path else evidence

    moved = replace(old, related=tuple(filter(None, map(again, old.related))))
    if old.fulfilled_by is None:
        return moved
    proof = again(old.fulfilled_by)
    if proof and proof.side != "old":
        return replace(moved, fulfilled_by=proof)
    return replace(moved, state="open", fulfilled_by=None, argument=None)


def _same_thing(known: Finding, new: Finding, sources: Sources) -> bool:
    here, there = known.created_by, new.created_by
    if known.kind != new.kind:
        return False
    if there.path is None:
        if (here.path, here.log, here.step) != (None, there.log, there.step):
            return False
        # One command can leave two things behind.
        shorter, longer = sorted((known.subject.lower(), new.subject.lower()), key=len)
        return shorter in longer or (new.kind != "obligation" and here.quote == there.quote)
    shared_weakness = set(known.cwe[:1]) & set(new.cwe) or set(new.cwe[:1]) & set(known.cwe)
    if not (shared_weakness or (known.rule == new.rule and not known.cwe)):
        return False
    # A protection that does not work is reported where it stands.
    return any(_same_function(place, there, sources) for place in (here, known.fulfilled_by) if place)


def _same_function(here: Evidence, there: Evidence, sources: Sources) -> bool:
    if here.path != there.path:
        return False
    definition = definition_of(here, sources)
    return here.line == there.line or (definition is not None and definition == definition_of(there, sources))
