"""One review's use of the guard, from start to end."""

from collections.abc import Sequence
from dataclasses import replace

from loose_ends.core.change import Change
from loose_ends.core.coverage import Gap
from loose_ends.core.finding import Finding
from loose_ends.core.ledger import Ledger
from loose_ends.core.settings import Config
from loose_ends.core.tuning import tune
from loose_ends.guard import Opinion
from loose_ends.guard.candidates import finding_from
from loose_ends.guard.docket import Item, item_about, open_docket
from loose_ends.guard.identify import Identification, identify
from loose_ends.guard.memory import Memory, News, has_substance, memory_of, news_since, watch_digest, watch_key
from loose_ends.guard.models.calls import Calls
from loose_ends.guard.models.types import Guard, ModelError
from loose_ends.guard.repeats import without_repeats
from loose_ends.guard.ruling import ruled, unchanged
from loose_ends.guard.sources import Sources
from loose_ends.guard.verify import verify


def opinion_on(guard: Guard, change: Change, config: Config, by_rules: Sequence[Finding], previous: Ledger) -> Opinion:
    calls, sources = Calls(guard), Sources(change)
    docket = open_docket(by_rules, previous.findings, sources)
    as_it_stands = tuple(filter(None, map(unchanged, docket)))
    if not has_substance(change, config):
        return Opinion(as_it_stands, (), calls.use, {})
    memory = memory_of(change, config, guard.model)
    news = news_since(previous.guard_memory, memory, change, config)
    try:
        earlier = [item.finding for item in docket if item.earlier]
        found = identify(calls, sources, config, news, earlier) if news.worth_asking else Identification()
        dropped = _enter_candidates(found, docket, news, sources, config)
        doubted = [item for item in docket if _needs_verdict(item, found, previous.guard_memory, sources, config)]
        doubted.sort(key=lambda item: not (item.by_guard or item.earlier))
        verdicts = verify(calls, sources, config, doubted)
    except ModelError as error:
        gap = Gap("guard-failed", f"The guard ({guard.model}) could not finish. {error}")
        return Opinion(as_it_stands, (gap,), calls.use, previous.guard_memory)
    docket = without_repeats(docket, doubted, verdicts)
    rulings = [(item, ruled(item, verdicts.get(item), sources, config)) for item in docket]
    memory |= {watch_key(it): watch_digest(it, item.by_rule, sources) for item, it in rulings if it}
    for gap in found.unread:
        memory = {key: value for key, value in memory.items() if not _stands_for(key, gap)}
    findings = tuple(finding for _, finding in rulings if finding)
    return Opinion(findings, tuple(found.unread), replace(calls.use, dropped=dropped), memory)


def _enter_candidates(found: Identification, docket: list[Item], news: News, sources: Sources, config: Config) -> int:
    """Adds them to the docket, and counts those whose origin is not in this change."""
    dropped = 0
    for candidate in found.candidates:
        finding = finding_from(candidate, sources, config)
        if finding is None:
            dropped += 1
        elif _is_news(finding, news) and tune(finding, config):
            item = item_about(finding, docket, sources)
            if item is None:
                docket.append(item := Item())
            item.by_guard, item.topic = item.by_guard or finding, item.topic or candidate.topic
            item.look_ups += candidate.look_ups
    return dropped


def _is_news(finding: Finding, news: News) -> bool:
    origin = finding.created_by
    if origin.path:
        return any(file.path == origin.path for file in (*news.files, *news.docs))
    return (origin.log, origin.step) not in news.known_steps


def _needs_verdict(item: Item, found: Identification, memory: Memory, sources: Sources, config: Config) -> bool:
    tuned = tune(item.finding, config)
    if tuned is None or tuned.state == "waived":
        return False
    if item.by_guard:
        return True
    standing = unchanged(item) or item.finding
    if item.by_rule and not item.by_rule.outstanding and not (item.guards_own and item.guards_own.outstanding):
        return False
    if item.earlier is None or item.finding.id in found.revisit:
        return True
    return memory.get(watch_key(standing)) != watch_digest(standing, item.by_rule, sources)


def _stands_for(key: str, unread: Gap) -> bool:
    return key == f"file:{unread.path}" if unread.path else key.startswith("log:")
