"""`loose-ends rules test`."""

from loose_ends.cli.authoring.output import say
from loose_ends.config.document import Document
from loose_ends.config.loading import Loaded
from loose_ends.core.rule import Rule
from loose_ends.core.settings import Config
from loose_ends.evaluation.examples import failures
from loose_ends.guard import Guard
from loose_ends.reports.wording import count


def run_examples(loaded: Loaded, guard: Guard | None) -> bool:
    """Prints a line for each rule, and says whether all passed."""
    rules = loaded.config.rules
    tested = [rule for rule in rules if not rule.needs_guard or (guard and _examples(rule))]
    failed = sum(
        not _passes(rule, loaded.definitions[rule.id].document, _config_of(rule, loaded.config), guard)
        for rule in tested
    )
    for rule in (rule for rule in rules if rule not in tested):
        why = f"skipped {count(_examples(rule), 'example')}: no guard model is set"
        say(f"- {rule.id}  {why if _examples(rule) else 'not run: it has no examples'}", dim=True)
    examples = count(sum(map(_examples, tested)), "example")
    if failed:
        say(f"\n{failed} of {count(len(tested), 'rule')} failed.", fg="red", bold=True)
    else:
        say(f"\n{count(len(tested), 'rule')} passed, with {examples}.", bold=True)
    return not failed


def _passes(rule: Rule, document: Document, config: Config, guard: Guard | None) -> bool:
    problems = [
        f"{document.place('examples', failure.group, failure.index)}: {failure}"
        for failure in failures(rule, config, guard)
    ]
    problems += [
        f"{document.place('examples')}: it has no {group} example."
        for group, members in (("open", rule.examples.open), ("closed", rule.examples.closed))
        if not members
    ]
    say(
        f"✗ {rule.id}" if problems else f"✓ {rule.id}  {count(_examples(rule), 'example')}",
        fg="red" if problems else None,
    )
    for problem in problems:
        say(f"    {problem}")
    return not problems


def _config_of(rule: Rule, config: Config) -> Config:
    trusted = config.required_vocabulary if rule.id in config.required else None
    return Config(vocabulary=trusted or config.vocabulary)


def _examples(rule: Rule) -> int:
    return len(rule.examples.open) + len(rule.examples.unsure) + len(rule.examples.closed)
