"""`loose-ends rules`."""

import sys
from dataclasses import replace
from pathlib import Path

import click

from loose_ends.cli.options import PATH, OrderedGroup, choice_option, guard_option, no_guard_option
from loose_ends.core.errors import InputError

settings_option = click.option("--config", metavar="FILE", help="Settings in place of this repository's.")
pack_option = click.option(
    "--pack", metavar="PATH", multiple=True, help="Only this pack: a folder, a file or `default`. May be repeated."
)


@click.group(cls=OrderedGroup)
def rules() -> None:
    """List, show, test and write rules. Settings and packs are read as they are on disk, committed or not."""


@rules.command("list")
@pack_option
@settings_option
@choice_option("--format", "text", "json", "markdown", help="markdown is a catalogue.")
@click.option("--facts", is_flag=True, help="List the facts that a rule can speak of instead.")
def list_(pack: tuple[str, ...], config: str | None, format: str, facts: bool) -> None:
    """List the rules, and what the settings make of each."""
    from loose_ends.cli.authoring.showing import list_facts, list_rules
    from loose_ends.cli.authoring.workspace import open_settings, with_packs

    if facts and format != "text":
        raise click.BadParameter("--facts prints text only.", param_hint="--format")
    chosen = with_packs(open_settings(Path(), config), pack).config
    if facts:
        list_facts(chosen)
    else:
        list_rules(chosen, format)


@rules.command()
@click.argument("name", metavar="ID")
@pack_option
@settings_option
def show(name: str, pack: tuple[str, ...], config: str | None) -> None:
    """Print a rule with its examples, or a fact's patterns.

    ID is a rule's id, or a fact's name.
    """
    from loose_ends.cli.authoring import showing
    from loose_ends.cli.authoring.workspace import open_settings, with_drafts, with_packs

    loaded = open_settings(Path(), config)
    showing.show(name, with_packs(loaded, pack) if pack else with_drafts(loaded))


@rules.command()
@click.argument("rule_id", metavar="ID")
@choice_option("--kind", "code", "log", "prose", help="What the rule reads.")
@click.option("--pack", metavar="PATH", help="The pack's folder.  [default: .github/loose-ends/rules]")
def new(rule_id: str, kind: str, pack: str | None) -> None:
    """Start a rule from a working template.

    ID is the new rule's id, such as acme/export-audit.
    """
    from loose_ends.cli.authoring.starting import start_rule

    start_rule(rule_id, kind, pack)


@rules.command()
@click.argument("targets", metavar="[PATH | ID]...", nargs=-1)
@settings_option
@guard_option
@no_guard_option
def test(targets: tuple[str, ...], config: str | None, guard: str | None, no_guard: bool) -> None:
    """Review each rule's own examples.

    Name packs, files, ids or wildcards. The default is every rule here. A prose rule's examples go to the guard
    model, and are skipped where none is set.

    Exit status: 0 all passed, 1 some failed, 2 a pack cannot be read.
    """
    from loose_ends.cli.authoring.testing import run_examples
    from loose_ends.cli.authoring.workspace import open_settings, with_drafts, with_packs, with_rules
    from loose_ends.guard import guard_from_environment

    paths = [name for name in targets if name == "default" or name.startswith((".", "/")) or Path(name).exists()]
    loaded = open_settings(Path(), config)
    loaded = with_packs(loaded, paths) if paths else with_drafts(loaded)
    chosen = with_rules(loaded.config, [name for name in targets if name not in paths])
    if not chosen.rules:
        raise InputError("There is no rule to test.")
    model = None if no_guard else guard_from_environment(guard)
    sys.exit(0 if run_examples(replace(loaded, config=chosen), model) else 1)


@rules.command()
@click.argument("path", type=PATH, default=".")
@click.option("--last", "-n", type=click.IntRange(1, 10**6), default=50, metavar="N", help="How many commits.")
@click.option("--ref", default="HEAD", metavar="REF", help="A branch, a commit, or a range such as v1..v2.")
@pack_option
@click.option("--rule", metavar="ID", multiple=True, help="Only this id or wildcard. May be repeated.")
@settings_option
@choice_option("--format", "text", "json", help="json holds each commit's report.")
def replay(
    path: Path, last: int, ref: str, pack: tuple[str, ...], rule: tuple[str, ...], config: str | None, format: str
) -> None:
    """Show what the rules would have said on past commits.

    Each commit is reviewed against its parent, without the guard, and as if no rule were on trial. Merges are left out.

    PATH is a checkout (default: .), or a bare repository.
    """
    from loose_ends.cli.authoring.replaying import show_replay
    from loose_ends.cli.authoring.workspace import git_directory, open_settings, with_packs, with_rules
    from loose_ends.evaluation.replay import last_commits

    directory = git_directory(path)
    if directory is None:
        raise InputError(f"{path.resolve()} is not a git repository.")
    chosen = with_rules(with_packs(open_settings(path, config), pack).config, rule)
    show_replay(directory, last_commits(directory, ref, last), chosen, format)


@rules.command()
@pack_option
@settings_option
def guidelines(pack: tuple[str, ...], config: str | None) -> None:
    """Print the active rules as guidance for an AGENTS.md."""
    from loose_ends.cli.authoring.output import say
    from loose_ends.cli.authoring.workspace import open_settings, with_packs
    from loose_ends.config import catalogue

    say("\n".join(catalogue.guidelines(with_packs(open_settings(Path(), config), pack).config)))
