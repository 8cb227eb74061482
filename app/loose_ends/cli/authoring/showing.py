"""`loose-ends rules list` and `rules show`."""

from collections import defaultdict

from loose_ends.cli.authoring.output import say, say_json, say_table
from loose_ends.config import catalogue
from loose_ends.config.document import as_written
from loose_ends.config.errors import unknown
from loose_ends.config.loading import Loaded
from loose_ends.config.pack_checks import conditions, fact_kinds
from loose_ends.config.yaml_text import one_line, read_documents
from loose_ends.core.errors import InputError
from loose_ends.core.rule import Rule
from loose_ends.core.settings import Config
from loose_ends.reports.wording import count

_VERSION = 1


def list_rules(config: Config, format: str) -> None:
    rows = catalogue.rows(config)
    if format == "json":
        say_json({"version": _VERSION, "rules": rows})
    elif format == "markdown":
        say("\n".join(catalogue.markdown(config)))
    else:
        keys = ("id", "severity", "standing", "reads", "title")
        say_table(("rule", "severity", "here", "reads", "what is owed"), [[row[key] for key in keys] for row in rows])
        say(f"\n{count(len(rows), 'rule')} from {', '.join(config.packs) or 'no pack'}.", dim=True)


def show(name: str, loaded: Loaded) -> None:
    config = loaded.config
    facts = fact_kinds(config.vocabulary)
    if rule := next((rule for rule in config.rules if rule.id == name), None):
        _show_rule(rule, loaded)
    elif name in facts:
        _show_fact(name, config)
    else:
        raise InputError(unknown("rule or fact", name, [*loaded.definitions, *facts]))


def list_facts(config: Config) -> None:
    sources = defaultdict(list)
    for vocabulary in config.vocabulary:
        for fact in vocabulary.facts:
            sources[fact].append(vocabulary.name)
    kinds = fact_kinds(config.vocabulary)
    rows = [(fact, ", ".join(sorted(kinds[fact])), ", ".join(sources[fact])) for fact in sorted(sources)]
    say_table(("fact", "in", "defined by"), rows)


def _show_rule(rule: Rule, loaded: Loaded) -> None:
    config, document = loaded.config, loaded.definitions[rule.id].document
    say(f"# {rule.id}: {catalogue.headline(rule)}", bold=True)
    say(f"# Here: {catalogue.severity(rule, config)}, {catalogue.standing(rule, config)}. Pack: {rule.pack}.", dim=True)
    say(f"# {document.file}\n", dim=True)
    text = next(pack.texts[document.file] for pack in loaded.packs if document.file in pack.texts)
    documents = read_documents(text, document.file)
    starts = [0, *((other.line() or 1) - 1 for other in documents[1:]), None]
    index = [isinstance(other.data, dict) and other.data.get("id") for other in documents].index(rule.id)
    lines = text.splitlines()[starts[index] : starts[index + 1]]
    say("\n".join(line for line in lines if line.rstrip() != "---").strip())


def _show_fact(fact: str, config: Config) -> None:
    users = [rule.id for rule in config.rules if fact in (*rule.opens, *(name for _, name, _ in conditions(rule)))]
    say(f"# {fact}", bold=True)
    if users:
        say(f"# Used by {', '.join(users)}.", dim=True)
    for vocabulary in config.vocabulary:
        if fact in vocabulary.facts:
            languages = f" ({', '.join(vocabulary.languages)})" if vocabulary.languages else ""
            say(f"\n# {vocabulary.name}{languages}", bold=True)
            for pattern in vocabulary.facts[fact]:
                written = one_line({key: value for key, value in as_written(pattern).items() if value})
                say(f"- {''.join(line.strip() for line in written.splitlines())}")
