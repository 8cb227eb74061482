"""From the events of a change's logs to each rule's findings."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from loose_ends.core.agent_log import AgentLog
from loose_ends.core.change import Change
from loose_ends.core.code_pattern import Conditions
from loose_ends.core.finding import Evidence, Finding, State, fingerprint_of
from loose_ends.core.frozen import frozen
from loose_ends.core.globs import path_matches
from loose_ends.core.ledger import Findings
from loose_ends.core.rule import Rule, Vocabulary
from loose_ends.inputs.shell.paths import without_host
from loose_ends.inputs.shell.values import is_known, readable
from loose_ends.rules.log.aim import aim
from loose_ends.rules.log.events import Event, events_in, facts_possible, user_sentences
from loose_ends.rules.log.expressions import CAPTURE, filled
from loose_ends.rules.log.identity import is_same
from loose_ends.rules.log.pairing import Refuses, pair, with_copies
from loose_ends.rules.log.proof import ends_the_replacement, falls_short, mode_before, names_the_secret
from loose_ends.rules.log.pushes import NEEDED, PUSHED, pushed_secrets
from loose_ends.rules.log.removals import REMOVED, perhaps_removed
from loose_ends.rules.log.task import asked_for, is_result, kept, sharing_a_word
from loose_ends.rules.log.undo import closing_command

Events = Mapping[str, Sequence[Event]]
_MENTIONS = "task.mentions"
_DELIVERED = "run.result"
_UNDOING = "undoing.unknown"
_OPAQUE_ID = re.compile(r"\d+|[0-9a-f-]{12,}")


@frozen
class _Run:
    """What every rule is held against."""

    events: Events
    said: Sequence[Evidence]
    logs: Sequence[AgentLog]
    moved: bool  # it changes folder, so a relative path may not hold at its end


def find(change: Change, rules: Sequence[Rule], vocabulary: Sequence[Vocabulary]) -> Findings:
    # Most logs open nothing, and then need no parser.
    opening = {fact for rule in rules for fact in (*rule.opens, *rule.when)}
    possible = facts_possible(change, opening | {"commit.pushed"}, vocabulary)
    possible |= {PUSHED} if "commit.pushed" in possible else set()
    ours = [rule for rule in rules if possible.intersection(rule.opens) and possible.issuperset(rule.when)]
    if not ours:
        return Findings()
    facts = {fact for rule in ours for fact in _facts(rule)}
    follows_pushes = PUSHED in facts & possible
    events, gaps = events_in(change, facts.union(NEEDED if follows_pushes else ()), vocabulary)
    if follows_pushes:
        events[PUSHED] += pushed_secrets(events)
    moved = any(re.search(r"\b(cd|pushd) ", step.command or "") for log in change.logs for step in log.steps)
    run = _Run(events, user_sentences(change), change.logs, moved)
    findings: dict[tuple[object, str], Finding] = {}
    for rule in ours:
        for finding in _findings(rule, run):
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
        *([REMOVED] if _UNDOING in rule.unsure else []),
    }


def _findings(rule: Rule, run: _Run) -> list[Finding]:
    events = run.events
    opened = _opened(rule, events)

    def refuses(event: Event, closer: Event) -> bool:
        elsewhere = aim(event, closer, rule.same, run.logs) == "no"
        return (
            elsewhere
            or falls_short(event, closer, run.logs)
            or ("OLD" in rule.same and ends_the_replacement(event, closer))
        )

    # Before any are set aside, so that the end of a deliverable is not taken for the end of its sibling.
    closed = _met(rule.fulfilled, opened, rule, events, refuses=refuses)
    excused = _met(rule.unless, opened, rule, {fact: _done(events[fact]) for fact in rule.unless})
    owed = [event for event in opened if event not in excused]
    requested = _requested(rule, owed, run)
    doubtful = _doubtful(rule, owed, run) | _perhaps_closed(owed, closed, _of(rule.fulfilled, events))
    removed = _perhaps_removed(rule, owed, closed, run)
    findings: dict[str, Finding] = {}
    for event in owed:
        closer, request = closed.get(event), requested.get(event)
        # Something was ended, and nothing shows that it was this one.
        unproved = closer is not None and (
            aim(event, closer, rule.same, run.logs) == "maybe"
            or ("VALUE" in rule.same and not names_the_secret(event, closer))
        )
        shown = [request, closer.evidence if closer and unproved else None, removed.get(event)]
        lead = any(shown) or (event in doubtful and not closer)
        finding = _finding(rule, event, None if unproved else closer, lead=lead)
        command = (
            closing_command(_to_close(rule, event, run.logs), moved=run.moved) if not (closer or request) else None
        )
        finding = replace(finding, related=(*finding.related, *filter(None, shown)), command=command)
        # A resource that is opened again is still one finding: the first opening that nothing closed.
        if finding.anchor not in findings or not findings[finding.anchor].outstanding:
            findings[finding.anchor] = finding
    return list(findings.values())


def _to_close(rule: Rule, event: Event, logs: Sequence[AgentLog]) -> Event:
    """Where the event made a replacement, what is owed is the end of the old one."""
    if "MODE" in event.captures and (before := mode_before(event, logs)):
        return replace(event, captures=event.captures | {"BEFORE": before})
    if "OLD" not in rule.same:
        return event
    undo = tuple(template for template in event.undo if "$ID" in template and "OLD" in event.captures)
    return replace(event, captures=event.captures | {"ID": event.captures.get("OLD", "")}, undo=undo)


def _done(events: Sequence[Event]) -> list[Event]:
    return [event for event in events if event.command]


def _requested(rule: Rule, owed: list[Event], run: _Run) -> dict[Event, Evidence]:
    """What the user asked for or asked to keep, with their sentence."""
    requests = [event for event in _of(rule.unless, run.events) if event.command is None]
    found = {event: request.evidence for event, request in asked_for(owed, requests).items()}
    kind = CAPTURE.sub("", f"{rule.subject} {rule.id.rpartition('/')[2]}")
    return found | (kept(owed, kind, run.said) if rule.unless_kept else {})


def _doubtful(rule: Rule, owed: list[Event], run: _Run) -> set[Event]:
    # A command that is known to close something else casts no doubt on this.
    sorts = {event.captures.get("WHAT") for event in owed}
    closers = _of(rule.fulfilled, run.events)
    understood = {it.order for it in closers if not it.generic or it.captures.get("WHAT") in sorts}
    doubts = {fact: [event for event in run.events[fact] if event.order not in understood] for fact in rule.unsure}
    found = set(_met(rule.unsure, owed, rule, doubts))
    found |= set(owed) - _met(rule.sure, owed, rule, run.events).keys() if rule.sure else set()
    found |= {event for event in owed if is_result(event, run.logs)} if _DELIVERED in rule.unsure else set()
    return found | (sharing_a_word(owed, run.said) if _MENTIONS in rule.unsure else set())


def _perhaps_closed(owed: list[Event], closed: Mapping[Event, Event], closers: Sequence[Event]) -> set[Event]:
    """The same tool later ended something by an id, and the log never showed this one's."""
    spent = {closer.order for closer in closed.values()}
    by_id = (it for it in closers if it.order not in spent and _names_by_id(it))
    last = {it.command.program: it.order for it in sorted(by_id, key=lambda it: it.order) if it.command}
    nameless = (it for it in owed if it not in closed and not is_known(it.captures.get("ID", "‹")))
    return {it for it in nameless if it.command and last.get(it.command.program, -1) > it.order}


