"""The second question: is each thing fulfilled, does the protection work, and how severe is it?"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from loose_ends.core.frozen import frozen
from loose_ends.core.lessons import lessons_like
from loose_ends.core.settings import Config
from loose_ends.core.tuning import tune
from loose_ends.guard.context import gather
from loose_ends.guard.items import Item
from loose_ends.guard.log_view import log_view
from loose_ends.guard.memory import Memory, has_changed
from loose_ends.guard.merge import Judged, unchanged
from loose_ends.guard.models.calls import Calls, size
from loose_ends.guard.prompt import (
    Block,
    clipped,
    framing,
    joined,
    lesson_instructions,
    one_line,
    place_of,
    prose_rules,
    short_instructions,
    short_question,
    side_by_side,
    those_that_fit,
    verify_instructions,
    wrapped,
)
from loose_ends.guard.schemas import Taught, Verdict, Verified
from loose_ends.guard.short import Ruling
from loose_ends.guard.sources import Sources

_REPLY_TOKENS_PER_ITEM = 500
_LAST_ROUND = "This is the last round: what was asked for is below, as far as it fits. Leave `look_ups` empty."
_MENTION = re.compile(r"\bitems? #?(\d+)\b", re.IGNORECASE)

Batch = Mapping[str, Item]  # by label


@frozen
class _Question:
    instructions: str
    material: str
    new: frozenset[str]  # the labels that must get a verdict
    form: type[Verified | Taught]


def in_doubt(
    items: Sequence[Item], revisit: Collection[Item], memory: Memory, sources: Sources, config: Config
) -> list[Item]:
    """The items that need a verdict, the guard's own first."""

    def needs_verdict(item: Item) -> bool:
        tuned = tune(item.finding, config)
        if tuned is None or tuned.state == "waived":
            return False
        if item.by_guard or item in revisit:
            return True
        guards_concern = item.guards_own is not None and item.guards_own.outstanding
        if item.by_rule and (item.by_rule.lead or not item.by_rule.outstanding) and not guards_concern:
            return False  # the first reading has looked these over
        return item.earlier is None or has_changed(unchanged(item) or item.finding, item.by_rule, memory, sources)

    return sorted(filter(needs_verdict, items), key=lambda item: not (item.by_guard or item.earlier or item in revisit))


def verify(calls: Calls, sources: Sources, config: Config, items: Sequence[Item]) -> dict[Item, Judged]:
    """A known finding that the model passes over gets no verdict."""
    labelled = {str(number): item for number, item in enumerate(items, 1)}
    first = _ask(calls, sources, config, labelled, last=False)
    curious = {
        label: replace(labelled[label], look_ups=[*verdict.look_ups, *labelled[label].look_ups])
        for label, verdict in first.items()
        if verdict.look_ups and (sources.change.repository or sources.steps)
    }
    verdicts = first | _ask(calls, sources, config, curious, last=True)
    return {
        labelled[label]: Judged(
            _standing_alone(verdict, labelled), labelled.get(_bare(verdict.same_as or first[label].same_as or ""))
        )
        for label, verdict in verdicts.items()
    }


