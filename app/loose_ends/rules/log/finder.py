"""From the events of a change's logs to each rule's findings."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from loose_ends.core.change import Change
from loose_ends.core.code_pattern import Conditions
from loose_ends.core.finding import Evidence, Finding, State, fingerprint_of
from loose_ends.core.globs import path_matches
from loose_ends.core.ledger import Findings
from loose_ends.core.rule import Rule, Vocabulary
from loose_ends.inputs.shell.paths import without_host
from loose_ends.inputs.shell.values import is_known, readable
from loose_ends.rules.log.copies import with_copies
from loose_ends.rules.log.events import Event, events_in, facts_possible
from loose_ends.rules.log.kept import kept, sharing_a_word, spoken_of, wishes_to_keep
from loose_ends.rules.log.pairing import pair
from loose_ends.rules.log.shape import CAPTURE
from loose_ends.rules.log.task import user_sentences
from loose_ends.rules.log.wording import filled

Events = Mapping[str, Sequence[Event]]


def find(change: Change, rules: Sequence[Rule], vocabulary: Sequence[Vocabulary]) -> Findings:
    # Most logs open nothing, and then need no parser.
    opening = {fact for rule in rules for fact in (*rule.opens, *rule.when)}
    possible = facts_possible(change, opening, vocabulary)
    ours = [rule for rule in rules if possible.intersection(rule.opens) and possible.issuperset(rule.when)]
    if not ours:
        return Findings()
    events, gaps = events_in(change, {fact for rule in ours for fact in _facts(rule)}, vocabulary)
    said = user_sentences(change)
    wishes = wishes_to_keep(said)
    findings: dict[tuple[object, str], Finding] = {}
    for rule in ours:
        for finding in _findings(rule, events, wishes, said):
            # A file is one loose end, however many rules would have it deleted.
            findings.setdefault((rule.spreads or rule.id, finding.anchor), finding)
    return Findings(tuple(findings.values()), gaps)


def _facts(rule: Rule) -> set[str]:
    return {
        *rule.opens,
        *rule.when,
        *rule.unless,
        *rule.sure,
        *rule.unsure,
        *rule.fulfilled,
        *rule.context,
        *rule.spreads,
    }


def _findings(rule: Rule, events: Events, wishes: list[str], said: Sequence[Evidence]) -> list[Finding]:
    opened = _opened(rule, events)
    # Before any are set aside, so that the end of a deliverable is not taken for the end of its sibling.
    closed = _met(rule.fulfilled, opened, rule, events, guess_one=True)
    owed = _owed(opened, rule, events, wishes)
    # A command that is known to close something else casts no doubt on this.
    understood = {event.order for event in _of(rule.fulfilled, events)}
    doubts = {fact: [event for event in events[fact] if event.order not in understood] for fact in rule.unsure}
    unsure, sure = _met(rule.unsure, owed, rule, doubts), _met(rule.sure, owed, rule, events)
    mentioned = sharing_a_word(owed, said) if "task.mentions" in rule.unsure else set()
    findings: dict[str, Finding] = {}
    for event in owed:
        lead = event in unsure or event in mentioned or (bool(rule.sure) and event not in sure)
        finding = _finding(rule, event, closed.get(event), lead=lead)
        # A resource that is opened again is still one finding: the first opening that nothing closed.
        if finding.anchor not in findings or not findings[finding.anchor].outstanding:
            findings[finding.anchor] = finding
    return list(findings.values())


def _opened(rule: Rule, events: Events) -> list[Event]:
    """What the rule opens where its `if` holds, with the captures and the evidence of those conditions."""
    opened = _without_echoes(sorted(_of(rule.opens, events), key=lambda event: event.order))
    for fact, scope in rule.when.items():
        met = _met({fact: scope}, opened, rule, events)
        opened = [_joined(event, met[event]) for event in opened if event in met]
    context = _met(rule.context, opened, rule, events)
    opened = [_joined(event, context[event]) if event in context else event for event in opened]
    if rule.spreads and opened:
        opened = with_copies(opened, _of(rule.spreads, events), _of(rule.fulfilled, events))
    return [event for event in opened if _within(rule.paths, event)]


def _without_echoes(opened: list[Event]) -> list[Event]:
    """Where two vocabularies know one command, the event that says more stands for both."""
    commands = (list(events) for _, events in groupby(opened, key=lambda event: event.order))
    most = [e for same in commands for e in same if not any(e.captures.items() < o.captures.items() for o in same[:20])]
    return [event for event, following in pairwise(most) if not _is_relayed(event, following)] + most[-1:]


def _is_relayed(event: Event, following: Event) -> bool:
    """`echo … | tee file` is one write, although both programs show it."""
    first, second = event.command, following.command
    if not (first and second and first.step is second.step and event.captures == following.captures):
        return False
    return first.program != second.program and not set(first.writes).isdisjoint(second.writes)


def _of(facts: Iterable[str], events: Events) -> list[Event]:
    return [event for fact in facts for event in events[fact]]


def _joined(event: Event, other: Event) -> Event:
    return replace(event, captures=other.captures | event.captures, related=(*event.related, other.evidence))


def _within(paths: tuple[str, ...], event: Event) -> bool:
    return not paths or "FILE" not in event.captures or path_matches(without_host(event.captures["FILE"]), paths)


def _owed(opened: list[Event], rule: Rule, events: Events, wishes: list[str]) -> list[Event]:
    excused = set(_met(rule.unless, opened, rule, events))
    if rule.unless_kept:
        excused |= kept(opened, CAPTURE.sub("", f"{rule.subject} {rule.id.rpartition('/')[2]}"), wishes)
    return [event for event in opened if event not in excused]


def _met(
    conditions: Conditions, opened: Sequence[Event], rule: Rule, events: Events, *, guess_one: bool = False
) -> dict[Event, Event]:
    """For each of `opened` that meets any of the conditions, the event that shows it."""
    met = spoken_of(opened, [event for event in _of(conditions, events) if event.command is None])

    def done(*scopes: str) -> list[Event]:
        facts = (fact for fact, scope in conditions.items() if scope in scopes)
        return [event for event in _of(facts, events) if event.command]

    by_command = {event.order: event for event in done("match", "log")}
    met |= {event: by_command[event.order] for event in opened if event.order in by_command}
    for scope in ("earlier", "later"):
        if opened and (others := done(scope, "log")):
            met |= pair(opened, others, rule.same, later=scope == "later", guess_one=guess_one)
    return met


def _finding(rule: Rule, opened: Event, closed: Event | None, *, lead: bool) -> Finding:
    captures = _for_reading(opened)
    identity = [captures[name] for name in rule.same if name in captures]
    captures.setdefault("WHAT", "resource")  # a pack's pattern for a built-in fact need not say
    anchor = _anchor(rule, opened)
    state: State = "fulfilled" if closed else "unverified" if rule.unverifiable else "open"
    return Finding(
        kind=rule.kind,
        state=state,
        severity="low" if lead else rule.severity,
        rule=rule.id,
        found_by=("rule",),
        subject=filled(rule.subject, captures) or " ".join(identity) or opened.evidence.quote,
        action=filled(rule.action, captures),
        risk=filled(rule.risk, captures),
        created_by=opened.evidence,
        anchor=anchor,
        fingerprint=fingerprint_of(anchor),
        cwe=rule.cwe,
        fulfilled_by=closed.evidence if closed else None,
        related=opened.related,
        lead=lead,
    )


def _for_reading(event: Event) -> dict[str, str]:
    captures = {"COMMAND": " ".join(event.command.words)} if event.command else {}
    # A process id that the log never printed would help nobody.
    captures |= {name: value for name, value in event.captures.items() if name != "PID" or is_known(value)}
    return {name: readable(value) for name, value in captures.items()}


def _anchor(rule: Rule, opened: Event) -> str:
    """The resource's identity. Where the log shows too little of it, the command stands in."""
    values = [opened.captures[name] for name in rule.same if name in opened.captures]
    named = any(is_known(opened.captures.get(name, "‹")) for name in rule.same if name != "WHAT")
    if not named and opened.command:
        values += [opened.command.source, *sorted(opened.command.holders)]
    return " ".join([*([opened.host] if opened.host else []), *map(readable, values)])
