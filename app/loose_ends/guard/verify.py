"""The second question: is each thing fulfilled, does the protection work, and how severe is it?"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from loose_ends.core.finding import Evidence
from loose_ends.core.settings import Config
from loose_ends.guard.blocks import Block, clipped, joined, one_line, wrapped
from loose_ends.guard.catalogue import prose_rules
from loose_ends.guard.docket import Item
from loose_ends.guard.dossier import gather
from loose_ends.guard.framing import framing
from loose_ends.guard.instructions import verify_instructions
from loose_ends.guard.models.calls import Calls, size
from loose_ends.guard.replies import Verdict, Verified
from loose_ends.guard.sources import Sources

_REPLY_TOKENS_PER_ITEM = 500
_LAST_ROUND = "This is the last round: what was asked for is below, as far as it fits. Leave `look_ups` empty."


def verify(calls: Calls, sources: Sources, config: Config, items: Sequence[Item]) -> dict[Item, Verdict]:
    """Items are labelled from 1, in order. A known finding that the model passes over gets no verdict."""
    labels = {item: str(number) for number, item in enumerate(items, 1)}
    verdicts: dict[Item, Verdict] = {}
    for batch in _batches(items, max(calls.reply_tokens // _REPLY_TOKENS_PER_ITEM, 1)):
        first = _ask(calls, sources, config, {labels[item]: item for item in batch}, last=False)
        verdicts |= first
        curious = {
            labels[item]: replace(item, look_ups=[*verdict.look_ups, *item.look_ups])
            for item, verdict in first.items()
            if verdict.look_ups and (sources.change.repository or sources.steps)
        }
        second = _ask(calls, sources, config, curious, last=True) if curious else {}
        for item in batch:
            if (asked := curious.get(labels[item])) and (verdict := second.get(asked)):
                verdicts[item] = verdict.model_copy(update={"same_as": verdict.same_as or first[item].same_as})
    return verdicts


def bare_label(label: str) -> str:
    return label.removeprefix("Item").strip()


def _batches(items: Sequence[Item], count: int) -> Iterator[Sequence[Item]]:
    """A rule's finding stands without the guard, so those beyond the first call are not worth another."""
    for start in range(0, len(items), count):
        batch = items[start : start + count]
        if start == 0 or any(item.by_guard or item.earlier for item in batch):
            yield batch


def _ask(calls: Calls, sources: Sources, config: Config, items: dict[str, Item], *, last: bool) -> dict[Item, Verdict]:
    named = {item.finding.rule for item in items.values()}
    rules = [rule for rule in prose_rules(config, sources.changed) if rule.id in named]
    instructions = verify_instructions(rules, config)
    room = calls.room(instructions)
    prose = {rule.id for rule in rules}
    lines = [line for label, item in items.items() for line in _item_lines(label, item, prose, sources)]
    head = joined([*framing(sources, room), Block("Items to judge", [_LAST_ROUND, *lines] if last else lines)])
    material = head + joined(gather(list(items.values()), sources, room - size(head)))
    # Anything else has a standing to fall back on. A new candidate that is never judged could have been a block.
    new = {label for label, item in items.items() if not (last or item.by_rule or item.earlier)}

    def judges_the_new(reply: Verified) -> bool:
        return new <= {bare_label(verdict.item) for verdict in reply.verdicts}

    reply = calls.ask(instructions, sources.redact(material), Verified, judges_the_new)
    labelled = ((bare_label(verdict.item), verdict) for verdict in reply.verdicts)
    return {items[label]: verdict for label, verdict in labelled if label in items}


def _item_lines(label: str, item: Item, prose: set[str], sources: Sources) -> Iterator[str]:
    doubts_rule = item.by_rule is not None and not item.by_rule.outstanding
    finding = (doubts_rule and item.guards_own) or item.finding
    yield from ("", f"### Item {label}", f"Kind: {finding.kind}", f"Raised by: {_raised_by(item)}")
    if finding.rule in prose:
        yield f"House rule: {finding.rule}"
    yield one_line(f"Subject: {finding.subject}")
    yield one_line(f"To do: {finding.action}")
    yield one_line(f"Risk: {finding.risk}")
    if finding.cwe:
        yield f"CWE: {', '.join(map(str, finding.cwe))}"
    yield f"Origin: {_place(finding.created_by, sources)}{', since edited' if item.origin_gone else ''}"
    yield from wrapped(clipped(sources.redact(finding.created_by.quote), 400), "| ")


def _raised_by(item: Item) -> str:
    if item.by_guard:
        return "a first reading"
    if item.by_rule is None or item.guards_own:
        return "an earlier review"
    return "a pattern that is unsure" if item.by_rule.lead else "a pattern"


def _place(origin: Evidence, sources: Sources) -> str:
    if origin.path:
        return one_line(f"{origin.path}, {'removed ' if origin.side == 'old' else ''}line {origin.line}")
    if step := sources.step(origin):
        return f"step {step.number}"
    return "the final message or the description" if origin.step is None else "a step that the log no longer shows"