def _ask(calls: Calls, sources: Sources, config: Config, items: Batch, *, last: bool) -> dict[str, Verdict]:
    if calls.short:
        rulings = side_by_side(lambda label: _ruling(calls, sources, config, label, items[label]), list(items))
        return {verdict.item: verdict for ruling in rulings for verdict in ruling.verdicts}

    def answer(question: _Question) -> Verified | Taught:
        def judges_the_new(reply: Verified | Taught) -> bool:
            return question.new <= {_bare(verdict.item) for verdict in reply.verdicts}

        return calls.ask(question.instructions, question.material, question.form, judges_the_new)

    batches = list(_batches(items, config, max(calls.reply_tokens // _REPLY_TOKENS_PER_ITEM, 1)))
    replies = side_by_side(answer, [_question(calls, sources, config, batch, last=last) for batch in batches])
    return {
        _bare(verdict.item): verdict
        for batch, reply in zip(batches, replies, strict=True)
        for verdict in reply.verdicts
        if _bare(verdict.item) in batch
    }


def _ruling(calls: Calls, sources: Sources, config: Config, label: str, item: Item) -> Verified:
    """A small model is asked about one item at a time, and is given a log once, without excerpts of it."""
    instructions, finding = short_instructions(config, sources), item.finding
    room = calls.room(instructions)
    lines = [one_line(f"To do: {finding.action}"), f"Origin: {place_of(finding.created_by, sources)}"]
    lines += wrapped(clipped(sources.redact(finding.created_by.quote), 400), "| ")
    asked = [Block("The item", lines), short_question("verify")]
    head = framing(sources, room)
    room -= size(joined([*head, *asked]))
    log = those_that_fit([log_view(sources, room)], room) if finding.created_by.log else []
    material = joined([*head, *(log or gather([item], sources, room)), *asked])
    return calls.ask(instructions, sources.redact(material), Ruling).in_full(label)


def _batches(items: Batch, config: Config, count: int) -> Iterator[Batch]:
    """What the owner requires is asked apart where the repository's context or lessons could sway the answer."""
    swaying = config.context or any(lessons_like(item.finding, config) for item in items.values())
    apart = [label for label, item in items.items() if swaying and item.finding.rule in config.required]
    for labels in ([label for label in items if label not in apart], apart):
        for start in range(0, len(labels), count):
            batch = {label: items[label] for label in labels[start : start + count]}
            # A rule's open finding stands without the guard, so those beyond the first call are not worth another.
            if start == 0 or any(it.by_guard or it.earlier or not it.finding.outstanding for it in batch.values()):
                yield batch


def _question(calls: Calls, sources: Sources, config: Config, items: Batch, *, last: bool) -> _Question:
    named = {item.finding.rule for item in items.values()}
    rules = [rule for rule in prose_rules(config, sources.changed) if rule.id in named]
    instructions = verify_instructions(rules, config, sources, required=not config.required.isdisjoint(named))
    lessons = list(dict.fromkeys(lesson for item in items.values() for lesson in lessons_like(item.finding, config)))
    instructions += lesson_instructions(lessons, sources)
    room = calls.room(instructions)
    prose = {rule.id: f"House rule: {rule.id}" for rule in rules}
    prose |= {rule.id: one_line(f"Rule: {rule.prose}") for rule in config.rules if rule.needs}
    lines = [line for label, item in items.items() for line in _item_lines(label, item, prose, sources)]
    head = joined([*framing(sources, room), Block("Items to judge", [_LAST_ROUND, *lines] if last else lines)])
    material = head + joined(gather(list(items.values()), sources, room - size(head)))
    # Anything else has a standing to fall back on. A new candidate that is never judged could have been a block.
    new = frozenset(label for label, item in items.items() if item.is_new and not last)
    return _Question(instructions, sources.redact(material), new, Taught if lessons else Verified)


def _item_lines(label: str, item: Item, prose: Mapping[str, str], sources: Sources) -> Iterator[str]:
    seen = item.by_rule and item.by_rule.fulfilled_by
    finding = (seen and item.guards_own) or item.finding
    yield from ("", f"### Item {label}", f"Kind: {finding.kind}", f"Raised by: {_raised_by(item)}")
    if finding.rule in prose:
        yield prose[finding.rule]
    yield one_line(f"Subject: {finding.subject}")
    yield one_line(f"To do: {finding.action}")
    yield one_line(f"Risk: {finding.risk}")
    if finding.cwe:
        yield f"CWE: {', '.join(map(str, finding.cwe))}"
    yield f"Origin: {place_of(finding.created_by, sources)}{', since edited' if item.origin_gone else ''}"
    yield from wrapped(clipped(sources.redact(finding.created_by.quote), 400), "| ")
    if seen:
        yield f"A pattern took this for its fulfilment, which may not hold: {place_of(seen, sources)}"
        yield from wrapped(clipped(sources.redact(seen.quote), 400), "| ")


def _raised_by(item: Item) -> str:
    if item.by_guard:
        return "a first reading"
    if item.by_rule is None or item.guards_own:
        return "an earlier review"
    return "a pattern that is unsure" if item.by_rule.lead else "a pattern"


def _standing_alone(verdict: Verdict, items: Batch) -> Verdict:
    """The reader never sees the items' numbers, so a mention of one becomes the thing's name."""

    def named(text: str) -> str:
        return _MENTION.sub(lambda it: items[it[1]].finding.subject if it[1] in items else it[0], text)

    harm, live = verdict.harm, verdict.stays_live
    update = {
        "explanation": named(verdict.explanation),
        "action": verdict.action and named(verdict.action),
        "harm": harm and harm.model_copy(update={"can": named(harm.can), "why_new": named(harm.why_new)}),
        "stays_live": live and live.model_copy(update={"why_no_end": named(live.why_no_end)}),
    }
    return verdict.model_copy(update=update)


def _bare(label: str) -> str:
    return label.removeprefix("Item").strip()
