"""`loose-ends fix`."""

import sys

import click

from loose_ends.cli.options import guard_option


@click.command()
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
@click.option("--base", metavar="REF", help="What the work branched from.  [default: the default branch]")
@click.option("--apply", is_flag=True, help="Change the files, in place of printing the patch.")
@guard_option
def fix(ids: tuple[str, ...], base: str | None, apply: bool, guard: str | None) -> None:
    """Have the guard model write a patch for findings, checked by a second review.

    Prints one patch for `git apply`, and on standard error what became of each finding. Nothing from the repository is
    run, so run your tests.

    Exit status: 0 a patch, 1 none, 2 bad input or usage, 3 incomplete.
    """
    from loose_ends.local.fixing import Incomplete, run_fix
    from loose_ends.reports.fixes import fixes_for_terminal
    from loose_ends.reports.text import printable

    try:
        fixes = run_fix(list(dict.fromkeys(map(str.lower, ids))), base=base, model=guard, apply=apply)
    except Incomplete as error:
        click.echo(f"loose-ends: {printable(str(error))}", err=True)
        sys.exit(3)
    if not apply:
        click.echo(fixes.patch.data, nl=False)
    click.echo(fixes_for_terminal(fixes, applied=apply), err=True)
    sys.exit(3 if any(it.outcome == "incomplete" for it in fixes.fixes) else 0 if fixes.patch.data else 1)
