"""`loose-ends rules`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import typer

from loose_ends.core.errors import InputError

app = typer.Typer(
    no_args_is_help=True,
    help="List, show, test and write rules. Settings and packs are read as they are on disk, committed or not.",
)

SettingsOption = Annotated[str | None, typer.Option(metavar="FILE", help="Settings in place of this repository's.")]
PackOption = Annotated[
    list[str] | None,
    typer.Option(metavar="PATH", help="Only this pack: a folder, a file or `default`. May be repeated."),
]


@app.command("list")
def list_(
    pack: PackOption = None,
    config: SettingsOption = None,
    format: Annotated[Literal["text", "json", "markdown"], typer.Option(help="markdown is a catalogue.")] = "text",
    facts: Annotated[bool, typer.Option("--facts", help="List the facts that a rule can speak of instead.")] = False,
) -> None:
    """List the rules, and what the settings make of each."""
    from loose_ends.cli.authoring.showing import list_facts, list_rules
    from loose_ends.cli.authoring.workspace import open_settings, with_packs

    if facts and format != "text":
        raise typer.BadParameter("--facts prints text only.", param_hint="--format")
    chosen = with_packs(open_settings(Path(), config), pack or ()).config
    if facts:
        list_facts(chosen)
    else:
        list_rules(chosen, format)


@app.command()
def show(
    name: Annotated[str, typer.Argument(metavar="ID", help="A rule's id, or a fact's name.")],
    pack: PackOption = None,
    config: SettingsOption = None,
) -> None:
    """Print a rule with its examples, or a fact's patterns."""
    from loose_ends.cli.authoring import showing
    from loose_ends.cli.authoring.workspace import open_settings, with_drafts, with_packs

    loaded = open_settings(Path(), config)
    showing.show(name, with_packs(loaded, pack) if pack else with_drafts(loaded))


@app.command()
def new(
    rule_id: Annotated[str, typer.Argument(metavar="ID", help="Such as acme/export-audit.")],
    kind: Annotated[Literal["code", "log", "prose"], typer.Option(help="What the rule reads.")] = "code",
    pack: Annotated[
        str | None, typer.Option(metavar="PATH", help="The pack's folder.  [default: .github/loose-ends/rules]")
    ] = None,
) -> None:
    """Start a rule from a working template."""
    from loose_ends.cli.authoring.starting import start_rule

    start_rule(rule_id, kind, pack)


@app.command()
def test(
    targets: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PATH | ID]...", help="Packs, files, ids or wildcards.  [default: every rule here]"),
    ] = None,
    config: SettingsOption = None,
) -> None:
    """Review each rule's own examples.

    Exit status: 0 all passed, 1 some failed, 2 a pack cannot be read.
    """
    from loose_ends.cli.authoring.testing import run_examples
    from loose_ends.cli.authoring.workspace import open_settings, with_drafts, with_packs, with_rules

    paths = [name for name in targets or () if name == "default" or name.startswith((".", "/")) or Path(name).exists()]
    loaded = open_settings(Path(), config)
    loaded = with_packs(loaded, paths) if paths else with_drafts(loaded)
    chosen = with_rules(loaded.config, [name for name in targets or () if name not in paths])
    if not chosen.rules:
        raise InputError("There is no rule to test.")
    raise typer.Exit(0 if run_examples(replace(loaded, config=chosen)) else 1)


@app.command()
def replay(
    path: Annotated[Path, typer.Argument(metavar="PATH", help="A checkout or a bare repository.")] = Path(),
    last: Annotated[int, typer.Option("--last", "-n", metavar="N", min=1, max=10**6, help="How many commits.")] = 50,
    ref: Annotated[str, typer.Option(metavar="REF", help="A branch, a commit, or a range such as v1..v2.")] = "HEAD",
    pack: PackOption = None,
    rule: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Only this id or wildcard. May be repeated.")
    ] = None,
    config: SettingsOption = None,
    format: Annotated[Literal["text", "json"], typer.Option(help="json holds each commit's report.")] = "text",
) -> None:
    """Show what the rules would have said on past commits.

    Each commit is reviewed against its parent, without the guard, and as if no rule were on trial. Merges are left out.
    """
    from loose_ends.cli.authoring.replaying import show_replay
    from loose_ends.cli.authoring.workspace import git_directory, open_settings, with_packs, with_rules
    from loose_ends.evaluation.replay import last_commits

    directory = git_directory(path)
    if directory is None:
        raise InputError(f"{path.resolve()} is not a git repository.")
    chosen = with_rules(with_packs(open_settings(path, config), pack or ()).config, rule or ())
    show_replay(directory, last_commits(directory, ref, last), chosen, format)


@app.command()
def guidelines(pack: PackOption = None, config: SettingsOption = None) -> None:
    """Print the active rules as guidance for an AGENTS.md."""
    from loose_ends.cli.authoring.output import say
    from loose_ends.cli.authoring.workspace import open_settings, with_packs
    from loose_ends.config import catalogue

    say("\n".join(catalogue.guidelines(with_packs(open_settings(Path(), config), pack or ()).config)))