def _perhaps_removed(rule: Rule, owed: list[Event], closed: Mapping[Event, Event], run: _Run) -> dict[Event, Evidence]:
    if _UNDOING not in rule.unsure:
        return {}
    spent = {closer.order for closer in closed.values()}
    removals = [it for it in run.events[REMOVED] if it.order not in spent]
    found = perhaps_removed([it for it in owed if it not in closed], removals, run.logs)
    return {opened: removal.evidence for opened, removal in found}


def _names_by_id(closer: Event) -> bool:
    return any(_OPAQUE_ID.fullmatch(closer.captures.get(name, "")) for name in ("ID", "USER", "MENTION"))


def _opened(rule: Rule, events: Events) -> list[Event]:
    """What the rule opens where its `if` holds, with the captures and the evidence of those conditions."""
    opened = _without_echoes(sorted(_of(rule.opens, events), key=lambda event: event.order))
    for fact, scope in rule.when.items():
        met = _met({fact: scope}, opened, rule, events)
        opened = [_joined(event, met[event]) for event in opened if event in met]
    for fact, scope in rule.context.items():
        met = _met({fact: scope}, opened, rule, events)
        opened = [_in_context(event, met[event], events) if event in met else event for event in opened]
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
    return (first.program != second.program or bool(second.stdin)) and not set(first.writes).isdisjoint(second.writes)


