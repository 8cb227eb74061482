"""The guard's review of one change, from start to end."""

from collections.abc import Sequence
from dataclasses import replace

from loose_ends.core.change import Change
from loose_ends.core.coverage import Gap
from loose_ends.core.finding import Finding
from loose_ends.core.gaps import prose_rule_gaps
from loose_ends.core.ledger import Ledger
from loose_ends.core.settings import Config
from loose_ends.guard import Opinion
from loose_ends.guard.identify import identify
from loose_ends.guard.items import known_items, with_candidates
from loose_ends.guard.memory import files_shown, has_substance, memory_of_shown, news_since, remembered
from loose_ends.guard.merge import merge, unchanged
from loose_ends.guard.models.calls import Calls
from loose_ends.guard.models.types import Guard, ModelError
from loose_ends.guard.short import apart_from_rules, without_new_fulfilments
from loose_ends.guard.sources import Sources
from loose_ends.guard.verify import in_doubt, verify
from loose_ends.inputs.redaction import Redactor


def review(
    guard: Guard, change: Change, config: Config, by_rules: Sequence[Finding], previous: Ledger, redactor: Redactor
) -> Opinion:
    calls, sources = Calls(guard), Sources(change, redactor)
    items = known_items(by_rules, previous.findings, sources)
    as_it_stands = tuple(filter(None, map(unchanged, items)))
    if not has_substance(change, config):
        return Opinion(as_it_stands, (), calls.use, {})
    skipped: tuple[Gap, ...] = ()
    if calls.short:
        skipped = tuple(prose_rule_gaps(change, config, "a guard with the full profile"))
        config = replace(config, rules=tuple(rule for rule in config.rules if not rule.needs_guard))
    news = news_since(previous.guard_memory, change, config, f"{guard.model}, short" if calls.short else guard.model)
    try:
        # Most changes end with the first call: nothing is owed, and nothing that the rules say is in doubt.
        found = identify(calls, sources, config, news, () if calls.short else items)
        candidates = apart_from_rules(found.candidates, items) if calls.short else found.candidates
        items = with_candidates(items, candidates, sources)
        doubted = in_doubt(items, found.revisit, previous.guard_memory, sources, config)
        verdicts = verify(calls, sources, config, [it for it in doubted if not (calls.short and it.by_rule)])
    except ModelError as error:
        gap = Gap("guard-failed", f"The guard ({guard.model}) could not finish. {error}")
        return Opinion(as_it_stands, (gap, *skipped), calls.use, previous.guard_memory)
    findings = merge(items, verdicts, sources, config)
    if calls.short:
        findings = without_new_fulfilments(findings)
    shown = {**files_shown(previous.guard_memory, change), **found.shown}
    memory = {**remembered(news, findings, found.unread, sources), **memory_of_shown(shown, change)}
    use = replace(calls.use, dropped=found.dropped)
    return Opinion(tuple(findings.values()), (*found.unread, *skipped), use, memory, shown)
