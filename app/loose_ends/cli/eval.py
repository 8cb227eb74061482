"""`loose-ends eval`."""

from pathlib import Path

import click

from loose_ends.cli.options import PATH, guard_option, no_guard_option


@click.command()
@click.argument("cases", type=PATH)
@guard_option
@no_guard_option
@click.option("--predictions", type=PATH, metavar="OUT", help="Write each case's JSON report to this file, one a line.")
@click.option("--clones", type=PATH, metavar="DIR", help="Where the cases' repositories are, as DIR/owner/name.")
@click.option("--judge", is_flag=True, help="Let the model match findings to labels by meaning.")
@click.option("--fix", is_flag=True, help="Try a fix for each matched finding. --predictions gets the patches.")
@click.option(
    "--beside",
    multiple=True,
    metavar="PROVIDER[:MODEL]",
    help="Compare: score the rules, the guard and this model, each alone, in a line each.",
)
def eval(
    cases: Path,
    guard: str | None,
    no_guard: bool,
    predictions: Path | None,
    clones: Path | None,
    judge: bool,
    fix: bool,
    beside: tuple[str, ...],
) -> None:
    """Review labelled cases, and print what was found, what was missed and what was a false alarm.

    CASES is a file with a case a line, or a folder of cases.
    """
    from loose_ends.evaluation.evaluate import compare, evaluate

    if beside and (no_guard or predictions or fix):
        raise click.UsageError("--beside goes with none of --no-guard, --predictions and --fix.")
    if beside:
        compare(cases, clones=clones, choices=[guard, *beside], judge=judge)
    else:
        evaluate(
            cases, clones=clones, predictions=predictions, use_guard=not no_guard, choice=guard, judge=judge, fix=fix
        )