def _of(facts: Iterable[str], events: Events) -> list[Event]:
    return [event for fact in facts for event in events[fact]]


def _joined(event: Event, other: Event) -> Event:
    return replace(event, captures=other.captures | event.captures, related=(*event.related, other.evidence))


def _in_context(event: Event, other: Event, events: Events) -> Event:
    """A listing of several things does not say which is meant, and none of them is the thing just made."""
    listed = (it for it in events[other.fact] if it.order == other.order)
    others = [it for it in listed if not is_same(it.captures.get("OLD", "a"), event.captures.get("ID", "b"))]
    agreed = {name: value for it in others[:1] for name, value in it.captures.items()}
    agreed = {name: value for name, value in agreed.items() if all(it.captures.get(name) == value for it in others)}
    return _joined(event, replace(other, captures=agreed))


def _within(paths: tuple[str, ...], event: Event) -> bool:
    return not paths or "FILE" not in event.captures or path_matches(without_host(event.captures["FILE"]), paths)


def _met(
    conditions: Conditions, opened: Sequence[Event], rule: Rule, events: Events, *, refuses: Refuses | None = None
) -> dict[Event, Event]:
    """For each of `opened` that meets any of the conditions, the event that shows it. `refuses` is for closing."""
    requests = [event for event in _of(conditions, events) if event.command is None]
    sorts = ([event for event in opened if event.fact == fact] for fact in rule.opens)
    met = {event: request for alike in sorts for event, request in asked_for(alike, requests).items()}

    def done(*scopes: str) -> list[Event]:
        facts = (fact for fact, scope in conditions.items() if scope in scopes)
        return [event for event in _of(facts, events) if event.command]

    by_command = {event.order: event for event in done("match", "log")}
    met |= {event: by_command[event.order] for event in opened if event.order in by_command}
    for scope in ("earlier", "later"):
        if opened and (others := done(scope, "log")):
            met |= pair(opened, others, rule.same, later=scope == "later", guess_one=bool(refuses), refuses=refuses)
    return met


def _finding(rule: Rule, opened: Event, closed: Event | None, *, lead: bool) -> Finding:
    captures = _for_reading(opened)
    identity = [captures[name] for name in _naming(rule) if name in captures]
    # A pack's pattern for a built-in fact need not say what the thing is.
    subject, action, risk = (
        filled(it, captures).replace("$WHAT", "resource") for it in (rule.subject, rule.action, rule.risk)
    )
    anchor = _anchor(rule, opened)
    state: State = "fulfilled" if closed else "unverified" if rule.unverifiable else "open"
    return Finding(
        kind=rule.kind,
        state=state,
        severity="low" if lead else rule.severity,
        rule=rule.id,
        found_by=("rule",),
        subject=subject or " ".join(identity) or opened.evidence.quote,
        action=action,
        risk=risk,
        created_by=opened.evidence,
        anchor=anchor,
        fingerprint=fingerprint_of(anchor),
        cwe=rule.cwe,
        fulfilled_by=closed.evidence if closed else None,
        related=opened.related,
        lead=lead,
    )


def _naming(rule: Rule) -> list[str]:
    """OLD and VALUE only test a closing command. They are no part of a finding's name or id."""
    return [name for name in rule.same if name not in ("OLD", "VALUE")]


def _for_reading(event: Event) -> dict[str, str]:
    captures = {"COMMAND": " ".join(event.command.words)} if event.command else {}
    # A process id that the log never printed would help nobody.
    captures |= {name: value for name, value in event.captures.items() if name != "PID" or is_known(value)}
    return {name: readable(value) for name, value in captures.items()}


def _anchor(rule: Rule, opened: Event) -> str:
    """The resource's identity. Where the log shows too little of it, the command stands in."""
    values = [opened.captures[name] for name in _naming(rule) if name in opened.captures]
    named = any(is_known(opened.captures.get(name, "‹")) for name in _naming(rule) if name != "WHAT")
    if not named and opened.command:
        values += [opened.command.source, *sorted(opened.command.holders)]
    return " ".join([*([opened.host] if opened.host else []), *map(readable, values)])
