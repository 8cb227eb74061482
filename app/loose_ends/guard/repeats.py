"""One finding per thing: a new candidate that repeats another item is folded into it."""

from collections.abc import Iterator, Mapping, Sequence

from loose_ends.guard.docket import Item
from loose_ends.guard.replies import Verdict
from loose_ends.guard.verify import bare_label


def without_repeats(docket: Sequence[Item], asked: Sequence[Item], verdicts: Mapping[Item, Verdict]) -> list[Item]:
    """What a rule or an earlier review found is never folded away."""
    remaining = list(docket)

    def fold(repeat: Item, kept: Item) -> None:
        if kept in remaining and repeat in remaining and _is_new(repeat):
            kept.by_guard = kept.by_guard or repeat.by_guard
            remaining.remove(repeat)

    for repeat, kept in _named_by_the_model(asked, verdicts):
        fold(repeat, kept)
    dismissed = [item for item, verdict in verdicts.items() if verdict.state in ("fulfilled", "not_owed")]
    for repeat, kept in list(_only_pairs([it for it in remaining if it.finding.outstanding and it not in dismissed])):
        fold(repeat, kept)
    return remaining


def _named_by_the_model(asked: Sequence[Item], verdicts: Mapping[Item, Verdict]) -> Iterator[tuple[Item, Item]]:
    labelled = {str(number): item for number, item in enumerate(asked, 1)}
    for item, verdict in verdicts.items():
        other = labelled.get(bare_label(verdict.same_as or ""))
        if other and other is not item and other.finding.kind == item.finding.kind:
            yield (item, other) if _is_new(item) else (other, item)


def _only_pairs(owed: Sequence[Item]) -> Iterator[tuple[Item, Item]]:
    """A rule points to where a token is issued and the guard to where it is accepted, and no third is in question."""
    for item in filter(_is_new, owed):
        alike = [other for other in owed if other is not item and _alike(other, item)]
        if len(alike) == 1 and alike[0].by_rule and not alike[0].by_guard:
            yield item, alike[0]


def _alike(known: Item, new: Item) -> bool:
    one, other = known.finding, new.finding
    here, there = one.created_by, other.created_by
    if one.kind != other.kind or (here.path, here.log, here.step) != (there.path, there.log, there.step):
        return False
    return bool(set(other.cwe[:1]) & set(one.cwe)) or one.rule == other.rule


def _is_new(item: Item) -> bool:
    return not (item.by_rule or item.earlier)
